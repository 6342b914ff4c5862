"""Dimensions keep what was true, and facts roll up as they were and as they are."""

import re

from quad.demo import HISTORY_DEPARTMENT, PHYSICS_DEPARTMENT, SCIENCE_SCHOOL

BY_SCHOOL = """
    select school_code, count(*), sum(actual_amount)
    from warehouse.financial_detail as detail
    join warehouse.cost_collector as collector on collector.cost_collector_key = detail.{key}
    where department_code = %s and transaction_date <= %s
    group by 1 order by 1
"""
AS_IT_WAS = BY_SCHOOL.format(key="cost_collector_key")
AS_IT_IS = BY_SCHOOL.format(key="current_cost_collector_key")
KEYS = "select * from keys.dim_cost_collector"
FACT_KEYS = "select line_id, cost_collector_key, as_of_date from stars.fct_financial_detail"


def move(site, department, parent, effective):
    """Adds an effective-dated FTVORGN row, as Banner does."""
    site.erp(
        """
        create temp table version as select * from fimsmgr.ftvorgn
        where ftvorgn_orgn_code = %s order by ftvorgn_eff_date desc limit 1;
        update version set ftvorgn_orgn_code_pred = %s, ftvorgn_eff_date = %s,
            ftvorgn_surrogate_id = (select max(ftvorgn_surrogate_id) + 1 from fimsmgr.ftvorgn);
        insert into fimsmgr.ftvorgn select * from version
        """,
        department[2:],
        parent[2:],
        effective,
    )


def test_after_a_move_the_same_facts_roll_up_as_they_were_and_as_they_are(site):
    day = site.quad("demo", "advance", "--changes", 0)
    department, old, new = re.search(r"(U-\d+) moved from school (U-\d+) to (U-\d+)", day).groups()
    [(school, lines, total)] = site.rows(AS_IT_IS, department, "2026-03-16")
    assert school == old
    keys, facts = set(site.rows(KEYS)), set(site.rows(FACT_KEYS))

    site.quad("run")
    assert site.rows(AS_IT_WAS, department, "2026-03-16") == [(old, lines, total)]
    assert site.rows(AS_IT_IS, department, "2026-03-16") == [(new, lines, total)]
    assert keys < set(site.rows(KEYS))
    assert facts <= set(site.rows(FACT_KEYS))


def test_a_back_dated_move_rekeys_its_span_and_withdrawing_it_restores_the_keys(site):
    original = set(site.rows(FACT_KEYS))
    under_history = site.rows(
        "select distinct line_id from warehouse.financial_detail"
        " join warehouse.department_rollup using (cost_collector_key)"
        " where department_code = %s and transaction_date >= '2025-02-10'",
        HISTORY_DEPARTMENT,
    )
    move(site, HISTORY_DEPARTMENT, SCIENCE_SCHOOL, "2025-02-10 14:30")
    output = site.quad("run")

    rekeyed = {(line,) for line, _, _ in original - set(site.rows(FACT_KEYS))}
    assert rekeyed == set(under_history)
    assert re.search(rf"fct_financial_detail \.+ \[compared {len(rekeyed)} slices", output)
    site.assert_equals_whole_comparison()

    keys = set(site.rows(KEYS))
    site.erp("delete from fimsmgr.ftvorgn where ftvorgn_eff_date = '2025-02-10 14:30'")
    site.quad("run")
    assert set(site.rows(FACT_KEYS)) == original
    assert set(site.rows(KEYS)) == keys
    assert site.rows("""
        select count(*) > 0, bool_or(old.is_current), bool_and(today.is_current)
        from warehouse.cost_collector as old
        join warehouse.cost_collector as today
            on today.cost_collector_key = old.current_cost_collector_key
        where old.is_withdrawn
    """) == [(True, False, True)]


def test_a_future_move_changes_nothing_today(site):
    before = site.rows(AS_IT_IS, HISTORY_DEPARTMENT, "2999-01-01")
    seen_by_dean = site.front_room(user="demo_science_dean")["financial_detail"]
    move(site, HISTORY_DEPARTMENT, SCIENCE_SCHOOL, "2090-07-01")
    site.quad("run")
    assert site.rows(AS_IT_IS, HISTORY_DEPARTMENT, "2999-01-01") == before
    assert site.front_room(user="demo_science_dean")["financial_detail"] == seen_by_dean
    assert site.value(
        "select count(*) from warehouse.cost_collector where valid_from = '2090-07-01'"
    )


def test_a_line_that_comes_before_its_program_gets_a_member_that_is_completed_later(site):
    member = """
        select program_key, program_name, is_inferred from warehouse.financial_detail
        join warehouse.program using (program_key) where program_code = 'U-NEW'
    """
    site.erp("""
        update fimsmgr.fgbtrnd set fgbtrnd_prog_code = 'NEW' where fgbtrnd_surrogate_id = (
            select min(fgbtrnd_surrogate_id) from fimsmgr.fgbtrnd
            where fgbtrnd_ledger_ind = 'O' and fgbtrnd_field_code = '03'
        )
    """)
    site.quad("run")
    [(key, name, is_inferred)] = site.rows(member)
    assert (key > 0, name, is_inferred) == (True, "Unknown", True)
    unknown = "select record_key from quality.unmapped_codes"
    assert site.rows(unknown) == [("U-NEW",)]

    site.erp("""
        create temp table new as select * from fimsmgr.ftvprog limit 1;
        update new set ftvprog_prog_code = 'NEW', ftvprog_title = 'Outreach',
            ftvprog_surrogate_id = 999999;
        insert into fimsmgr.ftvprog select * from new
    """)
    output = site.quad("run")
    assert site.rows(member) == [(key, "Outreach", False)]
    assert site.rows(unknown) == []
    assert re.search(r"fct_financial_detail \.+ \[unchanged", output)


def test_a_loop_in_the_tree_is_not_published(site):
    move(site, SCIENCE_SCHOOL, PHYSICS_DEPARTMENT, "2026-01-01")
    assert "department_tree_has_no_loop" in site.quad("run", fails=True)
    assert site.edition == 1


def test_a_snapshot_refuses_a_repeated_or_null_key(site):
    before = site.row_versions()
    path = "models/staging/banner/stg_banner__programs.sql"
    site.edit(path, "ftvprog_coas_code || '-' || ftvprog_prog_code", "ftvprog_coas_code")
    assert "program_history repeats its key" in site.build("-s", "+program_history", fails=True)
    site.edit(path, "ftvprog_eff_date as", "null::timestamp as")
    assert "has a null in its key" in site.build("-s", "+program_history", fails=True)
    assert site.row_versions() == before


def test_a_filter_that_loses_most_members_closes_none_until_confirmed(site):
    before = site.row_versions()
    site.edit("models/staging/banner/stg_banner__programs.sql", "not _deleted", "false")
    assert "would record 8 of banner's 8" in site.build("-s", "+program_history", fails=True)
    assert site.row_versions() == before
    site.dbt("snapshot", "-s", "program_history", "--vars", "confirm_deletes: true")
    assert site.row_versions() != before


def test_an_earlier_warehouses_history_holds_for_the_days_that_it_covers(site):
    def import_rows(rows, fails=False):
        header = "Source System;Department Code;Valid From;Valid To;Department Name"
        site.write("old.csv", f"\ufeff{header};Parent Department Code\r\n{rows}")
        return site.quad("history", "import", "department_history", "old.csv", fails=fails)

    names = """
        select min(transaction_date), max(transaction_date), min(department_name), min(school_code)
        from warehouse.financial_detail join warehouse.cost_collector using (cost_collector_key)
        where department_code = %s group by department_path order by 1
    """
    [(_, _, name, school)] = site.rows(names, HISTORY_DEPARTMENT)
    keys = set(site.rows(KEYS))
    annals = f"banner;{HISTORY_DEPARTMENT};1990-01-01;2023-12-31;Annals;{SCIENCE_SCHOOL}\r\n"
    chronicles = f"banner;{HISTORY_DEPARTMENT};2024-01-01;2024-06-30;Chronicles;{school}\r\n"
    assert "has two rows for 1990-01-01" in import_rows(annals * 2, fails=True)
    import_rows(annals.replace("Annals", "A first try"))
    assert "Imported 2 rows" in import_rows(annals + chronicles)
    site.quad("run")

    first, second, third = site.rows(names, HISTORY_DEPARTMENT)
    assert [first[2:], second[2:], third[2:]] == [
        ("Annals", SCIENCE_SCHOOL),
        ("Chronicles", school),
        (name, school),
    ]
    assert first[1].year < second[0].year and str(second[1]) <= "2024-06-30" < str(third[0])
    assert keys < set(site.rows(KEYS))
