{{
    config(
        enabled='banner' in var('systems'),
        materialized='versioned',
        unique_key=[
            'fund_code', 'year_code', 'period', 'chart_code', 'account_code', 'bucket',
        ],
    )
}}

-- Ledger G is compared by period. Ledger O is compared by year, as period ''.
-- Each has its own select, so that an index can find its slices.
with both_sides as (
    {% for is_general in [true, false] %}
        select
            fgbtrnd_coas_code as chart_code,
            fgbtrnd_fsyr_code as year_code,
            fgbtrnd_fund_code as fund_code,
            {{ 'fgbtrnd_posting_period' if is_general else "''::text" }}
                as period,
            fgbtrnd_acct_code as account_code,
            fgbtrnd_ledger_ind || '-' || fgbtrnd_field_code as bucket,
            fgbtrnd_trans_amt as amount
        from {{ ref('base_banner__postings') }}
        where
            is_repeat
            {% if is_general %}
                and fgbtrnd_ledger_ind = 'G'
            {% else %}
                and fgbtrnd_ledger_ind = 'O'
                and fgbtrnd_field_code in ('06', '07')
            {% endif %}

        union all
    {% endfor %}

    select
        summary.fgbgenl_coas_code as chart_code,
        summary.fgbgenl_fsyr_code as year_code,
        summary.fgbgenl_fund_code as fund_code,
        summary.fgbgenl_period as period,
        summary.fgbgenl_acct_code as account_code,
        cell.bucket,
        -cell.amount as amount
    from {{ source('banner', 'fgbgenl') }} as summary
    left join {{ ref('base_banner__accounts') }} as accounts
        on
            summary.fgbgenl_coas_code = accounts.chart_code
            and summary.fgbgenl_acct_code = accounts.account_code
            and accounts.is_newest
    cross join
        lateral (
            values
            ('G-01', summary.fgbgenl_sum_periodic_dr),
            ('G-02', summary.fgbgenl_sum_periodic_cr)
        ) as cell (bucket, amount)
    where
        not summary._deleted
        and accounts.internal_type_code is not distinct from '30'

    union all

    select
        summary.fgbopal_coas_code as chart_code,
        summary.fgbopal_fsyr_code as year_code,
        summary.fgbopal_fund_code as fund_code,
        '' as period,
        summary.fgbopal_acct_code as account_code,
        cell.bucket,
        -cell.amount as amount
    from {{ source('banner', 'fgbopal') }} as summary
    cross join
        lateral (
            values
            ('O-06', summary.fgbopal_14_acctd_bud),
            ('O-07', summary.fgbopal_14_temp_bud)
        ) as cell (bucket, amount)
    where not summary._deleted
)

select
    chart_code,
    year_code,
    fund_code,
    period,
    account_code,
    bucket,
    sum(amount) as difference
from both_sides
group by 1, 2, 3, 4, 5, 6
having sum(amount) <> 0
