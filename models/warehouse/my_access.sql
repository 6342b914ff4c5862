{{ config(meta={'access': 'secured'}) }}

select
    subject,
    source_system,
    scope,
    code,
    within_scope,
    within_code,
    starts_on,
    ends_on,
    is_in_force,
    cost_collectors as cost_collector_count,
    reason,
    lapses_at,
    lapse_reason
from {{ source('control', 'my_access') }}
