{{ config(enabled=has_subject('spending'), meta={'access': 'secured'}) }}

select
    lines.date_key,
    lines.time_month_key,
    lines.department_key,
    departments.current_department_key,
    lines.gl_account_key,
    lines.vendor_key,
    lines.audit_key,
    lines.source_system,
    lines.line_id,
    lines.amount
from {{ ref('fct_spending') }} as lines
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on lines.department_key = departments.department_key
