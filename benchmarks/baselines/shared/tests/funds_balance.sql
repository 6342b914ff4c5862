select
    collectors.fund_code,
    balances.time_month_key
from {{ ref('fct_financial_balance') }} as balances
inner join {{ ref('dim_cost_collector') }} as collectors
    on balances.cost_collector_key = collectors.cost_collector_key
where {{ is_due('collectors.fund_code, balances.time_month_key') }}
group by collectors.fund_code, balances.time_month_key
having sum(balances.actual_amount + balances.opening_actual_amount) <> 0
