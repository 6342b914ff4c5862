{{ config(enabled='sap' in var('systems')) }}

with recursive descended as (
    select
        {{ literal(var('sap_root_set')) }}::text as setname,
        array[]::text[] as sets_above

    union all

    select
        nodes.subsetname as setname,
        descended.sets_above || descended.setname as sets_above
    from descended
    inner join {{ sap_set_rows('setnode') }} as nodes
        on descended.setname = nodes.setname
    where descended.setname <> all(descended.sets_above)
)

select distinct
    setname,
    sets_above
from descended
