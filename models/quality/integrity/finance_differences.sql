{{ config(enabled=has_subject('finance'), materialized='view') }}

with collectors as (
    select * from {{ ref('dim_cost_collector') }}
    where is_current
),

set_aside_by_fund as (
    select
        set_aside.source_system,
        collectors.fund_code,
        set_aside.time_month_key,
        sum(set_aside.amount) as amount
    from {{ ref('amounts_set_aside') }} as set_aside
    inner join collectors
        on
            set_aside.source_system = collectors.source_system
            and set_aside.cost_collector_code = collectors.cost_collector_code
    where set_aside.measure in ('actual', 'opening_actual')
    group by 1, 2, 3
)

select
    'star_equals_raw' as check_name,
    source_system,
    concat_ws(' ', 'document', document_number, 'line', line_id) as record_key,
    null as cost_collector_code,
    difference,
    null::numeric as amount_set_aside,
    false as can_be_accepted
from {{ ref('line_differences') }}

union all

select
    'balances_equal_detail' as check_name,
    source_system,
    concat_ws(
        ' ',
        time_month_key,
        'cost_collector_key',
        cost_collector_key,
        'gl_account_key',
        gl_account_key
    ) as record_key,
    null as cost_collector_code,
    difference,
    null as amount_set_aside,
    false as can_be_accepted
from {{ ref('balance_differences') }}

union all

select
    'star_equals_summary_ledgers' as check_name,
    cells.source_system,
    concat_ws(
        ' ',
        cells.time_month_key,
        cells.cost_collector_code,
        cells.gl_account_code,
        cells.measure
    ) as record_key,
    cells.cost_collector_code,
    cells.warehouse_amount - cells.source_amount as difference,
    set_aside.amount as amount_set_aside,
    true as can_be_accepted
from {{ ref('ledger_differences') }} as cells
left join {{ ref('amounts_set_aside') }} as set_aside
    on
        cells.source_system = set_aside.source_system
        and cells.time_month_key = set_aside.time_month_key
        and cells.cost_collector_code = set_aside.cost_collector_code
        and cells.gl_account_code = set_aside.gl_account_code
        and cells.measure = set_aside.measure

union all

select
    'funds_balance' as check_name,
    funds.source_system,
    concat_ws(' ', funds.time_month_key, funds.fund_code) as record_key,
    -- A fund spans collectors, so no one collector's reader may see this.
    null as cost_collector_code,
    funds.difference,
    set_aside_by_fund.amount as amount_set_aside,
    true as can_be_accepted
from {{ ref('unbalanced_funds') }} as funds
left join set_aside_by_fund
    on
        funds.source_system = set_aside_by_fund.source_system
        and funds.time_month_key = set_aside_by_fund.time_month_key
        and funds.fund_code = set_aside_by_fund.fund_code
