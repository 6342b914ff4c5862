"""What must hold in any Banner ledger. Each rule is a query, after LINES, for what breaks it."""

DOCUMENT_KEY = "doc_seq_code doc_code submission_number item_num seq_num serial_num reversal_ind"
ON_DOCUMENT_KEY = " and ".join(f"fgbtrnd_{c} = fgbtrnh_{c}" for c in DOCUMENT_KEY.split())
BUCKETS = ["adopt_bud", "bud_adjt", "ytd_actv", "encumb", "bud_rsrv", "acctd_bud", "temp_bud"]
OPERATING_CELLS = ", ".join(
    f"('{period:02}', '{field:02}', fgbopal_{period:02}_{bucket})"
    for period in range(15)
    for field, bucket in enumerate(BUCKETS, start=1)
)

LINES = """
    with line as (
        select
            fgbtrnd_ledger_ind as ledger, fgbtrnd_field_code as field,
            fgbtrnd_fsyr_code as year, fgbtrnd_posting_period as period,
            fgbtrnd_fund_code as fund, fgbtrnd_orgn_code as orgn, fgbtrnd_acct_code as acct,
            fgbtrnd_prog_code as prog, fgbtrnd_actv_code as actv, fgbtrnd_locn_code as locn,
            fgbtrnd_trans_amt as amount, fgbtrnd_dr_cr_ind as indicator,
            fgbtrnd_encd_num as commitment, ftvatyp_internal_atyp_code as type,
            case
                when fgbtrnd_dr_cr_ind = 'C' then -fgbtrnd_trans_amt
                when fgbtrnd_ledger_ind = 'O' and ftvacct_normal_bal = 'C' then -fgbtrnd_trans_amt
                else fgbtrnd_trans_amt
            end as debit
        from fimsmgr.fgbtrnd
        left join fimsmgr.ftvacct
            on ftvacct_acct_code = fgbtrnd_acct_code and ftvacct_nchg_date = '2099-12-31'
        left join fimsmgr.ftvatyp on ftvatyp_atyp_code = ftvacct_atyp_code
    )
"""

# Each query lists what breaks the rule.
RULES = {
    "ledger G balances": """
        select fund, year, period from line where ledger = 'G'
        group by 1, 2, 3 having sum(debit) <> 0""",
    "actuals and the balance sheet balance": """
        select fund, year, period from line
        where (ledger, field) = ('O', '03') or (ledger = 'G' and type <> '30')
        group by 1, 2, 3 having sum(debit) <> 0""",
    "ledger G is positive and has no organisation": """
        select * from line where ledger = 'G' and not (
            amount > 0 and (field, indicator) in (('01', 'D'), ('02', 'C'))
            and orgn is null and prog is null and type in ('10', '20', '30', '40'))""",
    "ledger O is signed": """
        select * from line where ledger = 'O' and (
            indicator = case when amount > 0 then '+' else '-' end
            and type in ('50', '60', '70') and orgn is not null) is not true""",
    "the accounted budget repeats the budget": """
        select year, fund, orgn, acct from line where ledger = 'O' and field in ('01', '02', '06')
        group by 1, 2, 3, 4 having sum(case when field = '06' then -amount else amount end) <> 0""",
    "no commitment is relieved by more than it has in that year": """
        select year, commitment from line where ledger = 'O' and field in ('04', '05')
        group by 1, 2 having sum(amount) < 0""",
    "open commitments roll forward": """
        select commitment from line
        cross join lateral (values (year::int + 1, amount), (year::int, case
            when period = '00' then -amount end)) as roll (into_year, rolled)
        where ledger = 'O' and field in ('04', '05')
            and into_year <= (select max(year)::int from line)
        group by commitment, into_year having sum(rolled) <> 0""",
    "FGBOPAL is the running total of ledger O": f"""
        select year, fund, orgn, acct, through, field from (
            select year, fund, orgn, acct, prog, actv, locn, through, field, amount
            from line, lateral (
                select lpad(n::text, 2, '0') from generate_series(period::int, 14) as n
            ) as later (through)
            where ledger = 'O'
            union all
            select fgbopal_fsyr_code, fgbopal_fund_code, fgbopal_orgn_code, fgbopal_acct_code,
                fgbopal_prog_code, fgbopal_actv_code, fgbopal_locn_code, through, field, -amount
            from fimsmgr.fgbopal,
                lateral (values {OPERATING_CELLS}) as cell (through, field, amount)
            where amount <> 0
        ) as both_sides
        group by year, fund, orgn, acct, prog, actv, locn, through, field
        having sum(amount) <> 0""",
    "FGBGENL is the total of ledger G": """
        select year, fund, acct, period from (
            select year, fund, acct, period, field, amount from line where ledger = 'G'
            union all
            select fgbgenl_fsyr_code, fgbgenl_fund_code, fgbgenl_acct_code, fgbgenl_period,
                field, -amount
            from fimsmgr.fgbgenl, lateral (values
                ('01', fgbgenl_sum_periodic_dr), ('02', fgbgenl_sum_periodic_cr)
            ) as cell (field, amount)
        ) as both_sides
        group by year, fund, acct, period, field having sum(amount) <> 0""",
    "lines and headers match": f"""
        select fgbtrnd_doc_code, fgbtrnh_doc_code
        from fimsmgr.fgbtrnd full join fimsmgr.fgbtrnh on {ON_DOCUMENT_KEY}
        where abs(fgbtrnd_trans_amt) is distinct from fgbtrnh_trans_amt
            or (fgbtrnd_ledger_ind = 'O' and (fgbtrnd_orgn_code, fgbtrnd_acct_code)
                <> (fgbtrnh_orgn_code, fgbtrnh_acct_code))""",
    "codes are in the chart": """
        select * from line
        where fund not in (select ftvfund_fund_code from fimsmgr.ftvfund)
            or orgn not in (select ftvorgn_orgn_code from fimsmgr.ftvorgn)
            or prog not in (select ftvprog_prog_code from fimsmgr.ftvprog)
            or type is null""",
    "dates fall in periods that have opened": """
        select fgbtrnh_doc_code from fimsmgr.fgbtrnh
        left join fimsmgr.ftvfspd on ftvfspd_fsyr_code = fgbtrnh_fsyr_code
            and ftvfspd_fspd_code = greatest('01', least('12', fgbtrnh_posting_period))
        where (ftvfspd_prd_status_ind <> 'N'
            and fgbtrnh_trans_date between ftvfspd_prd_start_date and ftvfspd_prd_end_date
            and fgbtrnh_activity_date::date <= (select today from simulator.state)) is not true""",
    "an organisation's versions follow on": """
        select * from (
            select ftvorgn_orgn_code, ftvorgn_nchg_date, lead(ftvorgn_eff_date, 1, '2099-12-31')
                over (partition by ftvorgn_orgn_code order by ftvorgn_eff_date) as next_version
            from fimsmgr.ftvorgn
        ) as version where ftvorgn_nchg_date <> next_version""",
}
