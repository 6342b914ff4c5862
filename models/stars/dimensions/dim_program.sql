{{
    config(
        unique_key=['source_system', 'program_code', 'valid_from'],
        meta={'surrogate_key': 'program_key', 'readers': 'everyone'},
    )
}}

with programs as (
    {{ timeline(ref('program_history'), 'program_code') }}
),

versions as (
    {{
        dimension(
            'program',
            history='programs',
            used_in=codes_in_use('program'),
            type_1=['program_name'],
        )
    }}
)

select
    program_key,
    source_system,
    program_code,
    coalesce(program_name, placeholder) as program_name,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
