with expense as (
    select
        ftvfund_grnt_code as code,
        make_date(1999 + fgbtrnd_fsyr_code::integer, 6, 1)
        + least(fgbtrnd_posting_period::integer, 12) * interval '1 month' as month,
        fgbtrnd_fsyr_code as year,
        fgbtrnd_field_code as field,
        fgbtrnd_trans_amt as amount
    from fimsmgr.fgbtrnd
    inner join fimsmgr.ftvfund
        on ftvfund_fund_code = fgbtrnd_fund_code and ftvfund_nchg_date = '2099-12-31'
    where fgbtrnd_ledger_ind = 'O' and left(fgbtrnd_acct_code, 1) in ('6', '7')
),

award as (
    select
        frbgrnt.*,
        this_month,
        frbgrnt_project_end_date::date as ends_on,
        (
            select coalesce(sum(amount), 0) from expense
            where code = frbgrnt_code and field = '03'
        ) as spent,
        (
            select coalesce(sum(amount), 0) from expense
            where code = frbgrnt_code and field in ('04', '05')
                and year = simulator.year_code(today)
        ) as committed,
        (
            select round(avg((
                select coalesce(sum(amount), 0) from expense
                where code = frbgrnt_code and field = '03'
                    and month = this_month - back * interval '1 month'
            )), 2)
            from generate_series(1, 6) as back
            where this_month - back * interval '1 month' >= frbgrnt_project_start_date
        ) as burn
    from fimsmgr.frbgrnt
    cross join simulator.state
    cross join date(date_trunc('month', today)) as this_month
),

balance as (
    select
        *,
        case when burn > 0 and ends_on >= this_month then this_month + least(
            36525, floor(greatest(0, available) * 30.4375 / burn)
        )::integer end as run_out_date
    from award
    cross join lateral (select frbgrnt_cum_funding_amt - spent - committed) as rest (available)
)

select
    frbgrnt_code as award_code,
    (
        select spriden_last_name from saturn.spriden
        where spriden_pidm = frbgrnt_agency_pidm and spriden_change_ind is null
    ) as sponsor_name,
    'U-' || frbgrnt_orgn_code_resp_office as department_code,
    this_month as as_of_month,
    frbgrnt_cum_funding_amt as funding,
    spent,
    committed,
    available,
    burn as monthly_burn_rate,
    run_out_date
from balance;
