{{ config(enabled='sap' in var('systems')) }}

with names as (
    select distinct on (setname)
        setname,
        descript
    from {{ sap_set_rows('setheadert') }} as texts
    order by setname, {{ sap_language_order('langu') }}
)

select distinct on (sets.setname)
    sets.setname as department_code,
    {{ beginning_of_time() }} as effective_from,
    coalesce({{ sap_text('names.descript') }}, sets.setname) as department_name,
    sets.sets_above[cardinality(sets.sets_above)] as parent_department_code
from {{ ref('base_sap__sets') }} as sets
left join names on sets.setname = names.setname
order by sets.setname, cardinality(sets.sets_above), sets.sets_above
