{{
    config(
        enabled=has_subject('finance'),
        unique_key=[
            'cost_collector_key',
            'time_month_key',
            'source_system',
            'gl_account_key',
        ],
        meta={'readers': 'finance'},
    )
}}

-- A grant can be moved from one of these to another, so none is spending.
with overhead as (
    select distinct
        source_system,
        overhead_account_code
    from {{ ref('overhead_rates') }}
),

spending as (
    select
        balances.source_system,
        balances.time_month_key,
        balances.cost_collector_key,
        rates.overhead_account_code,
        case
            when overhead.overhead_account_code is not null
                then -balances.actual_amount
            when excluded.gl_account_code is null
                then balances.actual_amount * rates.rate
        end as earned_less_posted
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
                listed.source_system = balances.source_system
                and listed.starts_on <= months.start_date
                and coalesce(listed.grant_code = collectors.grant_code, true)
                and (
                    listed.fund_type_code is null
                    or listed.fund_type_code = collectors.fund_type_code
                )
            order by
                listed.grant_code asc nulls last,
                listed.fund_type_code asc nulls last,
                listed.starts_on desc
            limit 1
        ) as rates
    left join overhead
        on
            balances.source_system = overhead.source_system
            and accounts.gl_account_code = overhead.overhead_account_code
    left join {{ ref('overhead_excluded_accounts') }} as excluded
        on
            balances.source_system = excluded.source_system
            and accounts.gl_account_code = excluded.gl_account_code
    where
        collectors.grant_code is not null
        and (
            accounts.account_category = 'Expense'
            or overhead.overhead_account_code is not null
        )
)

select
    spending.time_month_key,
    spending.cost_collector_key,
    coalesce(accounts.gl_account_key, 0) as gl_account_key,
    audits.audit_key,
    spending.source_system,
    round(sum(spending.earned_less_posted), 2) as calculated_amount
from spending
left join {{ ref('dim_gl_account') }} as accounts
    on
        spending.source_system = accounts.source_system
        and spending.overhead_account_code = accounts.gl_account_code
        and not accounts.is_withdrawn
left join {{ ref('dim_audit') }} as audits
    on
        spending.source_system = audits.source_system
        and audits.allocation_logic = {{ overhead_logic() }}
group by
    spending.time_month_key,
    spending.cost_collector_key,
    accounts.gl_account_key,
    audits.audit_key,
    spending.source_system
having round(sum(spending.earned_less_posted), 2) <> 0
