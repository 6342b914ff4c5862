{{ config(meta={'access': 'secured'}) }}

select
    time_month_key,
    department_key,
    -1 as cost_collector_key,
    gl_account_key,
    measure,
    sum(amount) as amount
from {{ ref('fct_activity') }}
group by time_month_key, department_key, gl_account_key, measure
