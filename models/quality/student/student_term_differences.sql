{{
    config(
        enabled=has_subject('student'),
        materialized='versioned',
        unique_key=['term_code', 'source_system', 'record_key'],
    )
}}

with seats as (
    select
        source_system,
        term_code,
        section_code,
        1 as taken,
        false as is_section
    from {{ ref('fct_registration') }}
    where is_enrolled
    union all
    select
        source_system,
        term_code,
        section_code,
        -seats_taken as taken,
        true as is_section
    from {{ ref('fct_course_section') }}
    where seats_taken is not null
),

hours as (
    select
        source_system,
        term_code,
        credit_hours
    from {{ ref('fct_term_enrolment') }}
    union all
    select
        source_system,
        term_code,
        -credit_hours as credit_hours
    from {{ ref('fct_registration') }}
)

select
    source_system,
    term_code,
    'section ' || term_code || '|' || section_code as record_key,
    sum(taken) as difference
from seats
group by source_system, term_code, section_code
having bool_or(is_section) and sum(taken) <> 0

union all

-- A steward may have overridden the hours on just one side.
select
    source_system,
    term_code,
    'credit hours of ' || term_code as record_key,
    sum(credit_hours) as difference
from hours
group by source_system, term_code
having sum(credit_hours) <> 0
