{{
    config(
        enabled=has_subject('finance'),
        unique_key=[
            'cost_collector_code',
            'gl_account_code',
            'source_system',
            'time_month_key',
            'measure',
        ],
    )
}}

with both_sides as (
    select
        balances.source_system,
        balances.time_month_key,
        collectors.cost_collector_code,
        accounts.gl_account_code,
        cell.measure,
        cell.amount as warehouse_amount,
        0 as source_amount
    from {{ ref('fct_financial_balance') }} as balances
    inner join {{ ref('dim_cost_collector') }} as collectors
        on balances.cost_collector_key = collectors.cost_collector_key
    inner join {{ ref('dim_gl_account') }} as accounts
        on balances.gl_account_key = accounts.gl_account_key
    -- In the ledger's own currency.
    cross join
        lateral (
            values
            {% for measure in ledger_measures() %}
                (
                    '{{ measure }}',
                    coalesce(
                        balances.original_{{ measure }}_amount,
                        balances.{{ measure }}_amount
                    )
                ){{ ',' if not loop.last }}
            {% endfor %}
        ) as cell (measure, amount)
    where
        cell.amount <> 0
        and balances.source_system
        <> all({{ text_array(systems_of('own_totals')) }})

    union all

    select
        source_system,
        {{ time_month_key_of('fiscal_year', 'fiscal_period') }}
            as time_month_key,
        coalesce(cost_collector_code, 'Unknown') as cost_collector_code,
        coalesce(gl_account_code, 'Unknown') as gl_account_code,
        measure,
        0 as warehouse_amount,
        amount as source_amount
    from {{ ref('ledger_totals') }}
)

select
    source_system,
    time_month_key,
    cost_collector_code,
    gl_account_code,
    measure,
    sum(warehouse_amount) as warehouse_amount,
    sum(source_amount) as source_amount
from both_sides
group by 1, 2, 3, 4, 5
having sum(warehouse_amount) <> sum(source_amount)
