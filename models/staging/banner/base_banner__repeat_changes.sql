{{ config(enabled='banner' in var('systems')) }}

select
    fgbtrnd_fsyr_code as year_code,
    fgbtrnd_fund_code as fund_code,
    case when fgbtrnd_ledger_ind = 'G' then fgbtrnd_posting_period else '' end
        as period,
    _tick
from {{ source('banner', 'fgbtrnd') }}

union all

select
    fgbgenl_fsyr_code as year_code,
    fgbgenl_fund_code as fund_code,
    fgbgenl_period as period,
    _tick
from {{ source('banner', 'fgbgenl') }}

union all

select
    fgbopal_fsyr_code as year_code,
    fgbopal_fund_code as fund_code,
    '' as period,
    _tick
from {{ source('banner', 'fgbopal') }}
