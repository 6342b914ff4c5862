{{ config(enabled=supplies('banner', 'student')) }}

{% set codes = var('banner_student_codes') %}

select
    degrees.shrdgmr_pidm::text || '|' || degrees.shrdgmr_seq_no::text
        as line_id,
    degrees.shrdgmr_term_code_grad as term_code,
    degrees.shrdgmr_grad_date::date as awarded_on,
    degrees.shrdgmr_pidm::text as person_code,
    degrees.shrdgmr_degc_code || '-' || degrees.shrdgmr_majr_code_1
        as academic_program_code,
    coalesce(mapped.department_code, student.sgbstdn_dept_code)
        as department_code,
    degrees.shrdgmr_levl_code as level_code,
    degrees.shrdgmr_levl_code
    = any({{ text_array(codes.undergraduate_levels) }}) as is_undergraduate
from {{ source('banner', 'shrdgmr') }} as degrees
-- The department is that of the student's last record in the degree's major.
left join
    lateral (
        select versions.*
        from {{ source('banner', 'sgbstdn') }} as versions
        where
            versions.sgbstdn_pidm = degrees.shrdgmr_pidm
            and versions.sgbstdn_majr_code_1 = degrees.shrdgmr_majr_code_1
            and versions.sgbstdn_term_code_eff <= coalesce(
                degrees.shrdgmr_term_code_grad, versions.sgbstdn_term_code_eff
            )
            and not versions._deleted
        order by versions.sgbstdn_term_code_eff desc
        limit 1
    ) as student
    on true
left join {{ ref('academic_departments') }} as mapped
    on
        mapped.source_system = 'banner'
        and student.sgbstdn_dept_code = mapped.academic_department_code
where
    not degrees._deleted
    and degrees.shrdgmr_degs_code
    = any({{ text_array(codes.awarded_statuses) }})
