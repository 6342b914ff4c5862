{{ config(meta={'access': 'secured'}) }}

select
    lines.time_month_key,
    lines.department_key,
    departments.current_department_key,
    lines.gl_account_key,
    lines.line_id,
    lines.activity_date,
    lines.measure,
    lines.amount
from {{ ref('fct_activity') }} as lines
left join {{ current_keys(ref('dim_department'), 'department') }} as departments
    on lines.department_key = departments.department_key
