"""Every audit value and severity, on the demo's bad records, and what people then do about them."""

import csv
import statistics
from collections import defaultdict
from decimal import Decimal

AUDITED = """
    select {} from warehouse.financial_detail
    join warehouse.audit using (audit_key, source_system)
    join warehouse.gl_account using (gl_account_key, source_system)
    join warehouse.cost_collector using (cost_collector_key, source_system)
    join warehouse.time_month using (time_month_key)
    where {}
"""
OPEN_EVENTS = """
    select table_name, rule, severity, count(*) from control.error_events
    where resolved_at is null group by 1, 2, 3
"""
OVERRIDES = "seeds/site/overrides.csv"


def audited(site, columns, condition="true"):
    return set(site.rows(AUDITED.format(columns, condition)))


def test_clean_rows_are_normal_and_bounds_follow_their_peers(site):
    texts = "value_status, altered_status, allocation_logic, source_system"
    assert audited(site, texts) == {("Normal", "Not altered", "None", "banner")}
    assert site.rows(OPEN_EVENTS) == []

    columns = "line_id, gl_account_code, fiscal_year, actual_amount::float, out_of_bounds_status"
    lines = audited(site, columns, "balance_type_code ~ 'O-03|G' and fiscal_period > 0")
    peers = defaultdict(list)
    for _, account, year, amount, _ in lines:
        peers[account, year].append(amount)
        peers[account, year + 1].append(amount)
    norms = {
        group: (statistics.fmean(amounts), statistics.stdev(amounts))
        for group, amounts in peers.items()
        if len(amounts) >= 30
    }
    for _, account, year, amount, status in lines:
        expected = "Not assessed"
        if (account, year) in norms:
            mean, deviation = norms[account, year]
            beyond = [n for n in (2, 3, 4) if abs(amount - mean) > n * deviation]
            expected = f"Beyond {max(beyond)} " if beyond else "Within 2 "
        assert status.startswith(expected)
    assert len({status for *_, status in lines}) == 5


def test_bad_records_earn_their_statuses_until_they_are_corrected(site):
    site.quad("demo", "spoil")
    site.quad("run")
    assert audited(site, "document_number, value_status", "value_status <> 'Normal'") == {
        ("XNULL", "Unknown"),
        ("XNAN", "Corrupted"),
        ("XHALF", "Not yet available"),
        ("XDATE", "Impossible"),
    }
    assert audited(site, "1", "document_number = 'XHUGE'") == set()
    assert audited(
        site, "out_of_bounds_status", "document_number = 'XLARGE' and gl_account_code = 'U-7110'"
    ) == {("Beyond 4 standard deviations",)}
    earned = """case
        when description = 'Reworded after the fact' then 'Corrected at source'
        when gl_account_code = 'U-7310' then 'Restated'
        when balance_type_code ~ '^G' and document_type <> 'HGRS' and line_id in (
            select line_id from stars.fct_financial_detail where description = 'Payroll'
        ) then 'Restated'
        when department_path ~ 'Sci.*History' then 'Re-keyed'
        else 'Not altered' end"""
    statuses = audited(site, f"altered_status, {earned}")
    assert statuses == {
        (each, each) for each in ("Corrected at source", "Restated", "Re-keyed", "Not altered")
    }
    assert site.rows(
        "select account_group, prior_account_group from warehouse.gl_account"
        " where prior_account_group <> 'Not applicable'"
    ) == [("Benefits", "Travel")]
    assert set(site.rows(OPEN_EVENTS)) == {
        ("fgbtrnd", "amount_is_possible", "hold", 2),
        ("fgbtrnd", "amount_is_given", "tag", 1),
        ("fgbtrnd", "amount_is_readable", "tag", 1),
        ("fgbtrnd", "amount_has_arrived", "tag", 1),
        ("fgbtrnd", "date_is_possible", "tag", 2),
    }
    held = "select difference, status from warehouse.reconciliation"
    assert site.rows(held, user="demo_physics_admin") == [
        (Decimal("-7110210100110.00"), "Held back or overridden")
    ]
    assert site.rows(held, user="demo_history_admin") == []
    assert_reports_agree_with_the_lines(site)

    [(line,)] = audited(site, "line_id", "document_number = 'XNAN'")
    site.quad("errors")
    [file] = (site.folder / "errors").iterdir()
    listed = {row["record_key"]: row for row in csv.DictReader(file.read_text().splitlines())}
    assert file.name == "controllers-office.errors.csv"
    assert listed[line]["advice"] == "The amount is no number. Enter it again."
    site.quad("errors", "--to", "elsewhere")
    assert (site.folder / "elsewhere" / file.name).read_text() == file.read_text()

    [(large,)] = audited(site, "line_id", "document_number = 'XLARGE' and actual_amount > 0")
    with (site.folder / OVERRIDES).open("a") as overrides:
        overrides.write(
            f"ledger_lines,banner,{line},amount,NaN,0.00,Feed wrote rubbish,demo_steward\n"
            f'ledger_lines,banner,{large},amount,250000,2500,"It\'s, ""two"" zeros",demo_steward\n'
        )
    site.edit(OVERRIDES, ",2500,", ',"2,500",')
    assert "overrides.csv, amount of" in site.dbt("build", "-s", "overrides+1", fails=True)
    site.edit(OVERRIDES, ',"2,500",', ",2500,")
    site.quad("demo", "spoil", "--stop")
    output = site.quad("run", fails=True)
    assert "Fault in year_is_known: banner fgbtrnd" in output
    assert site.edition == 2

    site.erp("delete from fimsmgr.fgbtrnd where fgbtrnd_doc_code in ('XYEAR', 'XNULL')")
    site.quad("run")
    overridden = ("line_id, actual_amount, value_status", "altered_status = 'Overridden'")
    assert audited(site, *overridden) == {(line, 0, "Normal"), (large, 2500, "Normal")}
    resolved = "select rule from control.error_events where resolved_at >= first_seen"
    assert set(site.rows(resolved)) == {
        ("model_can_be_built",),
        ("year_is_known",),
        ("no_record_stops_the_run",),
        ("amount_is_given",),
        ("amount_is_readable",),
    }

    site.erp("update fimsmgr.fgbtrnd set fgbtrnd_trans_amt = 0 where fgbtrnd_doc_code = 'XNAN'")
    site.erp(
        "update fimsmgr.fgbtrnh set fgbtrnh_trans_desc = 'Mended' where fgbtrnh_doc_code = 'XNAN'"
    )
    site.quad("run")
    assert audited(site, *overridden) == {(large, 2500, "Normal")}
    assert {("ledger_lines", "override_applies", "tag", 1)} < set(site.rows(OPEN_EVENTS))
    site.assert_equals_whole_comparison()


def assert_reports_agree_with_the_lines(site):
    expenses = "fiscal_year = 2026 and account_category = 'Expense'"
    for attribute in ("value_status", "altered_status", "out_of_bounds_status"):
        lines = AUDITED.format(f"{attribute}, sum(actual_amount)", expenses) + " group by 1"
        report = f"""select audit_value, nullif(actual_amount, 0) from warehouse.audit_totals
                     where audit_attribute = '{attribute}' and {expenses}"""
        assert set(site.rows(lines)) <= set(site.rows(report))
    [(count,)] = audited(site, "count(*)", expenses)
    assert site.rows(
        f"select percent_corrupted, percent_from_banner from warehouse.audit_percentages"
        f" where {expenses}"
    ) == [(round(Decimal(100) / count, 2), 100)]


def test_overhead_is_what_grants_earned_less_what_was_posted(site):
    site.erp("""
        update fimsmgr.fgbopal set fgbopal_acct_code = '7910' where fgbopal_acct_code = '7310';
        update fimsmgr.fgbtrnd set fgbtrnd_acct_code = '7910' where fgbtrnd_acct_code = '7310'
    """)
    [(old_logic,)] = site.rows(
        "select distinct allocation_logic from warehouse.unposted_overhead"
        " natural join warehouse.audit"
    )
    with (site.folder / "seeds/site/overhead_rates.csv").open("a") as rates:
        # That grant's postings to U-7910 stay overhead, though its account is now another.
        rates.write("banner,G00000001,,2025-01-01,0.10,U-7420\n")
    site.quad("run")

    expected = defaultdict(Decimal)
    for grant, fund_type, unit, year, period, account, amount in site.erp("""
        select ftvfund_grnt_code, ftvfund_ftyp_code, fgbtrnd_fund_code || '-' || fgbtrnd_orgn_code,
            2000 + fgbtrnd_fsyr_code::integer, fgbtrnd_posting_period::integer,
            fgbtrnd_acct_code, fgbtrnd_trans_amt
        from fimsmgr.fgbtrnd join fimsmgr.ftvfund on ftvfund_fund_code = fgbtrnd_fund_code
        where ftvfund_grnt_code is not null and fgbtrnd_acct_code >= '6'
            and (fgbtrnd_ledger_ind, fgbtrnd_field_code) = ('O', '03')
    """):
        rate = "0.15" if fund_type == "22" else "0.55" if year >= 2026 else "0.52"
        if grant == "G00000001" and (year, period) >= (2025, 7):
            rate = "0.10"
        share = {"7910": -1, "7410": 0, "7420": 0}.get(account, Decimal(rate))
        expected[f"U-{unit}", year * 100 + period] += amount * share
    calculated = site.rows("""
        select cost_collector_code, time_month_key, sum(calculated_amount), min(allocation_logic)
        from warehouse.unposted_overhead join warehouse.cost_collector using (cost_collector_key)
        join warehouse.audit using (audit_key) where line_type = 'Calculated' group by 1, 2
    """)
    assert len(calculated) == sum(map(bool, expected.values())) > 50
    for collector, month, amount, logic in calculated:
        assert abs(amount - expected[collector, month]) <= Decimal("0.01")
        assert logic.startswith("Overhead ") and logic != old_logic


SCREENS = """record_key: program_code
        screens:
          - {name: listed, column: program_code, one_of: [U-0110, U-0120], severity: tag, advice: A}
          - {name: shaped, column: program_code, matches: 'U-01.0', severity: hold, advice: B}
          - {name: single, unique: [effective_from], severity: tag, advice: C}
          - name: is_a_department
            column: program_code
            found_in: departments.department_code
            severity: tag
            advice: D"""


def test_each_kind_of_screen(site):
    site.edit("models/conform/_chart_of_accounts.yml", "record_key: program_code", SCREENS)
    assert "is_a_department on programs needs found_in" in site.build(fails=True)
    assert ("programs", "model_can_be_built", "stop", 1) in site.rows(OPEN_EVENTS)

    site.edit("models/conform/programs.sql", "{{", "-- depends_on: {{ ref('departments') }}\n{{")
    twin = """- {name: twin, unique: [document_number, program_code], severity: tag, advice: E}
          - name: amount_is_readable"""
    site.edit("models/conform/_ledger.yml", "- name: amount_is_readable", twin)
    site.build()
    [(programs, odd)] = site.erp(
        "select count(*), count(*) filter (where ftvprog_prog_code !~ '^01.0$')"
        " from fimsmgr.ftvprog"
    )
    twins = site.value(
        "select count(*) - count(distinct (document_number, program_code))"
        " from conform.ledger_lines where program_code is not null"
    )
    assert odd > 0 < twins
    assert set(site.rows(OPEN_EVENTS)) == {
        ("ftvprog", "listed", "tag", programs - 2),
        ("ftvprog", "shaped", "hold", odd),
        ("ftvprog", "single", "tag", programs - 1),
        ("ftvprog", "is_a_department", "tag", programs),
        ("fgbtrnd", "twin", "tag", twins),
    }
    assert site.value("select count(*) from conform.programs") == programs - odd

    screen = "config: {meta: {screens: [{name: a, rule: rate < 9, severity: stop, advice: F}]}}"
    site.edit("models/conform/_rates.yml", "columns:", f"{screen}\n    columns:")
    assert "nothing would apply" in site.dbt("run", "-s", "screen_faults", fails=True)
