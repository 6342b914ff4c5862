{{ config(enabled='sap' in var('systems')) }}

select distinct on (accounts.ktopl, accounts.saknr)
    accounts.ktopl || '-' || {{ sap_code('accounts.saknr') }}
        as gl_account_code,
    {{ beginning_of_time() }} as effective_from,
    {{ sap_text('texts.txt50') }} as gl_account_name,
    ranges.account_category,
    ranges.account_group
from {{ sap_rows('ska1') }} as accounts
left join {{ sap_rows('skat') }} as texts
    on
        accounts.ktopl = texts.ktopl
        and {{ sap_code('accounts.saknr') }} = {{ sap_code('texts.saknr') }}
left join {{ ref('sap_account_ranges') }} as ranges
    on {{ sap_account_is_in('accounts.saknr', 'ranges') }}
where
    accounts.ktopl in (
        select companies.ktopl
        from {{ ref('base_sap__companies') }} as companies
    )
order by
    accounts.ktopl,
    accounts.saknr,
    {{ sap_language_order('texts.spras') }},
    ranges.first_account
