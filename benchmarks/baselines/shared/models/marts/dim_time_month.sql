{{ config(indexes=[{'columns': ['time_month_key'], 'unique': true}]) }}

select distinct
    years.fiscal_year * 100 + fiscal_period as time_month_key,
    years.fiscal_year,
    fiscal_period,
    (
        make_date(years.fiscal_year - 1, 6, 1)
        + interval '1 month' * least(greatest(fiscal_period, 1), 12)
    )::date as start_date
from {{ ref('stg_fiscal_years') }} as years
cross join generate_series(0, 16) as fiscal_period
