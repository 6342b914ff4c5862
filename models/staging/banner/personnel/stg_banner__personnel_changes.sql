{{ config(enabled=supplies('banner', 'personnel')) }}

-- One row can end another, so a change makes all of a person's stale.
with changed as (
    select
        nbrjobs_pidm as pidm,
        _tick
    from {{ source('banner', 'nbrjobs') }}
    union all
    select
        nbrbjob_pidm as pidm,
        _tick
    from {{ source('banner', 'nbrbjob') }}
    union all
    select
        pebempl_pidm as pidm,
        _tick
    from {{ source('banner', 'pebempl') }}
)

select
    details.nbrjobs_surrogate_id::text as line_id,
    changed._tick
from changed
inner join {{ source('banner', 'nbrjobs') }} as details
    on changed.pidm = details.nbrjobs_pidm
