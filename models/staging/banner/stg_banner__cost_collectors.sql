{{ config(enabled='banner' in var('systems')) }}

with funds as (
    select * from {{ source('banner', 'ftvfund') }}
    where not _deleted
),

fund_types as (
    select distinct on (ftvftyp_coas_code, ftvftyp_ftyp_code) *
    from {{ source('banner', 'ftvftyp') }}
    where not _deleted
    order by
        ftvftyp_coas_code asc, ftvftyp_ftyp_code asc, ftvftyp_eff_date desc
),

-- Banner keeps no list of pairs: a pair exists once something is posted to it.
collectors as (
    select distinct
        fgbopal_coas_code as chart_code,
        fgbopal_fund_code as fund_code,
        fgbopal_orgn_code as organisation_code
    from {{ source('banner', 'fgbopal') }}
    where not _deleted

    union

    select
        ftvfund_coas_code as chart_code,
        ftvfund_fund_code as fund_code,
        null as organisation_code
    from funds
)

select
    collectors.chart_code || '-' || collectors.fund_code
    || coalesce('-' || collectors.organisation_code, '') as cost_collector_code,
    coalesce(funds.ftvfund_eff_date, {{ beginning_of_time() }})
        as effective_from,
    funds.ftvfund_title
    || coalesce(' (' || collectors.organisation_code || ')', '')
        as cost_collector_name,
    collectors.chart_code || '-' || collectors.organisation_code
        as department_code,
    collectors.chart_code || '-' || collectors.fund_code as fund_code,
    funds.ftvfund_title as fund_name,
    funds.ftvfund_ftyp_code as fund_type_code,
    fund_types.ftvftyp_title as fund_type,
    funds.ftvfund_grnt_code as grant_code,
    funds.ftvfund_status_ind = 'A' as is_active
from collectors
left join funds
    on
        collectors.chart_code = funds.ftvfund_coas_code
        and collectors.fund_code = funds.ftvfund_fund_code
left join fund_types
    on
        funds.ftvfund_coas_code = fund_types.ftvftyp_coas_code
        and funds.ftvfund_ftyp_code = fund_types.ftvftyp_ftyp_code
