{{ config(enabled=is_authority(), meta={'error_events': true}) }}

with released as (
    select
        dimension,
        attributes ->> 'source_system' as source_system,
        attributes ->> (dimension || '_code') as code
    from {{ source('control', 'released_rows') }}
    where superseded_by is null
)

select distinct
    coalesce(requests.source_system, '') as source_system,
    coalesce(requests.dimension, '') || 's' as table_name,
    concat(requests.code, ', used by ', requests.member) as record_key,
    'members_code_is_released' as rule,
    'tag' as severity,
    'A member has facts for this code. Add a record, or tell them the code.'
        as advice
from {{ source('control', 'requested_codes') }} as requests
left join released
    on
        requests.dimension = released.dimension
        and requests.source_system = released.source_system
        and requests.code = released.code
where released.code is null and requests.dimension <> 'time_month'
