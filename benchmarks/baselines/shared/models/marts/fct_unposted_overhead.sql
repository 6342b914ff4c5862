{{
    config(indexes=[{
        'columns': ['cost_collector_key', 'time_month_key', 'gl_account_key'],
        'unique': true,
    }])
}}

with overhead as (
    select
        balances.cost_collector_key,
        {{ key_of(['rates.overhead_account_code']) }} as gl_account_key,
        balances.time_month_key,
        round(sum(case
            when accounts.gl_account_code = rates.overhead_account_code
                then -balances.actual_amount
            when
                accounts.account_category = 'Expense'
                and excluded.gl_account_code is null
                then balances.actual_amount * rates.rate
        end), 2) as calculated_amount
    from {{ ref('fct_financial_balance') }} as balances
    inner join {{ ref('dim_cost_collector') }} as collectors
        on balances.cost_collector_key = collectors.cost_collector_key
    inner join {{ ref('dim_time_month') }} as months
        on balances.time_month_key = months.time_month_key
    inner join {{ ref('dim_gl_account') }} as accounts
        on balances.gl_account_key = accounts.gl_account_key
    -- A grant's own rate comes before its fund type's.
    cross join
        lateral (
            select listed.* from {{ ref('overhead_rates') }} as listed
            where
                listed.starts_on <= months.start_date
                and coalesce(listed.grant_code = collectors.grant_code, true)
                and coalesce(
                    listed.fund_type_code = collectors.fund_type_code, true
                )
            order by
                listed.grant_code asc nulls last,
                listed.fund_type_code asc nulls last,
                listed.starts_on desc
            limit 1
        ) as rates
    left join {{ ref('overhead_excluded_accounts') }} as excluded
        on accounts.gl_account_code = excluded.gl_account_code
    where
        collectors.grant_code is not null
        and {{ is_due('balances.cost_collector_key, balances.time_month_key') }}
    group by 1, 2, 3
)

select * from overhead
where calculated_amount <> 0
