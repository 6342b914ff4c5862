{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

select
    balances.time_month_key,
    links.award_key,
    links.sponsor_key,
    links.person_key,
    balances.cost_collector_key,
    links.current_cost_collector_key,
    balances.gl_account_key,
    balances.audit_key,
    balances.source_system,
    overhead.gl_account_key is not null as is_overhead,
    balances.actual_amount as spent_amount
from {{ ref('award_collector') }} as links
inner join {{ ref('cost_collector') }} as versions
    on links.current_cost_collector_key = versions.current_cost_collector_key
inner join {{ ref('financial_balance') }} as balances
    on versions.cost_collector_key = balances.cost_collector_key
inner join {{ ref('gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
left join {{ ref('overhead_accounts') }} as overhead
    on balances.gl_account_key = overhead.gl_account_key
where
    links.has_spending
    and accounts.account_category = 'Expense'
    and balances.actual_amount <> 0
