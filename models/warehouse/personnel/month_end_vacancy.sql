{{ config(enabled=has_subject('personnel'), meta={'access': 'secured'}) }}

select
    months.time_month_key,
    vacancies.department_key,
    departments.current_department_key,
    vacancies.position_key,
    vacancies.audit_key,
    vacancies.source_system,
    months.month_end,
    vacancies.starts_on as vacant_since
from {{ ref('fct_vacancy') }} as vacancies
inner join {{ ref('staff_months') }} as months
    on months.month_end between vacancies.starts_on and vacancies.ends_on
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on vacancies.department_key = departments.department_key
