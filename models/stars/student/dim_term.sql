{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'term_code', 'valid_from'],
        meta={'surrogate_key': 'term_key', 'readers': 'everyone'},
    )
}}

with terms as (
    {{ timeline(ref('term_history'), 'term_code') }}
),

versions as (
    {{
        dimension(
            'term',
            history='terms',
            used_in=codes_in_use('term'),
            type_1=['term_name', 'academic_year', 'start_date', 'end_date'],
        )
    }}
)

select
    term_key,
    source_system,
    term_code,
    coalesce(term_name, placeholder) as term_name,
    academic_year,
    start_date,
    end_date,
    coalesce(
        date_part('month', start_date)
        in ({{ var('fall_term_months') | join(', ') }}),
        false
    ) as is_fall,
    valid_from,
    valid_to,
    is_inferred,
    is_withdrawn
from versions
