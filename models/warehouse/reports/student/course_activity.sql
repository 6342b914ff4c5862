{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

with both_stars as (
    select
        source_system,
        term_key,
        current_department_key,
        course_key,
        1 as sections,
        seats,
        false as is_enrolled,
        0 as credit_hours,
        false as is_graded,
        false as is_withdrawal,
        false as is_dfw_grade
    from {{ ref('course_section') }}
    where not is_cancelled
    union all
    select
        source_system,
        term_key,
        current_department_key,
        course_key,
        0 as sections,
        0 as seats,
        is_enrolled,
        credit_hours,
        is_enrolled and grade is not null as is_graded,
        is_withdrawal,
        is_enrolled and is_dfw_grade as is_dfw_grade
    from {{ ref('registration') }}
    where is_enrolled or is_withdrawal
),

totals as (
    select
        source_system,
        term_key,
        current_department_key,
        course_key,
        sum(sections) as sections,
        sum(seats) as seats,
        count(*) filter (where is_enrolled) as seats_taken,
        sum(credit_hours) as credit_hours,
        count(*) filter (where is_graded or is_withdrawal) as outcomes,
        count(*) filter (where is_dfw_grade or is_withdrawal) as dfw_outcomes,
        bool_or(is_graded and not is_withdrawal) as has_grades
    from both_stars
    group by 1, 2, 3, 4
)

select
    totals.source_system,
    terms.term_code,
    terms.term_name,
    departments.department_code,
    departments.department_name,
    courses.course_code,
    courses.course_name,
    totals.sections,
    totals.seats,
    totals.seats_taken,
    round(100.0 * totals.seats_taken / nullif(totals.seats, 0), 1)
        as fill_percent,
    totals.credit_hours,
    totals.outcomes,
    totals.dfw_outcomes,
    case
        when totals.has_grades
            then round(100.0 * totals.dfw_outcomes / totals.outcomes, 1)
    end as dfw_percent
from totals
inner join {{ ref('term') }} as terms on totals.term_key = terms.term_key
inner join {{ ref('department') }} as departments
    on totals.current_department_key = departments.department_key
inner join {{ ref('course') }} as courses
    on totals.course_key = courses.course_key
