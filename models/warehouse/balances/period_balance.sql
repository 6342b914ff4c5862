{{ config(enabled=has_subject('finance'), meta={'access': 'secured'}) }}

-- noqa: disable=ST05,RF03
-- Each collector's year is worked out by itself, so that a filter on either
-- decides which balances are read.
select
    years.source_system,
    collectors.current_cost_collector_key,
    collectors.cost_collector_code,
    collectors.department_code,
    years.fiscal_year,
    totals.fiscal_period,
    totals.time_month_key,
    totals.gl_account_key,
    totals.month_amount,
    totals.year_to_date_amount,
    totals.since_inception_amount,
    totals.budget,
    totals.committed,
    totals.budget - totals.year_to_date_amount - totals.committed as available,
    totals.unspent_brought_forward
from {{ ref('cost_collector') }} as collectors
cross join (
    select
        source_system,
        fiscal_year,
        array_agg(time_month_key) as period_keys
    from {{ ref('ledger_period') }}
    group by 1, 2
) as years
cross join
    lateral (
        with cells as (
            select
                gl_account_key,
                -- Earlier years are one cell, before the year's first period.
                greatest(time_month_key, years.fiscal_year * 100 - 1)
                    as cell_key,
                sum(since_inception_part) as since_inception,
                sum(actual_amount) filter (where is_this_year) as actual,
                sum(budget_amount) filter (where is_this_year) as budget,
                sum(commitment_amount) filter (where is_this_year) as committed,
                sum(unspent_amount) filter (where is_this_year) as unspent
            from
                {{
                    collector_ledger(
                        'collectors.cost_collector_key',
                        'years.source_system',
                        'years.fiscal_year',
                    )
                }} as ledger
            group by 1, 2
        ),

        grid as (
            select
                accounts.gl_account_key,
                unnest(years.period_keys || (years.fiscal_year * 100 - 1))
                    as cell_key
            from (select distinct gl_account_key from cells) as accounts
        )

        select
            grid.gl_account_key,
            grid.cell_key as time_month_key,
            grid.cell_key - years.fiscal_year * 100 as fiscal_period,
            coalesce(cells.actual, 0) as month_amount,
            coalesce(sum(cells.actual) over so_far, 0) as year_to_date_amount,
            coalesce(sum(cells.since_inception) over so_far, 0)
                as since_inception_amount,
            coalesce(sum(cells.budget) over so_far, 0) as budget,
            coalesce(sum(cells.committed) over so_far, 0) as committed,
            coalesce(sum(cells.unspent) over so_far, 0)
                as unspent_brought_forward
        from grid
        left join cells
            on
                grid.gl_account_key = cells.gl_account_key
                and grid.cell_key = cells.cell_key
        window so_far as (
            partition by grid.gl_account_key order by grid.cell_key
        )
    ) as totals
where
    collectors.cost_collector_key = collectors.current_cost_collector_key
    and collectors.source_system in (years.source_system, 'none')
    and totals.fiscal_period >= 0
