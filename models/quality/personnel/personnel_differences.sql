{{ config(enabled=has_subject('personnel')) }}

with last_month as (
    select * from {{ ref('staff_months') }}
    order by month_end desc
    limit 1
),

headcounts as (
    select
        staff.source_system,
        staff.person_key,
        staff.headcount
    from {{ ref('fct_month_end_staff') }} as staff
    inner join last_month on staff.time_month_key = last_month.time_month_key
    union all
    select
        min(held.source_system) as source_system,
        held.person_key,
        -1 as headcount
    from {{ ref('fct_appointment') }} as held
    inner join last_month
        on last_month.month_end between held.starts_on and held.ends_on
    group by held.person_key
)

select
    source_system,
    record_key,
    difference,
    can_be_accepted
from {{ ref('personnel_line_differences') }}

union all

select
    jobs.source_system,
    'job ' || jobs.job_id as record_key,
    -1 as difference,
    true as can_be_accepted
from {{ ref('jobs') }} as jobs
where
    not exists (
        select 1 from {{ ref('fct_appointment') }} as held
        where
            held.source_system = jobs.source_system
            and held.job_id = jobs.job_id
    )

union all

select
    min(source_system) as source_system,
    'headcount at the last month-end' as record_key,
    sum(headcount) as difference,
    false as can_be_accepted
from headcounts
having sum(headcount) <> 0
