{{ config(enabled='banner' in var('systems')) }}

with summaries as not materialized (
    select
        fgbopal_coas_code as chart_code,
        fgbopal_fsyr_code as year_code,
        fgbopal_acct_code as account_code,
        fgbopal_coas_code || '-' || fgbopal_fund_code
        || coalesce('-' || fgbopal_orgn_code, '') as cost_collector_code,
        _tick
    from {{ source('banner', 'fgbopal') }}

    union all

    select
        fgbgenl_coas_code as chart_code,
        fgbgenl_fsyr_code as year_code,
        fgbgenl_acct_code as account_code,
        fgbgenl_coas_code || '-' || fgbgenl_fund_code as cost_collector_code,
        _tick
    from {{ source('banner', 'fgbgenl') }}
)

select
    cost_collector_code,
    chart_code || '-' || account_code as gl_account_code,
    _tick
from summaries

union all

select
    summaries.cost_collector_code,
    summaries.chart_code || '-' || summaries.account_code as gl_account_code,
    accounts._tick
from {{ source('banner', 'ftvacct') }} as accounts
inner join summaries
    on
        accounts.ftvacct_coas_code = summaries.chart_code
        and accounts.ftvacct_acct_code = summaries.account_code

union all

select
    summaries.cost_collector_code,
    summaries.chart_code || '-' || summaries.account_code as gl_account_code,
    years._tick
from {{ source('banner', 'ftvfsyr') }} as years
inner join summaries
    on
        years.ftvfsyr_coas_code = summaries.chart_code
        and years.ftvfsyr_fsyr_code = summaries.year_code
