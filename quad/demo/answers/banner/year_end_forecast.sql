-- FGBOPAL's columns are already year to date.
with summary as (
    select
        fgbopal_orgn_code as orgn,
        2000 + fgbopal_fsyr_code::integer as year,
        period,
        sum((cells ->> to_char(period, '"fgbopal_"fm00"_acctd_bud"'))::numeric) as budget,
        sum((cells ->> to_char(period, '"fgbopal_"fm00"_ytd_actv"'))::numeric) as to_date,
        sum(fgbopal_14_ytd_actv) as total
    from fimsmgr.fgbopal
    cross join to_jsonb(fgbopal) as cells
    cross join generate_series(1, 12) as period
    where left(fgbopal_acct_code, 1) in ('6', '7')
    group by 1, 2, 3
)

select
    'U-' || orgn as department_code,
    year as fiscal_year,
    period as fiscal_period,
    make_date(year - 1, 6, 1) + period * interval '1 month' = date_trunc('month', today::timestamp)
        as is_latest_month,
    coalesce(this.budget, 0) as budget,
    coalesce(this.to_date, 0) as spent_to_date,
    last.to_date as last_year_to_date,
    last.total as last_year_total,
    coalesce(
        coalesce(this.to_date, 0) + last.total - last.to_date,
        round(this.to_date * 12 / period, 2)
    ) as forecast
from summary as this
full join (select orgn, year + 1 as year, period, to_date, total from summary) as last
    using (orgn, year, period)
cross join simulator.state
where make_date(year - 1, 6, 1) + period * interval '1 month' <= today;
