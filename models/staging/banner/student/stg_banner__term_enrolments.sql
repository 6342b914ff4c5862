{{ config(enabled=supplies('banner', 'student')) }}

{% set codes = var('banner_student_codes') %}

-- Only a registration that counts proves enrolment.
with loads as (
    select
        taken.sfrstcr_term_code as term_code,
        taken.sfrstcr_pidm as pidm,
        sum(taken.sfrstcr_credit_hr) as credit_hours
    from {{ source('banner', 'sfrstcr') }} as taken
    inner join {{ source('banner', 'stvrsts') }} as statuses
        on taken.sfrstcr_rsts_code = statuses.stvrsts_code
    where
        statuses.stvrsts_incl_sect_enrl = 'Y'
        and not taken._deleted
        and not statuses._deleted
    group by taken.sfrstcr_term_code, taken.sfrstcr_pidm
)

select
    loads.term_code || '|' || loads.pidm::text as line_id,
    loads.term_code,
    terms.start_date as term_start_date,
    loads.pidm::text as person_code,
    student.sgbstdn_degc_code_1 || '-' || student.sgbstdn_majr_code_1
        as academic_program_code,
    coalesce(mapped.department_code, student.sgbstdn_dept_code)
        as department_code,
    student.sgbstdn_levl_code as level_code,
    student.sgbstdn_levl_code
    = any({{ text_array(codes.undergraduate_levels) }}) as is_undergraduate,
    student.sgbstdn_degc_code_1
    <> all({{ text_array(codes.non_degrees) }}) as is_degree_seeking,
    -- The type stays "new" until something else gives the student another row.
    student.sgbstdn_styp_code = any({{ text_array(codes.first_time_types) }})
    and loads.term_code
    = coalesce(student.sgbstdn_term_code_admit, student.sgbstdn_term_code_eff)
        as is_first_time,
    student.sgbstdn_resd_code as residency_code,
    case details.spbpers_sex when 'F' then 'Female' when 'M' then 'Male' end
        as sex,
    case
        when
            details.spbpers_citz_code
            = any({{ text_array(codes.nonresident_citizenships) }})
            then 'Nonresident'
        when
            details.spbpers_ethn_cde
            = any({{ text_array(codes.hispanic_ethnicities) }})
            then 'Hispanic'
        when details.spbpers_ethn_cde is not null then 'Not Hispanic'
    end as ethnicity,
    coalesce(loads.credit_hours, 0) as credit_hours
from loads
left join {{ ref('stg_banner__terms') }} as terms
    on loads.term_code = terms.term_code
left join
    lateral (
        select versions.*
        from {{ source('banner', 'sgbstdn') }} as versions
        where
            versions.sgbstdn_pidm = loads.pidm
            and versions.sgbstdn_term_code_eff <= loads.term_code
            and not versions._deleted
        order by versions.sgbstdn_term_code_eff desc
        limit 1
    ) as student
    on true
left join {{ source('banner', 'spbpers') }} as details
    on loads.pidm = details.spbpers_pidm and not details._deleted
left join {{ ref('academic_departments') }} as mapped
    on
        mapped.source_system = 'banner'
        and student.sgbstdn_dept_code = mapped.academic_department_code
