{{ config(enabled=has_subject('personnel'), meta={'access': 'secured'}) }}

select
    terms.department_key,
    departments.current_department_key,
    terms.person_key,
    terms.position_key,
    terms.audit_key,
    terms.source_system,
    terms.line_id,
    terms.job_suffix,
    terms.starts_on,
    terms.ends_on,
    terms.appointment_status,
    terms.job_type,
    terms.job_title,
    terms.employee_class,
    terms.first_hired_on,
    terms.fte,
    terms.annual_salary,
    terms.hourly_rate
from {{ ref('fct_appointment') }} as terms
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on terms.department_key = departments.department_key
