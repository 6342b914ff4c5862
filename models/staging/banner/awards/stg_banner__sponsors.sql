{{ config(enabled=supplies('banner', 'awards')) }}

select distinct on (names.spriden_pidm)
    names.spriden_pidm::text as sponsor_code,
    {{ beginning_of_time() }} as effective_from,
    -- Every reader sees the sponsors, so no person is named among them.
    case
        when names.spriden_entity_ind = 'C' then names.spriden_last_name
        else 'An individual'
    end as sponsor_name
from {{ source('banner', 'spriden') }} as names
where
    not names._deleted
    and names.spriden_change_ind is null
    and names.spriden_pidm in (
        select grants.frbgrnt_agency_pidm
        from {{ source('banner', 'frbgrnt') }} as grants
    )
order by names.spriden_pidm asc, names.spriden_surrogate_id desc
