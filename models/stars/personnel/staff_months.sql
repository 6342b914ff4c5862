{{
    config(
        enabled=has_subject('personnel'),
        unique_key='time_month_key',
        meta={'readers': 'everyone'},
    )
}}

-- A month is over once the source has an entry that was made after it.
with known as (
    select
        greatest(min(starts_on), {{ first_calendar_day() }}) as first_day,
        max(last_entered_on) as last_day
    from {{ ref('jobs') }}
),

months as (
    select
        generate_series(
            date_trunc('month', first_day::timestamp),
            last_day - interval '1 month',
            interval '1 month'
        )::date as month_start
    from known
)

select
    {{ month_key_of('month_start') }} as time_month_key,
    month_start,
    (month_start + interval '1 month -1 day')::date as month_end
from months
