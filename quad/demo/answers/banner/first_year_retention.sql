with outcomes as (
    select
        term_code,
        orgn,
        (pidm, first_term + 2) in (select pidm, term_number from simulator.seat) as stayed
    from simulator.entrant
    where first_term + 2 in (
        select term_number from simulator.term, simulator.last_registration where starts_on <= day
    )
)

select
    term_code as cohort_term_code,
    'U-' || orgn as department_code,
    count(*) as cohort_size,
    sum(stayed::integer) as retained,
    round(100 * avg(stayed::integer), 1) as retention_percent
from outcomes
group by 1, 2
