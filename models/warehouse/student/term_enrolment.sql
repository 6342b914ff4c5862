{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    enrolled.time_month_key,
    enrolled.department_key,
    departments.current_department_key,
    enrolled.term_key,
    enrolled.academic_program_key,
    enrolled.person_key,
    enrolled.audit_key,
    enrolled.source_system,
    enrolled.line_id,
    enrolled.level_code,
    enrolled.is_undergraduate,
    enrolled.is_degree_seeking,
    enrolled.is_first_time,
    enrolled.is_full_time,
    enrolled.residency_code,
    enrolled.sex,
    enrolled.ethnicity,
    enrolled.credit_hours,
    enrolled.fte
from {{ ref('fct_term_enrolment') }} as enrolled
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on enrolled.department_key = departments.department_key
