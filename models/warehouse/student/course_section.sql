{{ config(enabled=has_subject('student'), meta={'access': 'secured'}) }}

select
    sections.time_month_key,
    sections.department_key,
    departments.current_department_key,
    sections.term_key,
    sections.course_key,
    sections.audit_key,
    sections.source_system,
    sections.line_id,
    sections.section_code,
    sections.section_title,
    sections.is_cancelled,
    sections.seats,
    sections.seats_taken
from {{ ref('fct_course_section') }} as sections
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on sections.department_key = departments.department_key
