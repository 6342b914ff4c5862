{{ config(enabled=is_authority(), meta={'access': 'secured'}) }}

select
    balances.time_month_key,
    collectors.department_key,
    balances.cost_collector_key,
    balances.gl_account_key,
    measures.measure,
    balances.actual_amount * measures.sign as amount
from {{ ref('financial_balance') }} as balances
inner join {{ ref('cost_collector') }} as collectors
    on balances.cost_collector_key = collectors.cost_collector_key
inner join {{ ref('gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
inner join (
    values ('Revenue', 'revenue', -1), ('Expense', 'expense', 1)
) as measures (account_category, measure, sign)
    on accounts.account_category = measures.account_category
where balances.actual_amount <> 0
