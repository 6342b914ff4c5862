{#
    For a lateral join: one collector's rows of financial_balance, in all its versions,
    up to the end of a fiscal year. The balances are found by index.

    `since_inception_part` adds up to the total since inception. A year that brings
    an amount forward already has all earlier years in it, so they then count for nothing.
#}
{% macro collector_ledger(current_key, source_system, fiscal_year) -%}
    (
        select
            moved.time_month_key,
            moved.gl_account_key,
            moved.time_month_key >= {{ fiscal_year }} * 100 as is_this_year,
            moved.actual_amount,
            moved.budget_amount,
            moved.opening_actual_amount,
            moved.opening_commitment_amount + moved.commitment_amount as commitment_amount,
            moved.inception_budget_amount - moved.inception_actual_amount as unspent_amount,
            moved.inception_actual_amount,
            case
                when moved.time_month_key / 100 < max(moved.time_month_key / 100) filter (
                    where moved.opening_actual_amount <> 0 or moved.inception_actual_amount <> 0
                ) over (partition by moved.gl_account_key) then 0
                else moved.opening_actual_amount + moved.inception_actual_amount
                    + coalesce(moved.actual_amount, 0)
            end as since_inception_part
        from {{ ref('cost_collector') }} as versions
        inner join {{ ref('financial_balance') }} as moved
            on versions.cost_collector_key = moved.cost_collector_key
        where
            versions.current_cost_collector_key = {{ current_key }}
            and moved.source_system = {{ source_system }}
            and moved.time_month_key < ({{ fiscal_year }} + 1) * 100
    )
{%- endmacro %}
