{{ config(enabled='sap' in var('systems')) }}

with centres as (
    select distinct
        {{ sap_code('kostl') }} as cost_centre,
        {{ sap_padded('kostl', 10) }} as kostl
    from {{ sap_rows('csks') }} as live
    where kokrs = {{ literal(var('sap_controlling_area')) }}
),

leaves as materialized (
    select
        sets.setname,
        sets.sets_above,
        leaves.valsign,
        {{ sap_padded('leaves.valfrom', 10) }} as first_value,
        case leaves.valoption
            when 'EQ' then {{ sap_padded('leaves.valfrom', 10) }}
            when 'BT' then {{ sap_padded('leaves.valto', 10) }}
        end as last_value
    from {{ ref('base_sap__sets') }} as sets
    inner join {{ sap_set_rows('setleaf') }} as leaves
        on sets.setname = leaves.setname
),

places as (
    select
        centres.kostl,
        leaves.setname
    from centres
    inner join leaves
        on centres.kostl between leaves.first_value and leaves.last_value
    group by centres.kostl, leaves.setname, leaves.sets_above
    having bool_and(leaves.valsign = 'I')
)

select
    centres.cost_centre,
    count(places.setname) as places,
    -- A guess between two departments would show its lines to the wrong one.
    case when count(places.setname) = 1 then min(places.setname) end
        as department_code
from centres
left join places on centres.kostl = places.kostl
group by centres.cost_centre
