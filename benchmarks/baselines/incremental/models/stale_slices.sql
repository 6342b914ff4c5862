{% set last_night = source('last_night', 'fct_financial_detail') %}

-- Where tonight's lines go, and where they were.
with slices as (
    select
        cost_collector_key,
        time_month_key,
        gl_account_key
    from {{ ref('changed_lines') }}

    {% if not flags.FULL_REFRESH %}
        union

        select
            cost_collector_key,
            time_month_key,
            gl_account_key
        from {{ last_night }}
        where {{ is_due('line_id', 'changed_lines') }}
    {% endif %}
)

select
    slices.*,
    slices.time_month_key / 100 as fiscal_year,
    collectors.cost_collector_code,
    collectors.fund_code,
    accounts.gl_account_code
from slices
left join {{ ref('dim_cost_collector') }} as collectors
    on slices.cost_collector_key = collectors.cost_collector_key
left join {{ ref('dim_gl_account') }} as accounts
    on slices.gl_account_key = accounts.gl_account_key
