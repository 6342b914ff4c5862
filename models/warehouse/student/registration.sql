{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    taken.time_month_key,
    taken.department_key,
    departments.current_department_key,
    taken.term_key,
    taken.course_key,
    taken.person_key,
    taken.audit_key,
    taken.source_system,
    taken.line_id,
    taken.section_code,
    taken.registration_status,
    taken.is_enrolled,
    taken.is_withdrawal,
    taken.registered_on,
    taken.left_on,
    taken.grade,
    taken.is_dfw_grade,
    taken.requested_hours,
    taken.credit_hours
from {{ ref('fct_registration') }} as taken
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on taken.department_key = departments.department_key
