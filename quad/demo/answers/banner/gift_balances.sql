-- From the other side of the books: fund balance, plus income, less spending.
with movement as (
    select
        fgbgenl_fund_code as fund,
        fgbgenl_fsyr_code as year,
        case
            when fgbgenl_acct_code = '4110' then fgbgenl_sum_periodic_cr - fgbgenl_sum_periodic_dr
            else 0
        end as opening,
        0 as income,
        0 as spent
    from fimsmgr.fgbgenl
    union all
    select
        fgbopal_fund_code,
        fgbopal_fsyr_code,
        0,
        fgbopal_14_ytd_actv * (left(fgbopal_acct_code, 1) = '5')::integer,
        fgbopal_14_ytd_actv * (left(fgbopal_acct_code, 1) > '5')::integer
    from fimsmgr.fgbopal
)

select
    'Restricted gift' as restriction,
    'U-' || fund as fund_code,
    2000 + year::integer as fiscal_year,
    sum(opening) as opening_balance,
    sum(income) as income,
    sum(spent) as spent,
    sum(opening + income - spent) as closing_balance
from movement
where fund in (select fund from simulator.collector where profile = 'gift')
group by fund, year;
