{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'academic_program_code', 'valid_from'],
        meta={'surrogate_key': 'academic_program_key', 'readers': 'everyone'},
    )
}}

with academic_programs as (
    {{ timeline(ref('academic_program_history'), 'academic_program_code') }}
),

versions as (
    {{
        dimension(
            'academic_program',
            history='academic_programs',
            used_in=codes_in_use('academic_program'),
            type_1=[
                'academic_program_name',
                'degree_code',
                'major_code',
                'cip_code',
            ],
        )
    }}
)

select
    academic_program_key,
    source_system,
    academic_program_code,
    coalesce(academic_program_name, placeholder) as academic_program_name,
    degree_code,
    major_code,
    cip_code,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
