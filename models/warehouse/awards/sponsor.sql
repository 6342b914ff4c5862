{{ config(enabled=has_subject('awards'), meta={'access': 'open'}) }}

select
    sponsor_key,
    source_system,
    sponsor_name,
    sponsor_type,
    is_inferred
from {{ ref('dim_sponsor') }}
