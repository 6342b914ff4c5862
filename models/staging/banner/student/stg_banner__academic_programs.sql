{{ config(enabled=supplies('banner', 'student')) }}

-- A degree in a major, since not every site fills in Banner's own program code.
with pairs as (
    select
        sgbstdn_degc_code_1 as degree_code,
        sgbstdn_majr_code_1 as major_code
    from {{ source('banner', 'sgbstdn') }}
    where not _deleted
    union
    select
        shrdgmr_degc_code as degree_code,
        shrdgmr_majr_code_1 as major_code
    from {{ source('banner', 'shrdgmr') }}
    where not _deleted
)

select
    pairs.degree_code || '-' || pairs.major_code as academic_program_code,
    {{ beginning_of_time() }} as effective_from,
    pairs.degree_code || ' ' || coalesce(majors.stvmajr_desc, pairs.major_code)
        as academic_program_name,
    pairs.degree_code,
    pairs.major_code,
    majors.stvmajr_cipc_code as cip_code
from pairs
left join {{ source('banner', 'stvmajr') }} as majors
    on pairs.major_code = majors.stvmajr_code and not majors._deleted
where pairs.degree_code is not null and pairs.major_code is not null
