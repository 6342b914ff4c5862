{{ config(enabled=supplies('banner', 'people')) }}

-- Of two present rows, which Banner does not forbid, the later holds.
select distinct on (names.spriden_pidm)
    names.spriden_pidm::text as person_code,
    {{ beginning_of_time() }} as effective_from,
    names.spriden_last_name || coalesce(', ' || names.spriden_first_name, '')
        as person_name,
    logins.gobtpac_external_user as login,
    names.spriden_id as campus_id,
    coalesce(details.spbpers_confid_ind = 'Y', false) as is_confidential,
    coalesce(details.spbpers_confid_ind in ('Y', 'N'), false) as is_flag_stated
from {{ source('banner', 'spriden') }} as names
left join {{ source('banner', 'spbpers') }} as details
    on names.spriden_pidm = details.spbpers_pidm and not details._deleted
left join {{ source('banner', 'gobtpac') }} as logins
    on names.spriden_pidm = logins.gobtpac_pidm and not logins._deleted
where
    not names._deleted
    and names.spriden_change_ind is null
    and names.spriden_entity_ind = 'P'
order by names.spriden_pidm asc, names.spriden_surrogate_id desc
