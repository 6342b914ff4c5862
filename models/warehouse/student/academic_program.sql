{{ config(enabled=has_subject('student'), meta={'access': 'open'}) }}

select
    academic_program_key,
    source_system,
    academic_program_code,
    academic_program_name,
    degree_code,
    major_code,
    cip_code,
    is_inferred
from {{ ref('dim_academic_program') }}
