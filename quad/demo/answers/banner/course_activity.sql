-- Each course has one section a term.
with taken as (
    select term_code, crn, count(*) as students, sum(hours) as hours
    from simulator.seat
    group by 1, 2
),

ended as (
    select
        term_code,
        crn,
        count(*) as outcomes,
        count(*) filter (where fate = 'withdrawn' or grade in ('D', 'F')) as bad
    from simulator.registration, simulator.state
    where case fate when 'withdrawn' then left_on when 'stays' then graded_on end <= today
    group by 1, 2
)

select
    term_code,
    'U-' || orgn as department_code,
    subject || '-' || course_number as course_code,
    1 as sections,
    seats,
    coalesce(students, 0) as seats_taken,
    round(100.0 * coalesce(students, 0) / seats, 1) as fill_percent,
    coalesce(taken.hours, 0) as credit_hours,
    coalesce(outcomes, 0) as outcomes,
    coalesce(bad, 0) as dfw_outcomes,
    case when ends_on + 4 <= today and students > 0 then round(100.0 * bad / outcomes, 1) end
        as dfw_percent
from simulator.section
inner join simulator.term using (term_code)
inner join simulator.state on opens_on <= today
left join taken using (term_code, crn)
left join ended using (term_code, crn)
where not is_cancelled
