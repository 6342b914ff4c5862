{{ config(enabled='sap' in var('systems'), meta={'error_events': true}) }}

{% set currency = var('ledger_currencies').get('sap', var('currency')) %}

with sampled_documents as (
    select
        {{ sap_date('budat') }} as posting_date,
        (gjahr::integer + {{ var('sap_fiscal_year_offset') }}) * 100
        + least({{ sap_text('monat') }}::integer, 12) as time_month_key
    from {{ sap_rows('bkpf') }} as headers
    where bukrs = any({{ text_array(var('sap_company_codes')) }})
    order by belnr desc, gjahr desc, bukrs desc
    limit 1000
),

faults as (
    select
        't001' as table_name,
        wanted.bukrs || ' in client ' || {{ literal(var('sap_client')) }}
            as record_key,
        'company_code_exists' as rule,
        'Set sap_client and sap_company_codes in dbt_project.yml.' as advice
    from unnest({{ text_array(var('sap_company_codes')) }}) as wanted (bukrs)
    left join {{ ref('base_sap__companies') }} as companies
        on wanted.bukrs = companies.bukrs
    where companies.bukrs is null

    union all

    select
        't001' as table_name,
        bukrs || ' is kept in ' || coalesce(currency, 'no currency')
        || ', not ' || {{ literal(currency) }} as record_key,
        'ledger_is_in_the_declared_currency' as rule,
        'Give sap its currency under ledger_currencies in dbt_project.yml. '
        || 'All of sap_company_codes must share it.' as advice
    from {{ ref('base_sap__companies') }}
    where currency is distinct from {{ literal(currency) }}

    union all

    select
        'bkpf' as table_name,
        'most periods differ from their posting dates' as record_key,
        'fiscal_year_is_the_warehouses' as rule,
        'Set fiscal_year_start_month and sap_fiscal_year_offset.' as advice
    from sampled_documents
    having
        count(*) < 2 * count(*) filter (
            where time_month_key <> {{ month_key_of('posting_date') }}
        )

    union all

    select
        'setnode' as table_name,
        {{ literal(var('sap_root_set')) }} as record_key,
        'root_set_has_cost_centres' as rule,
        'Set sap_controlling_area and sap_root_set.' as advice
    from {{ ref('base_sap__cost_centre_sets') }}
    having coalesce(sum(places), 0) = 0

    union all

    select
        'setleaf' as table_name,
        'CC-' || cost_centre as record_key,
        case places
            when 0 then 'cost_centre_is_under_the_root'
            else 'cost_centre_is_in_one_set'
        end as rule,
        'Put it in exactly one set under sap_root_set.' as advice
    from {{ ref('base_sap__cost_centre_sets') }}
    where places <> 1

    union all

    select distinct
        'setleaf' as table_name,
        leaves.setname || ' ' || leaves.valoption as record_key,
        'set_has_only_values_and_ranges' as rule,
        'Only EQ and BT are understood. Restate the set with those.' as advice
    from {{ sap_set_rows('setleaf') }} as leaves
    inner join {{ ref('base_sap__sets') }} as sets
        on leaves.setname = sets.setname
    where leaves.valoption not in ('EQ', 'BT')

    union all

    select
        'ska1' as table_name,
        accounts.ktopl || '-' || {{ sap_code('accounts.saknr') }} as record_key,
        'account_is_in_one_range_of_its_kind' as rule,
        'In seeds/site/sap_account_ranges.csv, its ranges overlap, or its '
        || 'category is on the wrong side of the balance sheet.' as advice
    from {{ sap_rows('ska1') }} as accounts
    inner join {{ ref('sap_account_ranges') }} as ranges
        on {{ sap_account_is_in('accounts.saknr', 'ranges') }}
    where
        accounts.ktopl in (
            select companies.ktopl
            from {{ ref('base_sap__companies') }} as companies
        )
    group by accounts.ktopl, accounts.saknr
    having
        count(*) > 1
        or bool_or(
            ranges.account_category <> 'Control'
            and {{ sap_flag('accounts.xbilk') }} <> (
                ranges.account_category
                in ('Asset', 'Liability', 'Fund balance')
            )
        )
)

select
    'sap' as source_system,
    table_name,
    record_key,
    rule,
    -- Such a cost centre has no department, so fewer readers see it, not more.
    case rule when 'cost_centre_is_under_the_root' then 'tag' else 'stop' end
        as severity,
    advice
from faults
