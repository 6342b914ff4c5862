{{ config(enabled='banner' in var('systems')) }}

select
    'repeats_equal_summary_ledgers' as check_name,
    concat_ws(
        ' ',
        chart_code,
        year_code,
        fund_code,
        nullif(period, ''),
        account_code,
        bucket
    ) as record_key,
    difference
from {{ ref('banner_repeat_differences') }}
