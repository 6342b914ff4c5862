{{ config(enabled=supplies('banner', 'purchasing')) }}

-- A student who is refunded is paid without being in FTVVEND.
with mentions as (
    select ftvvend_pidm as pidm
    from {{ source('banner', 'ftvvend') }}
    where not _deleted
    union all
    select fpbpohd_vend_pidm as pidm
    from {{ source('banner', 'fpbpohd') }}
    where not _deleted and fpbpohd_vend_pidm is not null
    union all
    select fabinvh_vend_pidm as pidm
    from {{ source('banner', 'fabinvh') }}
    where not _deleted
),

payees as (
    select distinct pidm from mentions
)

select distinct on (payees.pidm)
    coalesce(payees.pidm::text, 'ONE-TIME') as vendor_code,
    {{ beginning_of_time() }} as effective_from,
    case
        when payees.pidm is null then 'One-time vendors'
        else
            names.spriden_last_name
            || coalesce(', ' || names.spriden_first_name, '')
    end as vendor_name,
    -- A payee who is not known to be a company is masked as a person.
    payees.pidm is not null and (
        names.spriden_entity_ind is distinct from 'C'
        or coalesce(vendors.ftvvend_entity_ind = 'P', false)
    ) as is_person,
    vendors.ftvvend_pidm is not null
    and coalesce(vendors.ftvvend_term_date > {{ today() }}, true) as is_active
from payees
left join {{ source('banner', 'ftvvend') }} as vendors
    on payees.pidm = vendors.ftvvend_pidm and not vendors._deleted
left join {{ source('banner', 'spriden') }} as names
    on
        payees.pidm = names.spriden_pidm
        and names.spriden_change_ind is null
        and not names._deleted
order by payees.pidm asc, names.spriden_surrogate_id desc
