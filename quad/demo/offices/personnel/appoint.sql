-- Most staff were there on the first day. One in ten leaves, and half of those
-- have a successor. One in seven has a second job, in a pool.
create temporary table job on commit drop as
with employee as (
    select
        pidm,
        orgn,
        is_student,
        pidm - 1000000 as number,
        first_day,
        -- Some dates lie in the future.
        today - first_day + 45 as days
    from simulator.person, simulator.state
    where is_employee
),

dated as (
    select
        *,
        first_day + case
            when mod(number, 20) = 4
                then 100 + simulator.draw('leaves', number - 1, days - 60)
            when mod(number, 5) = 1 then simulator.draw('joins', number, days)
            else 0
        end::integer as begins,
        case when mod(number, 10) = 3 then
            first_day + 30 + simulator.draw('leaves', number, days - 60)::integer
        end as leaves
    from employee
),

held as (
    select
        pidm,
        case
            when is_student then 'POOL01'
            else lpad((number - (mod(number, 20) = 4)::integer)::text, 6, '0')
        end as posn,
        '00' as suff,
        'P' as contract,
        orgn,
        case when is_student then 0.25 when mod(number, 9) = 0 then 0.5 else 1 end
            as fte,
        begins,
        -- Half leave on the last day of a month, and are counted on it.
        case
            when mod(number, 20) = 13 then
                (date_trunc('month', leaves) + interval '1 month -1 day')::date
            else leaves
        end as ends
    from dated
    union all
    select
        dated.pidm, 'POOL02', 'SC', 'S', neighbour.orgn, 0.2, begins + 10,
        coalesce(leaves, begins + 500)
    from dated
    inner join simulator.person as neighbour on neighbour.pidm = dated.pidm + 1
    where mod(number, 7) = 0
)

select
    *,
    row_number() over (order by pidm, suff) as job_id,
    case posn
        when 'POOL01' then 'Student Assistant'
        when 'POOL02' then 'Adjunct Instructor'
        else simulator.draw_from('title', posn::integer, array[
            'Professor', 'Lecturer', 'Research Associate', 'Administrator'
        ])
    end as title,
    round(fte * simulator.draw_between('salary', pidm, 45000, 140000)) as salary
from held;

insert into posnctl.nbbposn
select
    posn, 'A', title, min(begins) - 40, null::date,
    case when posn ~ '^POOL' then 'P' else 'S' end, upper(left(title, 5))
from job
group by posn, title
union all
select posn, status, 'Lecturer', first_day + 90, first_day + lasts, 'S', 'LECTU'
from simulator.state, (
    values ('NEW001', 'A', null), ('NEW002', 'F', null), ('NEW003', 'C', 300)
) as never_filled (posn, status, lasts);

insert into posnctl.nbrbjob
select job_id, pidm, posn, suff, begins, ends, contract from job;

insert into payroll.pebempl
select pidm, 'A', 'U', orgn, begins from job where contract = 'P';

insert into posnctl.nbrjobs (
    nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date,
    nbrjobs_status, nbrjobs_desc, nbrjobs_ecls_code, nbrjobs_orgn_code_ts,
    nbrjobs_fte, nbrjobs_ann_salary, nbrjobs_activity_date
)
select
    pidm, posn, suff, day, status, title, upper(left(title, 2)), orgn, fte,
    round(salary * 1.03 ^ (
        simulator.fiscal_year(day) - simulator.fiscal_year(begins)
    ), 2),
    least(day, today)
from job
cross join simulator.state
cross join lateral (
    select begins, 'A'
    union all
    -- Each July brings a raise, next July's too, and for a few a year's leave.
    select
        july::date,
        case when simulator.draw('leave', job_id * 9999 + year, 25) = 0
            then 'L' else 'A'
        end
    from
        generate_series(
            simulator.fiscal_year(begins), simulator.fiscal_year(today)
        ) as year,
        make_date(year, 7, 1) as july
    where july < coalesce(ends, 'infinity')
    union all
    select ends, 'T' where ends is not null
) as change (day, status)
order by day, job_id;

analyze posnctl.nbrjobs, posnctl.nbrbjob, payroll.pebempl;
