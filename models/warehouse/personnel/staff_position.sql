{{ config(enabled=has_subject('personnel'), meta={'access': 'open'}) }}

select
    position_key,
    source_system,
    position_code,
    position_name,
    position_class,
    position_status,
    is_pooled,
    opens_on,
    closes_on,
    is_inferred
from {{ ref('dim_position') }}
