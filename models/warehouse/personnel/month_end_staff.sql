{{ config(enabled=has_subject('personnel'), meta={'access': 'secured'}) }}

select
    staff.time_month_key,
    staff.department_key,
    departments.current_department_key,
    staff.person_key,
    staff.position_key,
    staff.audit_key,
    staff.source_system,
    staff.line_id,
    staff.month_end,
    staff.appointment_status,
    staff.job_type,
    staff.headcount,
    staff.fte,
    staff.hires,
    next_months.time_month_key as leaving_month_key
from {{ ref('fct_month_end_staff') }} as staff
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on staff.department_key = departments.department_key
left join {{ ref('staff_months') }} as next_months
    on staff.is_leaving and staff.month_end + 1 = next_months.month_start
