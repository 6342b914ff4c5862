-- Each kind of change falls on a different job.
create temporary table job_change on commit drop as
with latest as (
    select distinct on (nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff) *
    from posnctl.nbrjobs
    where nbrjobs_effective_date < %(day)s or nbrjobs_status = 'T'
    order by
        nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date desc
),

candidate as (
    select
        *,
        case
            when nbrjobs_status = 'T' then 'return'
            else (array['transfer', 'correct', 'withdraw raise', 'leave'])[
                1 + simulator.draw(
                    'change', nbrjobs_surrogate_id * 1000000 + %(day_number)s, 4
                )
            ]
        end as action
    from latest
    -- Leaves out jobs that are about to end, and those that have a successor.
    where nbrjobs_effective_date < %(day)s and mod(nbrjobs_pidm, 20) <> 3
        and nbrjobs_suff = '00'
        and (nbrjobs_status = 'T' or mod(nbrjobs_pidm, 7) <> mod(1000000, 7))
)

select distinct on (action) *
from candidate
where action not in ('leave', 'return') or mod(%(day_number)s, 6) = 0
order by
    action,
    simulator.draw('job', nbrjobs_surrogate_id * 1000000 + %(day_number)s, 99999),
    nbrjobs_surrogate_id;

-- A script mends a row, and leaves its activity date alone.
update posnctl.nbrjobs
set nbrjobs_fte = case when nbrjobs_fte = 1 then 0.8 else 1 end
where nbrjobs_surrogate_id in (
    select nbrjobs_surrogate_id from job_change where action = 'correct'
);

delete from posnctl.nbrjobs
where nbrjobs_effective_date >= %(day)s
    and (nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff) in (
        select nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff
        from job_change where action <> 'correct'
    );

-- A transfer is entered late, and a departure early.
insert into posnctl.nbrjobs (
    nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_effective_date,
    nbrjobs_status, nbrjobs_desc, nbrjobs_ecls_code, nbrjobs_orgn_code_ts,
    nbrjobs_fte, nbrjobs_ann_salary, nbrjobs_activity_date
)
select
    nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff,
    case action
        when 'transfer'
            then greatest(%(day)s - 40, nbrjobs_effective_date::date + 1)
        when 'leave' then %(day)s + 5
        else %(day)s
    end,
    case action when 'leave' then 'T' else 'A' end,
    nbrjobs_desc, nbrjobs_ecls_code,
    case
        when action = 'transfer' then (
            select orgn from simulator.person where pidm = nbrjobs_pidm + 1
        )
        else nbrjobs_orgn_code_ts
    end,
    nbrjobs_fte, nbrjobs_ann_salary, %(day)s
from job_change
where action in ('transfer', 'leave', 'return')
order by action;
