{{ config(meta={'access': 'open'}) }}

select
    date_key,
    day,
    weekday_name,
    calendar_year,
    calendar_month,
    fiscal_year,
    time_month_key
from {{ ref('dim_date') }}
