{{
    config(
        enabled=has_subject('finance'),
        unique_key=['time_month_key', 'source_system'],
        meta={'readers': 'everyone'},
    )
}}

select
    time_month_key,
    source_system,
    bool_or(actual_amount <> 0) as has_actuals
from {{ ref('fct_financial_balance') }}
group by time_month_key, source_system
