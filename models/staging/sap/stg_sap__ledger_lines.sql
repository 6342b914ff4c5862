{{ config(enabled='sap' in var('systems')) }}

{% set start_month = var('fiscal_year_start_month') %}
{% set year_offset = var('sap_fiscal_year_offset') %}

select
    postings.line_id,
    postings.belnr as document_number,
    postings.document_type,
    postings.gjahr::integer + {{ year_offset }} as fiscal_year,
    postings.fiscal_period,
    postings.posting_date as transaction_date,
    {{ sap_real_collector('postings') }} as cost_collector_code,
    postings.ktopl || '-' || postings.account as gl_account_code,
    case
        when elements.is_statistical then elements.cost_collector_code
        when orders.is_statistical then orders.cost_collector_code
    end as sub_collector_code,
    postings.description,
    -- An offset has its salary line's text. An unknown account could be either.
    coalesce(postings.origin = any(
        {{ text_array(var('sap_payroll_origins')) }}
    ), false)
    or exists (
        select 1 from {{ sap_rows('bseg') }} as siblings
        where
            {{ sap_same_document('siblings', 'postings') }}
            and not exists (
                select 1 from {{ ref('sap_account_ranges') }} as ranges
                where
                    not ranges.is_payroll
                    and {{ sap_account_is_in('siblings.hkont', 'ranges') }}
            )
    ) as is_payroll,
    'actual' as measure,
    postings.amount
from {{ ref('base_sap__postings') }} as postings
{{ sap_join_cost_objects('postings') }}

union all

-- Balances brought forward and plans have no documents.
select
    line_id,
    'Totals ' || gjahr as document_number,
    null as document_type,
    gjahr::integer + {{ year_offset }} as fiscal_year,
    fiscal_period,
    make_date(
        gjahr::integer + {{ year_offset - (0 if start_month == 1 else 1) }},
        {{ start_month }},
        1
    ) as transaction_date,
    coalesce('CC-' || cost_centre, 'CO-' || bukrs) as cost_collector_code,
    ktopl || '-' || account as gl_account_code,
    null as sub_collector_code,
    case measure when 'budget' then 'Plan' else 'Brought forward' end
        as description,
    false as is_payroll,
    measure,
    amount
from {{ ref('base_sap__totals') }}
where measure <> 'actual'
