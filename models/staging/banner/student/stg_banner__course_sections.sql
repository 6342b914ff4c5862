{{ config(enabled=supplies('banner', 'student')) }}

select
    sections.ssbsect_term_code || '|' || sections.ssbsect_crn as line_id,
    sections.ssbsect_term_code as term_code,
    terms.start_date as term_start_date,
    sections.ssbsect_crn as section_code,
    coalesce(sections.ssbsect_crse_title, course.scbcrse_title)
        as section_title,
    sections.ssbsect_subj_code || '-' || sections.ssbsect_crse_numb
        as course_code,
    coalesce(mapped.department_code, course.scbcrse_dept_code)
        as department_code,
    coalesce(sections.ssbsect_ssts_code = 'C', false) as is_cancelled,
    sections.ssbsect_max_enrl as seats,
    sections.ssbsect_enrl as seats_taken
from {{ source('banner', 'ssbsect') }} as sections
left join {{ ref('stg_banner__terms') }} as terms
    on sections.ssbsect_term_code = terms.term_code
left join
    lateral (
        select versions.*
        from {{ source('banner', 'scbcrse') }} as versions
        where
            versions.scbcrse_subj_code = sections.ssbsect_subj_code
            and versions.scbcrse_crse_numb = sections.ssbsect_crse_numb
            and versions.scbcrse_eff_term <= sections.ssbsect_term_code
            and not versions._deleted
        order by versions.scbcrse_eff_term desc
        limit 1
    ) as course
    on true
left join {{ ref('academic_departments') }} as mapped
    on
        mapped.source_system = 'banner'
        and course.scbcrse_dept_code = mapped.academic_department_code
where not sections._deleted
