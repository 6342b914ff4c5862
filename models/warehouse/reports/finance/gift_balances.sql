{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

{% set restriction -%}
    {{ literal(tojson(var('gift_fund_types'))) }}::jsonb
    -> collectors.source_system ->> collectors.fund_type_code
{%- endset %}

-- Balances are assets less liabilities. A reader who may see only a fund's
-- income and spending so gets no balance, and not a wrong one.
select
    balances.source_system,
    {{ restriction }} as restriction,
    coalesce(collectors.fund_code, collectors.cost_collector_code) as fund_code,
    coalesce(collectors.fund_name, collectors.cost_collector_name) as fund_name,
    months.fiscal_year,
    sum(balances.opening_actual_amount) filter (
        where accounts.account_category in ('Asset', 'Liability')
    ) as opening_balance,
    coalesce(-sum(balances.actual_amount) filter (
        where accounts.account_category = 'Revenue'
    ), 0) as income,
    coalesce(sum(balances.actual_amount) filter (
        where accounts.account_category = 'Expense'
    ), 0) as spent,
    coalesce(-sum(balances.actual_amount) filter (
        where accounts.account_category in ('Transfer', 'Fund balance')
    ), 0) as transferred_in,
    sum(balances.opening_actual_amount + balances.actual_amount) filter (
        where accounts.account_category in ('Asset', 'Liability')
    ) as closing_balance
from {{ ref('financial_balance') }} as balances
inner join {{ ref('cost_collector') }} as collectors
    on balances.current_cost_collector_key = collectors.cost_collector_key
inner join {{ ref('time_month') }} as months
    on balances.time_month_key = months.time_month_key
inner join {{ ref('gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
where {{ restriction }} is not null
group by 1, 2, 3, 4, 5
