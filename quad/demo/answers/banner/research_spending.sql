select
    2000 + fgbopal_fsyr_code::integer as fiscal_year,
    spriden_last_name as sponsor_name,
    case ftvfund_ftyp_code when '21' then 'Federal Grants' else 'Private Grants' end as fund_type,
    'U-' || fgbopal_orgn_code as department_code,
    sum(fgbopal_14_grant_actv * (fgbopal_acct_code <> '7910')::integer) as direct_spending,
    sum(fgbopal_14_grant_actv * (fgbopal_acct_code = '7910')::integer) as overhead_recovered,
    sum(fgbopal_14_grant_actv) as total_spending
from fimsmgr.fgbopal
inner join fimsmgr.ftvfund
    on ftvfund_fund_code = fgbopal_fund_code and ftvfund_nchg_date = '2099-12-31'
inner join fimsmgr.frbgrnt on frbgrnt_code = ftvfund_grnt_code
inner join saturn.spriden on spriden_pidm = frbgrnt_agency_pidm and spriden_change_ind is null
where left(fgbopal_acct_code, 1) in ('6', '7')
group by 1, 2, 3, 4
having bool_or(fgbopal_14_grant_actv <> 0);
