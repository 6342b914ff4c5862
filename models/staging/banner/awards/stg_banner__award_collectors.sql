{{ config(enabled=supplies('banner', 'awards')) }}

-- A fund has a row for each change, and belongs to the last grant it names.
with funds as (
    select distinct on (ftvfund_coas_code, ftvfund_fund_code)
        ftvfund_coas_code as chart_code,
        ftvfund_fund_code as fund_code,
        ftvfund_grnt_code as award_code
    from {{ source('banner', 'ftvfund') }}
    where not _deleted and ftvfund_grnt_code is not null
    order by
        ftvfund_coas_code asc, ftvfund_fund_code asc, ftvfund_eff_date desc
)

-- Until an organisation posts to the fund, the collector is the fund alone.
select distinct
    funds.award_code,
    funds.chart_code || '-' || funds.fund_code
    || coalesce('-' || summary.fgbopal_orgn_code, '') as cost_collector_code
from funds
left join {{ source('banner', 'fgbopal') }} as summary
    on
        funds.chart_code = summary.fgbopal_coas_code
        and funds.fund_code = summary.fgbopal_fund_code
        and not summary._deleted
