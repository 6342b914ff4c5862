{{
    config(
        enabled=has_subject('finance'),
        unique_key=['fund_code', 'time_month_key', 'source_system'],
    )
}}

with funds as (
    select
        balances.source_system,
        collectors.fund_code,
        balances.time_month_key,
        sum(
            coalesce(
                balances.original_actual_amount, balances.actual_amount, 0
            )
            + coalesce(
                balances.original_opening_actual_amount,
                balances.opening_actual_amount,
                0
            )
        ) as difference
    from {{ ref('fct_financial_balance') }} as balances
    inner join {{ ref('dim_cost_collector') }} as collectors
        on balances.cost_collector_key = collectors.cost_collector_key
    where collectors.fund_code is not null
    group by 1, 2, 3
)

select * from funds
where difference <> 0
