{{ config(enabled=supplies('banner', 'student')) }}

{% set codes = var('banner_student_codes') %}

with statuses as (
    select
        stvrsts_code,
        stvrsts_desc,
        coalesce(stvrsts_incl_sect_enrl = 'Y', false) as is_enrolled,
        coalesce(stvrsts_withdraw_ind = 'Y', false) as is_withdrawal,
        coalesce(stvrsts_wait_ind = 'Y', false) as is_waiting
    from {{ source('banner', 'stvrsts') }}
    where not _deleted
)

select
    taken.sfrstcr_term_code || '|' || taken.sfrstcr_pidm::text
    || '|' || taken.sfrstcr_crn as line_id,
    taken.sfrstcr_term_code as term_code,
    terms.start_date as term_start_date,
    taken.sfrstcr_pidm::text as person_code,
    taken.sfrstcr_crn as section_code,
    sections.course_code,
    sections.department_code,
    coalesce(statuses.stvrsts_desc, taken.sfrstcr_rsts_code)
        as registration_status,
    statuses.is_enrolled,
    statuses.is_withdrawal,
    taken.sfrstcr_add_date::date as registered_on,
    case
        when not (statuses.is_enrolled or statuses.is_waiting)
            then taken.sfrstcr_rsts_date::date
    end as left_on,
    taken.sfrstcr_credit_hr as requested_hours,
    taken.sfrstcr_grde_code as grade,
    taken.sfrstcr_grde_code = any({{ text_array(codes.dfw_grades) }})
        as is_dfw_grade
from {{ source('banner', 'sfrstcr') }} as taken
left join statuses on taken.sfrstcr_rsts_code = statuses.stvrsts_code
left join {{ ref('stg_banner__terms') }} as terms
    on taken.sfrstcr_term_code = terms.term_code
left join {{ ref('stg_banner__course_sections') }} as sections
    on
        taken.sfrstcr_term_code = sections.term_code
        and taken.sfrstcr_crn = sections.section_code
where not taken._deleted
