{{ config(enabled=supplies('banner', 'payroll')) }}

-- One funding row can end another, so a change makes all of a person's stale.
with changed as (
    select
        nbrjlbd_pidm as pidm,
        _tick
    from {{ source('banner', 'nbrjlbd') }}
    union all
    select
        nbrbjob_pidm as pidm,
        _tick
    from {{ source('banner', 'nbrbjob') }}
)

select
    nhrdist_surrogate_id::text as line_id,
    coalesce(nhrdist_doc_code, 'Not posted') as document_number,
    _tick
from {{ source('banner', 'nhrdist') }}

union all

select
    'funding|' || funding.nbrjlbd_surrogate_id as line_id,
    'Not posted' as document_number,
    changed._tick
from changed
inner join {{ source('banner', 'nbrjlbd') }} as funding
    on changed.pidm = funding.nbrjlbd_pidm
