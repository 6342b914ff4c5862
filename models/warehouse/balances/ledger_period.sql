{{ config(enabled=has_subject('finance'), meta={'access': 'open'}) }}

with spans as (
    select
        source_system,
        min(time_month_key) as first_key,
        max(time_month_key) as last_key,
        max(time_month_key) filter (
            where has_actuals and time_month_key % 100 between 1 and 12
        ) as latest_month_key
    from {{ ref('posted_periods') }}
    where time_month_key > 0
    group by source_system
)

select
    spans.source_system,
    months.time_month_key,
    months.fiscal_year,
    months.fiscal_period,
    months.period_name,
    months.start_date,
    months.end_date,
    first_months.start_date as ledger_start_date,
    coalesce(months.time_month_key = spans.latest_month_key, false)
        as is_latest_month,
    coalesce(months.time_month_key <= spans.latest_month_key, false)
        as has_begun
from spans
inner join {{ ref('time_month') }} as first_months
    on spans.first_key = first_months.time_month_key
inner join {{ ref('time_month') }} as months
    on months.time_month_key between spans.first_key and spans.last_key
left join {{ ref('posted_periods') }} as posted
    on
        spans.source_system = posted.source_system
        and months.time_month_key = posted.time_month_key
where months.period_type = 'Month' or posted.time_month_key is not null
