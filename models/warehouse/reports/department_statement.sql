{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

select
    balances.source_system,
    departments.department_code,
    departments.department_name,
    months.fiscal_year,
    accounts.account_group,
    accounts.gl_account_code,
    accounts.gl_account_name,
    sum(balances.budget_amount) as budget,
    sum(balances.actual_amount) as spent,
    sum(balances.opening_commitment_amount + balances.commitment_amount)
        as committed,
    sum(
        balances.budget_amount
        - balances.actual_amount
        - balances.opening_commitment_amount
        - balances.commitment_amount
    ) as available
from {{ ref('financial_balance') }} as balances
inner join {{ ref('cost_collector') }} as departments
    on balances.current_cost_collector_key = departments.cost_collector_key
inner join {{ ref('time_month') }} as months
    on balances.time_month_key = months.time_month_key
inner join {{ ref('gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
where accounts.account_category = 'Expense'
group by 1, 2, 3, 4, 5, 6, 7
