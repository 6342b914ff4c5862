-- Asks of each month's last day which NBRJOBS row was then the latest.
with month_end as (
    select month::date - 1 as day, (month + interval '1 month')::date - 1 as next_day
    from simulator.state, generate_series(
        (select date_trunc('month', min(nbrjobs_effective_date)) from posnctl.nbrjobs)
        + interval '1 month',
        today, '1 month'
    ) as month
),

latest as (
    select distinct on (day, nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff) *
    from month_end
    inner join posnctl.nbrjobs
        on nbrjobs_effective_date <= day - (nbrjobs_status = 'T')::integer
    order by day, nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date desc
),

held as (
    select * from latest where nbrjobs_status <> 'T'
),

person as (
    select distinct on (day, nbrjobs_pidm)
        day, next_day, nbrjobs_pidm as pidm, nbrjobs_orgn_code_ts as orgn
    from held
    order by day, nbrjobs_pidm, nbrjobs_suff <> '00'
),

counted (day, orgn, what, amount) as (
    select day, nbrjobs_orgn_code_ts, 'fte', nbrjobs_fte from held
    union all
    select day, orgn, 'head', 1 from person
    union all
    select day, orgn, 'hire', 1 from person
    where (day, pidm) not in (select next_day, pidm from person)
    union all
    select next_day, orgn, 'leaver', 1 from person
    where (next_day, pidm) not in (select day, pidm from person)
        and next_day in (select day from month_end)
    union all
    select day, (
        select nbrjobs_orgn_code_ts from posnctl.nbrjobs
        where nbrjobs_posn = nbbposn_posn and nbrjobs_status <> 'T'
        order by nbrjobs_effective_date > day, abs(nbrjobs_effective_date::date - day)
        limit 1
    ), 'vacancy', 1
    from month_end, posnctl.nbbposn
    where nbbposn_type = 'S' and nbbposn_status <> 'F'
        and day between nbbposn_begin_date and coalesce(nbbposn_end_date, day)
        and (day, nbbposn_posn) not in (select day, nbrjobs_posn from held)
)

select
    day as month_end,
    coalesce('U-' || orgn, 'Unknown') as department_code,
    count(*) filter (where what = 'head') as headcount,
    coalesce(sum(amount) filter (where what = 'fte'), 0) as fte,
    count(*) filter (where what = 'hire') as hires,
    count(*) filter (where what = 'leaver') as leavers,
    count(*) filter (where what = 'vacancy') as vacancies
from counted
group by day, orgn
