{{
    config(
        materialized='versioned',
        unique_key=[
            'source_system',
            'extract_software',
            'allocation_logic',
            'value_status',
            'altered_status',
            'out_of_bounds_status',
        ],
        indexes=[{'columns': ['audit_key']}],
        meta={'surrogate_key': 'audit_key', 'readers': 'everyone'},
    )
}}

with loads as (
    select
        source_system,
        software,
        int4range(
            tick, lead(tick) over (partition by source_system order by tick)
        ) as ticks
    from {{ source('control', 'loads') }}
    where
        error is null
        and source_system = any({{ text_array(systems_with_facts()) }})
),

extracts as (
    select
        source_system,
        software,
        range_agg(ticks) as load_ticks
    from loads
    group by source_system, software
)

select
    null::integer as audit_key,
    extracts.source_system,
    extracts.software as extract_software,
    'None' as allocation_logic,
    value_status,
    altered_status,
    out_of_bounds_status,
    extracts.load_ticks
from extracts
cross join unnest({{ text_array(value_statuses()) }}) as value_status
cross join
    unnest(array[
        'Not altered',
        'Corrected at source',
        'Re-keyed',
        'Restated',
        'Overridden'
    ]) as altered_status
cross join
    unnest(array[
        'Not assessed',
        'Within 2 standard deviations',
        'Beyond 2 standard deviations',
        'Beyond 3 standard deviations',
        'Beyond 4 standard deviations'
    ]) as out_of_bounds_status

union all

select distinct
    null::integer as audit_key,
    source_system,
    'Not applicable' as extract_software,
    {{ overhead_logic() }} as allocation_logic,
    'Normal' as value_status,
    'Not altered' as altered_status,
    'Not assessed' as out_of_bounds_status,
    null::int4multirange as load_ticks
from extracts

union all

select
    fixed.audit_key,
    'none' as source_system,
    fixed.label as extract_software,
    fixed.label as allocation_logic,
    fixed.label as value_status,
    fixed.label as altered_status,
    fixed.label as out_of_bounds_status,
    null as load_ticks
from (
    values (0, 'Unknown'), (-1, 'Not applicable')
) as fixed (audit_key, label)
