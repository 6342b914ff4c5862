{{ config(meta={'access': 'secured'}) }}

select
    time_month_key,
    department_key,
    account_category,
    measure,
    amount
from {{ ref('agg_activity') }}
