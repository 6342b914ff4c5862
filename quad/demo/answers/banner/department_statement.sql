select
    'U-' || fgbopal_orgn_code as department_code,
    2000 + fgbopal_fsyr_code::integer as fiscal_year,
    'U-' || fgbopal_acct_code as gl_account_code,
    sum(fgbopal_14_acctd_bud) as budget,
    sum(fgbopal_14_ytd_actv) as spent,
    sum(fgbopal_14_encumb + fgbopal_14_bud_rsrv) as committed,
    sum(
        fgbopal_14_acctd_bud - fgbopal_14_ytd_actv
        - fgbopal_14_encumb - fgbopal_14_bud_rsrv
    ) as available
from fimsmgr.fgbopal
where
    left(fgbopal_acct_code, 1) in ('6', '7')
    -- The summary keeps a row of zeros for lines that have been deleted.
    and (fgbopal_fsyr_code, fgbopal_orgn_code, fgbopal_acct_code) in (
        select fgbtrnd_fsyr_code, fgbtrnd_orgn_code, fgbtrnd_acct_code
        from fimsmgr.fgbtrnd
    )
group by 1, 2, 3;
