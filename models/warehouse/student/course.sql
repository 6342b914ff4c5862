{{ config(enabled=has_subject('student'), meta={'access': 'open'}) }}

select
    course_key,
    source_system,
    course_code,
    course_name,
    subject_code,
    cip_code,
    is_inferred
from {{ ref('dim_course') }}
