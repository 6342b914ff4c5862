{{ config(enabled='banner' in var('systems')) }}

with compared as not materialized (
    select
        fgbtrnd_fund_code as fund_code,
        fgbtrnd_fsyr_code as year_code,
        case
            when fgbtrnd_ledger_ind = 'G' then fgbtrnd_posting_period else ''
        end as period,
        fgbtrnd_acct_code as account_code,
        _tick
    from {{ source('banner', 'fgbtrnd') }}

    union all

    select
        fgbgenl_fund_code as fund_code,
        fgbgenl_fsyr_code as year_code,
        fgbgenl_period as period,
        fgbgenl_acct_code as account_code,
        _tick
    from {{ source('banner', 'fgbgenl') }}

    union all

    select
        fgbopal_fund_code as fund_code,
        fgbopal_fsyr_code as year_code,
        '' as period,
        fgbopal_acct_code as account_code,
        _tick
    from {{ source('banner', 'fgbopal') }}
)

select
    fund_code,
    year_code,
    period,
    _tick
from compared

union all

select
    compared.fund_code,
    compared.year_code,
    compared.period,
    accounts._tick
from {{ source('banner', 'ftvacct') }} as accounts
inner join compared on accounts.ftvacct_acct_code = compared.account_code

union all

-- The check goes by the year's code, so its dates make nothing stale.
select
    null as fund_code,
    null as year_code,
    null as period,
    _tick
from {{ source('banner', 'ftvfsyr') }}
where false
