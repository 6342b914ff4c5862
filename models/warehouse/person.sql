{{ config(enabled=has_dimension('person'), meta={'access': 'secured'}) }}

select
    person_key,
    source_system,
    person_code,
    person_name,
    login,
    campus_id,
    is_merged,
    is_inferred
from {{ ref('dim_person') }}
