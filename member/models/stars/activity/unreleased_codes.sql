{{
    config(
        unique_key=['dimension', 'source_system', 'code'],
        meta={'readers': 'everyone'},
    )
}}

select
    'department' as dimension,
    source_system,
    department_code as code
from {{ ref('fct_activity') }}
where department_key = 0 and department_code is not null

union

select
    'gl_account' as dimension,
    source_system,
    gl_account_code as code
from {{ ref('fct_activity') }}
where gl_account_key = 0 and gl_account_code is not null

union

select
    'time_month' as dimension,
    source_system,
    to_char(activity_date, 'YYYY-MM') as code
from {{ ref('fct_activity') }}
where time_month_key = 0 and activity_date is not null
