{{ config(materialized='table') }}

select
    ftvfsyr_coas_code as chart_code,
    ftvfsyr_fsyr_code as year_code,
    extract(year from ftvfsyr_end_date)::integer as fiscal_year
from {{ source('banner', 'ftvfsyr') }}
