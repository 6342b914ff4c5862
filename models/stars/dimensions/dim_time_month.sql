{{ config(unique_key='time_month_key', meta={'readers': 'everyone'}) }}

-- A fiscal year is named for the calendar year in which it ends.
with used as (
    select distinct fiscal_year_code::integer as fiscal_year
    from {{ codes_in_use('fiscal_year') }}
    where fiscal_year_code is not null
    {% if is_authority() %}
        -- A year needs no one's decision, so members get those they ask for.
        union
        select {{ fiscal_year_of('asked.first_day') }} as fiscal_year
        from {{ source('control', 'requested_codes') }} as requests
        cross join
            control.date_or_null(requests.code || '-01') as asked (first_day)
        where
            requests.dimension = 'time_month'
            and asked.first_day
            between {{ first_calendar_day() }} and {{ last_calendar_day() }}
    {% endif %}
),

years as (
    select
        fiscal_year,
        make_date(
            fiscal_year - {{ 0 if var('fiscal_year_start_month') == 1 else 1 }},
            {{ var('fiscal_year_start_month') }},
            1
        ) as year_start
    from used
),

-- Opening and closing periods take the dates of the first and last months.
periods as (
    select
        years.fiscal_year,
        years.year_start,
        fiscal_period,
        least(greatest(fiscal_period, 1), 12) as fiscal_month,
        years.year_start
        + interval '1 month' * (least(greatest(fiscal_period, 1), 12) - 1)
            as month_start
    from years
    cross join generate_series(0, 16) as fiscal_period
)

select
    fiscal_year * 100 + fiscal_period as time_month_key,
    fiscal_year,
    fiscal_period,
    (fiscal_month + 2) / 3 as fiscal_quarter,
    case
        when fiscal_period = 0 then 'Opening'
        when fiscal_period > 12 then 'Closing'
        else 'Month'
    end as period_type,
    'FY' || fiscal_year || ' ' || to_char(fiscal_period, 'fm00') || case
        when fiscal_period = 0 then ' Opening'
        when fiscal_period > 12 then ' Closing'
        else to_char(month_start, ' Mon YYYY')
    end as period_name,
    month_start::date as start_date,
    (month_start + interval '1 month -1 day')::date as end_date,
    (year_start + interval '1 year -1 day')::date as fiscal_year_end_date
from periods

union all

select
    fixed.time_month_key,
    null as fiscal_year,
    null as fiscal_period,
    null as fiscal_quarter,
    fixed.label as period_type,
    fixed.label as period_name,
    null as start_date,
    null as end_date,
    null as fiscal_year_end_date
from (
    values (0, 'Unknown'), (-1, 'Not applicable')
) as fixed (time_month_key, label)
