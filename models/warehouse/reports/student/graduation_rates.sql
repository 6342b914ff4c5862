{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

with outcomes as (
    select
        members.source_system,
        terms.term_code,
        terms.term_name,
        members.current_department_key,
        members.graduated_on - terms.start_date as days_taken,
        coalesce(
            members.graduated_on < terms.start_date + interval '4 years', false
        )::integer as in_four,
        case
            when terms.start_date + interval '6 years' <= terms.as_of_date
                then coalesce(
                    members.graduated_on
                    < terms.start_date + interval '6 years',
                    false
                )::integer
        end as in_six
    from {{ ref('cohort_member') }} as members
    inner join {{ ref('term') }} as terms on members.term_key = terms.term_key
    where terms.start_date + interval '4 years' <= terms.as_of_date
)

select
    outcomes.source_system,
    outcomes.term_code as cohort_term_code,
    outcomes.term_name as cohort_term_name,
    departments.department_code,
    departments.department_name,
    count(*) as cohort_size,
    sum(outcomes.in_four) as graduated_in_four_years,
    round(100 * avg(outcomes.in_four), 1) as four_year_percent,
    sum(outcomes.in_six) as graduated_in_six_years,
    round(100 * avg(outcomes.in_six), 1) as six_year_percent,
    round(
        avg(outcomes.days_taken) filter (where outcomes.in_six = 1) / 365.25, 2
    ) as years_to_degree
from outcomes
inner join {{ ref('department') }} as departments
    on outcomes.current_department_key = departments.department_key
group by 1, 2, 3, 4, 5
