{{ config(unique_key='date_key', meta={'readers': 'everyone'}) }}

with days as (
    select {{ first_calendar_day() }} + days_on as day
    from
        generate_series(
            0, {{ last_calendar_day() }} - {{ first_calendar_day() }}
        ) as days_on
)

select
    {{ date_key_of('day') }} as date_key,
    day,
    to_char(day, 'FMDay') as weekday_name,
    date_part('year', day)::integer as calendar_year,
    date_part('month', day)::integer as calendar_month,
    {{ fiscal_year_of('day') }} as fiscal_year,
    {{ month_key_of('day') }} as time_month_key
from days

union all

values
(0, null::date, 'Unknown', null::integer, null::integer, null::integer, 0),
(-1, null, 'Not applicable', null, null, null, -1)
