{{ config(enabled=supplies('banner', 'personnel')) }}

select
    jobs.nbrbjob_surrogate_id::text as job_id,
    min(details.nbrjobs_effective_date)::date as starts_on,
    -- An entry dated in the future is a slip, and says nothing of today.
    max(details.nbrjobs_activity_date::date) filter (
        where details.nbrjobs_activity_date::date <= {{ today() }}
    ) as last_entered_on
from {{ source('banner', 'nbrbjob') }} as jobs
left join {{ source('banner', 'nbrjobs') }} as details
    on
        jobs.nbrbjob_pidm = details.nbrjobs_pidm
        and jobs.nbrbjob_posn = details.nbrjobs_posn
        and jobs.nbrbjob_suff = details.nbrjobs_suff
        and not details._deleted
where not jobs._deleted
group by jobs.nbrbjob_surrogate_id
