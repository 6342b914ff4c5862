"""What readers, listeners and the person on call learn of a night."""

import json

from receivers import certificate, mail_server, settings, web_server

READER, NO_GRANT = "demo_physics_admin", "demo_former_staff"
STAR = """
    {{{{ config(unique_key='id', meta={{'readers': 'finance', 'masks': [
        {{'unless_granted': 'payroll', 'hide': ['wage']}}]}}) }}}}
    select id, 'banner' as source_system, cost_collector_key, time_month_key, date_key, amount,
        note, wage
    from (values {})
        as visits (id, cost_collector_key, time_month_key, date_key, amount, note, wage)
"""
VIEW = "{{ config(meta={'access': 'secured'}) }} select id, amount from {{ ref('fct_visit') }}"
COUNTS = """select rows_added, rows_changed, rows_removed, back_dated_rows, restated_periods
    from warehouse.news where table_name = 'visit' and edition = %s"""


def heard(listener):
    listener.execute("select")
    notices = [json.loads(notice.payload) for notice in listener.connection.notifies]
    listener.connection.notifies.clear()
    return [(notice["event"], notice["edition"]) for notice in notices]


def test_a_column_with_no_definition_fails_the_build_which_says_where_to_write_it(site):
    site.write(
        "models/warehouse/reports/mine.sql", "select line_count from {{ ref('financial_balance') }}"
    )
    site.edit("models/warehouse/program.sql", "program_key,", "program_key, 1 as extra,")
    site.edit("models/warehouse/_dimensions.yml", "each fiscal period.", "each O'Period; 100%.")
    with site.connect(NO_GRANT) as listener:
        # Its open transaction would keep any lock that readers mind waiting.
        listener.execute("listen quad")
        listener.execute("begin; select from time_month, dictionary_table, news")
        output = site.build("-s", "mine", "program", fails=True)
        listener.execute("commit")
        assert heard(listener) == [("build_failed", 1)]
    assert "no definition for line_count. Write it in models/warehouse/reports/mine.yml" in output
    assert "no definition for extra. Write it in models/warehouse/_dimensions.yml" in output
    assert site.rows("select from information_schema.columns where column_name = 'extra'") == []
    comment = "select obj_description('warehouse.time_month'::regclass)"
    assert site.value(comment).startswith("One row for each fiscal period.\n")

    (site.folder / "models/warehouse/reports/mine.sql").unlink()
    site.edit("models/warehouse/program.sql", " 1 as extra,", "")
    with site.connect(NO_GRANT) as reader:
        reader.execute("begin; select from time_month, dictionary_table, news")
        site.build()
    assert site.value(comment).startswith("One row for each O'Period; 100%.\n")


def test_a_run_is_announced_and_its_news_outlives_rollback_and_pruning(site, tmp_path):
    root, tls = certificate(tmp_path, "ours")
    last_load = "select last_loaded_at from warehouse.dictionary_table where table_name = 'program'"
    first_load = site.value(last_load)
    versions = "select count(*) - count(distinct cost_collector_code) from warehouse.cost_collector"
    versions_before = site.value(versions)
    site.quad("demo", "advance")
    (site.folder / ".quad/demo_roles/authorizations.csv").write_text('username\n"unclosed')
    with site.connect(READER) as listener, web_server(tls) as (url, posts):
        listener.execute("listen quad")
        site.environment = settings("webhook", url=url, sslrootcert=root)
        site.quad("run", fails=True)
        [post] = posts
        assert (post["failed_loads"], post["is_published"], post["edition"]) == (["roles"], True, 2)
        assert "Not loaded: roles.\nThe grants from roles lapse in 3 days" in post["text"]
        assert "\nIt published edition 2." in post["text"]
        assert heard(listener) == [("published", 2), ("run_failed", 2)]
        assert site.value(last_load) > first_load

        new = "select new_versions from news where edition = 2 and table_name = 'cost_collector'"
        assert site.value(new, user=NO_GRANT) == site.value(versions) - versions_before > 0
        counts = "select edition, table_name, rows_added from warehouse.news order by 1, 2"
        told = site.rows(counts, user=READER)
        site.rows("select control.roll_back(null)")
        assert heard(listener) == [("rolled_back", 1)]
    assert site.value(last_load) == first_load
    site.rows("select control.prune(0)")
    assert site.rows(counts, user=READER) == told
    assert site.rows(
        """select distinct edition, status, is_published, rolled_back_to, rolled_back_at is null
        from news order by 1""",
        user=READER,
    ) == [(1, "readable", True, None, True), (2, "pruned", False, 1, False)]


def test_a_star_of_ones_own_gets_news_of_each_kind_of_change(site):
    def build(day, rows, *options):
        site.environment = {"QUAD_CLOCK": f"2090-{day} 02:00+00"}
        site.write("models/stars/fct_visit.sql", STAR.format(", ".join(map(str, rows))))
        site.build(*options)

    ours = site.value("select min(cost_collector_key) from financial_detail", user=READER)
    theirs = site.value(
        "select max(cost_collector_key) from financial_detail", user="demo_history_admin"
    )
    site.write("models/warehouse/visit.sql", VIEW)
    site.define("visit", "id", "amount")
    # Period 209009 is March 2090.
    first = [(id, ours, 209000 + id, 20890701, 10, "a", 1) for id in range(1, 8)]
    build("03-10", first)
    second = [
        first[0],
        (2, ours, 209002, 20890701, 11, "a", 1),  # restated
        (3, ours, 209003, 20890701, 10, "b", 1),  # only reworded
        (4, ours, 209004, 20890701, 10, "a", 2),  # only masked
        (5, theirs, 209005, 20890701, 10, "a", 1),  # moved, and 6 is removed
        first[6],
        (8, ours, 209009, 20900310, 10, "a", 1),  # on time
        (9, ours, 209009, 20900309, 10, "a", 1),  # back-dated within the open period
        (10, theirs, 209008, 20900201, 10, "a", 1),
    ]
    # A draft that no reader saw is no news.
    build("03-11", [(1, ours, 209001, 20890701, 99, "a", 1)], "-s", "fct_visit")
    build("03-12", second)
    expected = {
        "quad": [(3, 4, 1, 2, "209002, 209005, 209006, 209008")],
        "demo_controller": [(3, 3, 1, 2, "209002, 209005, 209006, 209008")],
        READER: [(2, 2, 2, 1, "209002, 209005, 209006")],
        "demo_history_admin": [(2, 0, 0, 1, "209005, 209008")],
        NO_GRANT: [],
    }
    assert {user: site.rows(COUNTS, 3, user=user) for user in expected} == expected

    site.quad("edition", "rollback")
    site.quad("edition", "resume")
    build("03-13", second)
    assert site.rows(COUNTS, 4) == expected["quad"]
    assert site.rows("select distinct previous_edition from warehouse.news where edition = 4") == [
        (2,)
    ]
    site.edit(".quad/demo_roles/authorizations.csv", f"{READER},finance", f"{READER},student")
    site.quad("load", "roles")
    assert site.rows(COUNTS, 3, user=READER) == []


def test_success_a_failed_build_and_a_project_that_cannot_start_are_mailed(site, tmp_path):
    root, tls = certificate(tmp_path, "ours")
    with site.connect(READER) as listener, mail_server(tls) as (url, mails):
        listener.execute("listen quad")
        site.environment = settings("mail", url=url, sslrootcert=root)
        site.quad("run")
        assert mails[-1][1] == "Quad (project): edition 1 is published"
        assert heard(listener) == [("unchanged", 1), ("run_succeeded", 1)]

        model = "{{ config(unique_key='a') }} select 'Synthetic salary'::integer as a"
        site.write("models/stars/broken.sql", model)
        assert "Synthetic salary" in site.quad("run", fails=True)
        assert "Failed in the build: broken." in mails[-1][2]
        assert "Readers still see edition 1." in mails[-1][2]
        assert "Synthetic salary" not in str(mails)
        assert heard(listener) == [("build_failed", 1), ("run_failed", 1)]

        site.write("dbt_project.yml", "[")
        site.quad("run", fails=True)
        assert "stopped by an error: QuadError" in mails[-1][2]
        assert heard(listener) == [("run_failed", 1)]
