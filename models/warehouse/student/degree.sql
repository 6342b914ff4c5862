{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    degrees.date_key,
    degrees.time_month_key,
    degrees.department_key,
    departments.current_department_key,
    degrees.term_key,
    degrees.academic_program_key,
    degrees.person_key,
    degrees.audit_key,
    degrees.source_system,
    degrees.line_id,
    degrees.level_code,
    degrees.is_undergraduate,
    degrees.awarded_on
from {{ ref('fct_degree') }} as degrees
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on degrees.department_key = departments.department_key
