{{ config(enabled='sap' in var('systems')) }}

{% set area = literal(var('sap_controlling_area')) %}

with periods as (
    select
        {{ sap_code('kostl') }} as cost_centre,
        coalesce({{ sap_date('datab') }}, {{ beginning_of_time() }})
            as first_day,
        coalesce({{ sap_date('datbi') }}, {{ end_of_time() }}) as last_day,
        not {{ sap_flag('bkzkp') }} as is_active
    from {{ sap_rows('csks') }} as live
    where kokrs = {{ area }}
),

texts as (
    select
        {{ sap_code('kostl') }} as cost_centre,
        spras,
        coalesce({{ sap_date('datbi') }}, {{ end_of_time() }}) as last_day,
        coalesce({{ sap_text('ltext') }}, {{ sap_text('ktext') }}) as name
    from {{ sap_rows('cskt') }} as live
    where kokrs = {{ area }}
),

-- Only today's period. Sets have no dates, so a row for each period would
-- make a move between sets look like a correction of the past ones.
centres as (
    select distinct on (periods.cost_centre)
        periods.cost_centre,
        periods.is_active
        and {{ today() }} between periods.first_day and periods.last_day
            as is_active,
        texts.name
    from periods
    left join texts on periods.cost_centre = texts.cost_centre
    order by
        periods.cost_centre,
        periods.first_day > {{ today() }},
        abs(periods.first_day - {{ today() }}),
        {{ sap_language_order('texts.spras') }},
        texts.last_day < periods.last_day,
        abs(texts.last_day - periods.last_day)
),

collectors as (
    select
        'CC' as kind,
        'CC-' || cost_centre as cost_collector_code,
        name,
        cost_centre,
        is_active
    from centres

    union all

    select
        kind,
        cost_collector_code,
        object_name as name,
        responsible_cost_centre as cost_centre,
        is_active
    from {{ ref('base_sap__cost_objects') }}
    where kokrs = {{ area }}

    union all

    select
        'CO' as kind,
        'CO-' || bukrs as cost_collector_code,
        company_name as name,
        null as cost_centre,
        true as is_active
    from {{ ref('base_sap__companies') }}
)

select
    collectors.cost_collector_code,
    {{ beginning_of_time() }} as effective_from,
    collectors.name as cost_collector_name,
    sets.department_code,
    collectors.kind as fund_type_code,
    case collectors.kind
        when 'CC' then 'Cost centre'
        when 'OR' then 'Internal order'
        when 'WBS' then 'WBS element'
        when 'CO' then 'Company code'
    end as fund_type,
    collectors.is_active
from collectors
left join {{ ref('base_sap__cost_centre_sets') }} as sets
    on collectors.cost_centre = sets.cost_centre
