{% set buckets = {
    'actual': ['ytd_actv'],
    'budget': ['adopt_bud', 'bud_adjt'],
    'commitment': ['encumb', 'bud_rsrv'],
} %}
{% set slice = 'cost_collector_code, gl_account_code, fiscal_year' %}

with operating as (
    select
        summary.*,
        years.fiscal_year,
        summary.fgbopal_coas_code || '-' || summary.fgbopal_fund_code
        || '-' || summary.fgbopal_orgn_code as cost_collector_code,
        accounts.gl_account_code,
        accounts.debit_sign
    from {{ source('banner', 'fgbopal') }} as summary
    inner join {{ ref('stg_fiscal_years') }} as years
        on
            summary.fgbopal_coas_code = years.chart_code
            and summary.fgbopal_fsyr_code = years.year_code
    inner join {{ ref('stg_accounts') }} as accounts
        on
            summary.fgbopal_coas_code = accounts.chart_code
            and summary.fgbopal_acct_code = accounts.account_code
),

general as (
    select
        years.fiscal_year,
        summary.fgbgenl_period::integer as fiscal_period,
        summary.fgbgenl_coas_code || '-' || summary.fgbgenl_fund_code
            as cost_collector_code,
        accounts.gl_account_code,
        summary.fgbgenl_sum_periodic_dr - summary.fgbgenl_sum_periodic_cr
            as actual
    from {{ source('banner', 'fgbgenl') }} as summary
    inner join {{ ref('stg_fiscal_years') }} as years
        on
            summary.fgbgenl_coas_code = years.chart_code
            and summary.fgbgenl_fsyr_code = years.year_code
    inner join {{ ref('stg_accounts') }} as accounts
        on
            summary.fgbgenl_coas_code = accounts.chart_code
            and summary.fgbgenl_acct_code = accounts.account_code
    where accounts.account_category <> 'Control'
),

star as (
    select
        balances.*,
        collectors.cost_collector_code,
        accounts.gl_account_code,
        months.fiscal_year
    from {{ ref('fct_financial_balance') }} as balances
    inner join {{ ref('dim_cost_collector') }} as collectors
        on balances.cost_collector_key = collectors.cost_collector_key
    inner join {{ ref('dim_gl_account') }} as accounts
        on balances.gl_account_key = accounts.gl_account_key
    inner join {{ ref('dim_time_month') }} as months
        on balances.time_month_key = months.time_month_key
),

due_operating as (
    select * from operating
    where {{ is_due(slice) }}
    -- Keeps the filter ahead of the unpivot.
    offset 0
),

both_sides as (
    -- FGBOPAL is cumulative, so a period's movement is its figure less the last.
    select
        due_operating.cost_collector_code,
        due_operating.gl_account_code,
        due_operating.fiscal_year * 100 + cell.place - 1 as time_month_key,
        cell.actual * due_operating.debit_sign as actual,
        cell.budget * due_operating.debit_sign as budget,
        cell.commitment * due_operating.debit_sign as commitment
    from due_operating
    cross join
        unnest(
            {% for columns in buckets.values() %}
                array[
                    {% for period in range(15) %}
                        {% for column in columns %}
                            + fgbopal_{{ '%02d' % period }}_{{ column }}
                            {% if period %}
                                - fgbopal_{{ '%02d' % (period - 1) }}_{{ column }}
                            {% endif %}
                        {% endfor %}
                        {{ ',' if not loop.last }}
                    {% endfor %}
                ]{{ ',' if not loop.last }}
            {% endfor %}
        ) with ordinality as cell (actual, budget, commitment, place)
    where cell.actual <> 0 or cell.budget <> 0 or cell.commitment <> 0

    union all

    select
        cost_collector_code,
        gl_account_code,
        fiscal_year * 100 + fiscal_period as time_month_key,
        actual,
        0 as budget,
        0 as commitment
    from general
    where {{ is_due(slice) }}

    union all

    select
        cost_collector_code,
        gl_account_code,
        time_month_key,
        -actual_amount - opening_actual_amount as actual,
        -budget_amount as budget,
        -commitment_amount - opening_commitment_amount as commitment
    from star
    where {{ is_due(slice) }}
)

select
    cost_collector_code,
    gl_account_code,
    time_month_key
from both_sides
group by cost_collector_code, gl_account_code, time_month_key
having sum(actual) <> 0 or sum(budget) <> 0 or sum(commitment) <> 0
