{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

select
    balances.time_month_key,
    balances.gl_account_key,
    balances.cost_collector_key,
    collectors.current_cost_collector_key,
    {% for name, day in [
        ('period_end', 'end_date'), ('year_end', 'fiscal_year_end_date')
    ] %}
        coalesce((
            select versions.cost_collector_key
            from {{ ref('dim_cost_collector') }} as versions
            inner join {{ ref('dim_time_month') }} as months
                on
                    months.{{ day }}
                    between versions.valid_from and versions.valid_to
            where
                versions.current_cost_collector_key
                = collectors.current_cost_collector_key
                and months.time_month_key = balances.time_month_key
        ), balances.cost_collector_key) as {{ name }}_cost_collector_key,
    {% endfor %}
    balances.audit_key,
    balances.source_system,
    balances.line_count,
    balances.actual_amount,
    balances.budget_amount,
    balances.commitment_amount,
    balances.opening_actual_amount,
    balances.opening_commitment_amount,
    balances.inception_actual_amount,
    balances.inception_budget_amount,
    balances.base_budget_amount,
    balances.memo_amount
from {{ ref('fct_financial_balance') }} as balances
left join
    {{ current_keys(ref('dim_cost_collector'), 'cost_collector') }}
        as collectors
    on balances.cost_collector_key = collectors.cost_collector_key
