{{ config(unique_key='time_month_key', meta={'readers': 'everyone'}) }}

select published.*
from {{ ref('conformed_rows') }} as released
cross join
    jsonb_to_record(released.attributes) as published (
        time_month_key integer,
        fiscal_year integer,
        fiscal_period integer,
        fiscal_quarter integer,
        period_type text,
        period_name text,
        start_date date,
        end_date date
    )
where released.dimension = 'time_month'
