{{ config(enabled=has_subject('personnel'), meta={'access': 'secured'}) }}

select
    counts.source_system,
    departments.department_code,
    departments.department_name,
    months.fiscal_year,
    months.end_date as month_end,
    sum(counts.headcount) as headcount,
    sum(counts.fte) as fte,
    sum(counts.hires) as hires,
    sum(counts.leavers) as leavers,
    sum(counts.vacancies) as vacancies
from (
    select
        source_system,
        current_department_key,
        time_month_key,
        headcount,
        fte,
        hires,
        0 as leavers,
        0 as vacancies
    from {{ ref('month_end_staff') }}
    union all
    select
        source_system,
        current_department_key,
        leaving_month_key as time_month_key,
        0 as headcount,
        0 as fte,
        0 as hires,
        1 as leavers,
        0 as vacancies
    from {{ ref('month_end_staff') }}
    where leaving_month_key is not null
    union all
    select
        source_system,
        current_department_key,
        time_month_key,
        0 as headcount,
        0 as fte,
        0 as hires,
        0 as leavers,
        1 as vacancies
    from {{ ref('month_end_vacancy') }}
) as counts
inner join {{ ref('department') }} as departments
    on counts.current_department_key = departments.department_key
inner join {{ ref('time_month') }} as months
    on counts.time_month_key = months.time_month_key
group by 1, 2, 3, 4, 5
