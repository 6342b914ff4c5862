{{ config(enabled=has_subject('student')) }}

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

-- A line's own key names a student, so only the lines of each star are counted.
select
    source_system,
    split_part(record_key, ' ', 1) || ' lines' as record_key,
    count(*)::numeric as difference,
    false as can_be_accepted
from {{ ref('student_line_differences') }}
group by source_system, split_part(record_key, ' ', 1)

union all

select
    source_system,
    'section ' || term_code || '|' || section_code as record_key,
    sum(taken) as difference,
    true as can_be_accepted
from seats
group by source_system, term_code, section_code
having bool_or(is_section) and sum(taken) <> 0

union all

-- A steward may have overridden the hours on just one side.
select
    source_system,
    'credit hours of ' || term_code as record_key,
    sum(credit_hours) as difference,
    true as can_be_accepted
from hours
group by source_system, term_code
having sum(credit_hours) <> 0
