{{ config(indexes=[{'columns': ['time_month_key'], 'unique': true}]) }}

select
    time_month_key,
    bool_or(actual_amount <> 0) as has_actuals
from {{ ref('fct_financial_balance') }}
group by time_month_key
