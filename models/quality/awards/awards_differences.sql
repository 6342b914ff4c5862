{{ config(enabled=has_subject('awards')) }}

with lines as (
    {{
        lines_that_differ(
            ref('awards'), ref('fct_award_funding'), in_fact='original_amount'
        )
    }}
),

times_counted as (
    select
        collectors.current_cost_collector_key,
        count(*) filter (where bridge.has_spending) as times
    from {{ ref('award_bridge') }} as bridge
    inner join {{ ref('dim_cost_collector') }} as collectors
        on bridge.cost_collector_key = collectors.cost_collector_key
    where bridge.cost_collector_key > 0
    group by collectors.current_cost_collector_key
),

-- The chart of accounts says by itself which collectors are a grant's.
miscounted as (
    select
        collectors.source_system,
        collectors.cost_collector_code,
        collectors.cost_collector_key,
        coalesce(times_counted.times, 0) - 1 as excess
    from {{ ref('dim_cost_collector') }} as collectors
    left join times_counted
        on
            collectors.current_cost_collector_key
            = times_counted.current_cost_collector_key
    where
        times_counted.times <> 1
        or (
            times_counted.times is null
            and collectors.grant_code is not null
            and collectors.department_code is not null
            and collectors.source_system
            = any({{ text_array(systems_of('awards')) }})
        )
)

select
    source_system,
    record_key,
    difference,
    can_be_accepted
from lines

union all

select
    source_system,
    'parts of award ' || line_id as record_key,
    amount - direct_amount - overhead_amount as difference,
    true as can_be_accepted
from {{ ref('awards') }}
where amount <> direct_amount + overhead_amount

union all

select
    miscounted.source_system,
    'spending of ' || miscounted.cost_collector_code as record_key,
    sum(miscounted.excess * balances.actual_amount) as difference,
    true as can_be_accepted
from miscounted
inner join {{ ref('fct_financial_balance') }} as balances
    on miscounted.cost_collector_key = balances.cost_collector_key
inner join {{ ref('dim_gl_account') }} as accounts
    on balances.gl_account_key = accounts.gl_account_key
where accounts.account_category = 'Expense'
group by miscounted.source_system, miscounted.cost_collector_code
having sum(balances.actual_amount) <> 0
