{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'course_code', 'valid_from'],
        meta={'surrogate_key': 'course_key', 'readers': 'everyone'},
    )
}}

with courses as (
    {{ timeline(ref('course_history'), 'course_code') }}
),

versions as (
    {{
        dimension(
            'course',
            history='courses',
            used_in=codes_in_use('course'),
            type_1=['course_name', 'subject_code', 'cip_code'],
        )
    }}
)

select
    course_key,
    source_system,
    course_code,
    coalesce(course_name, placeholder) as course_name,
    subject_code,
    cip_code,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
