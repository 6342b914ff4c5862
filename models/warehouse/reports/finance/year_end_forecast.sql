{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

with movements as not materialized (
    select
        balances.source_system,
        collectors.department_code,
        collectors.department_name,
        balances.time_month_key / 100 as fiscal_year,
        balances.time_month_key % 100 as fiscal_period,
        sum(balances.budget_amount) as budget,
        sum(balances.actual_amount) as spent
    from {{ ref('financial_balance') }} as balances
    inner join {{ ref('cost_collector') }} as collectors
        on balances.current_cost_collector_key = collectors.cost_collector_key
    inner join {{ ref('gl_account') }} as accounts
        on balances.gl_account_key = accounts.gl_account_key
    where accounts.account_category = 'Expense'
    group by 1, 2, 3, 4, 5
),

totals as not materialized (
    select
        movements.source_system,
        movements.department_code,
        movements.department_name,
        months.fiscal_year,
        months.fiscal_period,
        months.is_latest_month,
        coalesce(sum(movements.budget) filter (
            where movements.fiscal_year = months.fiscal_year
            and movements.fiscal_period <= months.fiscal_period
        ), 0) as budget,
        coalesce(sum(movements.spent) filter (
            where movements.fiscal_year = months.fiscal_year
            and movements.fiscal_period <= months.fiscal_period
        ), 0) as spent_to_date,
        sum(movements.spent) filter (
            where movements.fiscal_year < months.fiscal_year
        ) as last_year_total,
        coalesce(sum(movements.spent) filter (
            where movements.fiscal_year < months.fiscal_year
            and movements.fiscal_period > months.fiscal_period
        ), 0) as last_year_rest
    from movements
    inner join {{ ref('ledger_period') }} as months
        on
            movements.source_system = months.source_system
            and months.fiscal_year - movements.fiscal_year between 0 and 1
    where months.has_begun and months.fiscal_period between 1 and 12
    group by 1, 2, 3, 4, 5, 6
),

forecasts as not materialized (
    select
        *,
        case
            when last_year_total is null
                then round(spent_to_date * 12 / fiscal_period, 2)
            else spent_to_date + last_year_rest
        end as forecast
    from totals
)

select
    source_system,
    department_code,
    department_name,
    fiscal_year,
    fiscal_period,
    is_latest_month,
    budget,
    spent_to_date,
    last_year_total - last_year_rest as last_year_to_date,
    last_year_total,
    forecast,
    budget - forecast as forecast_surplus
from forecasts
