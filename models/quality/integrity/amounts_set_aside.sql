{{ config(enabled=has_subject('finance'), materialized='view') }}

with movements as (
    select
        source_system,
        given_fiscal_year as fiscal_year,
        given_fiscal_period as fiscal_period,
        given_cost_collector_code as cost_collector_code,
        given_gl_account_code as gl_account_code,
        given_measure as measure,
        given_amount as amount
    from {{ ref('ledger_line_exceptions') }}

    union all

    select
        source_system,
        fiscal_year,
        fiscal_period,
        cost_collector_code,
        gl_account_code,
        measure,
        -amount as amount
    from {{ ref('ledger_line_exceptions') }}
    where not is_held
)

select
    source_system,
    {{ time_month_key_of('fiscal_year', 'fiscal_period') }} as time_month_key,
    coalesce(cost_collector_code, 'Unknown') as cost_collector_code,
    coalesce(gl_account_code, 'Unknown') as gl_account_code,
    measure,
    sum(amount) as amount
from movements
group by 1, 2, 3, 4, 5
