select
    (
        select spriden_last_name || ', ' || spriden_first_name from saturn.spriden
        where spriden_pidm = frbgrnt_pi_pidm and spriden_change_ind is null and not exists (
            select from saturn.spbpers
            where spbpers_pidm = spriden_pidm and spbpers_confid_ind = 'Y'
        )
    ) as investigator_name,
    frbgrnt_code as award_code,
    concat_ws('-', 'U', ftvfund_fund_code, orgn) as cost_collector_code,
    budget,
    spent,
    committed,
    budget - spent - committed as available
from fimsmgr.frbgrnt
inner join fimsmgr.ftvfund
    on ftvfund_grnt_code = frbgrnt_code and ftvfund_nchg_date = '2099-12-31'
left join (select distinct fgbopal_fund_code, fgbopal_orgn_code from fimsmgr.fgbopal)
    as spender (fund, orgn) on fund = ftvfund_fund_code
cross join simulator.state
cross join lateral (
    select
        coalesce(sum(fgbopal_14_acctd_bud), 0) as budget,
        coalesce(sum(fgbopal_14_ytd_actv), 0) as spent,
        coalesce(sum(fgbopal_14_encumb + fgbopal_14_bud_rsrv), 0) as committed
    from fimsmgr.fgbopal
    where
        (fgbopal_fund_code, fgbopal_orgn_code) = (fund, orgn)
        and fgbopal_fsyr_code = simulator.year_code(today)
        and left(fgbopal_acct_code, 1) in ('6', '7')
) as this_year
where frbgrnt_project_end_date >= date_trunc('month', today::timestamp);
