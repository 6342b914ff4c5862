"""Views, masks and policies are published with the rows."""

import csv
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from probing import probe
from psycopg2 import errors
from published import OF_EDITIONS, read_with_set, schema_of, seen_by

pytestmark = pytest.mark.also_on_18

READER, OTHER, NO_GRANT = "demo_physics_admin", "demo_controller", "demo_former_staff"
VIEW = "models/warehouse/financial_detail.sql"
YAML = "models/warehouse/_finance.yml"
SIZE = "select sum(abs(actual_amount)) from {}.financial_detail"
TIMES_100 = ("lines.actual_amount,", "100 * lines.actual_amount as actual_amount,")
NOTES = """
    {{ config(unique_key='cost_collector_key', meta=META) }}
    select cost_collector_key, source_system, COLUMNS from {{ ref('dim_cost_collector') }}
"""


def add_column(site):
    site.edit(VIEW, "    lines.line_id,\n", "    lines.line_id,\n    1 as extra,\n")
    definition = "      - {name: extra, description: Something more.}\n"
    site.edit(YAML, "    columns:\n", f"    columns:\n{definition}")


def test_a_test_of_a_view_sees_the_draft_and_a_named_edition_keeps_its_figures(site, tmp_path):
    assert "edition_june_s_close" in site.quad("edition", "name", 1, "June's close")
    schema, size = schema_of(site, "June's close"), site.value(SIZE.format("warehouse"))
    seen = seen_by(site, [READER, OTHER, NO_GRANT])
    site.rows("create view mine as select actual_amount from financial_detail", user=READER)
    mine = "select sum(abs(actual_amount)) from mine"
    own_size = site.value(mine, user=READER)

    site.edit(VIEW, *TIMES_100)
    site.write(
        "tests/dbt/is_not_too_large.sql",
        "select 1 as fault from {{ ref('financial_detail') }} "
        f"having sum(abs(actual_amount)) = {100 * size}",
    )
    for column, test in [("line_id", "not_null"), ("document_type", "unique")]:
        site.edit(YAML, f"{{name: {column},", f"{{name: {column}, data_tests: [{test}],")
    output = site.quad("run", fails=True)
    assert "Failure in test is_not_too_large" in output
    assert "Failure in test unique_financial_detail_document_type" in output
    assert "PASS not_null_financial_detail_line_id" in output
    assert seen_by(site, [READER, OTHER, NO_GRANT]) == seen

    (site.folder / "tests/dbt/is_not_too_large.sql").unlink()
    site.edit(YAML, "[unique]", "[]")
    # A new column, and other words for the same thing.
    site.edit("models/warehouse/program.sql", "program_key,", "program_key + 0 as program_key,")
    site.edit("models/warehouse/time_month.sql", "fiscal_year,", "fiscal_year, 1 as extra,")
    months = "models/warehouse/_dimensions.yml"
    before, name, after = (site.folder / months).read_text().partition("  - name: time_month\n")
    extra = "    columns:\n      - {name: extra, description: More.}\n"
    site.write(months, before + name + after.replace("    columns:\n", extra, 1))
    assert "readers see edition 2" in site.build()
    assert site.value(SIZE.format("warehouse")) == 100 * size
    assert site.value(mine, user=READER) == 100 * own_size

    kept = {key: value for key, value in seen.items() if key[1] not in OF_EDITIONS}
    assert seen_by(site, [READER, OTHER, NO_GRANT], schema, but=OF_EDITIONS) == kept
    found = read_with_set(site, "June's close", kept)
    differing = {key[1] for key, digest in found.items() if digest != kept[key][2]}
    # The dictionary is of the views that are being read, which are today's.
    dictionary = {"dictionary_table", "dictionary_column"}
    assert differing - dictionary == {"financial_detail", "ledger_transactions"}
    assert f"Read {schema}.financial_detail" in str(found[READER, "financial_detail"])
    with pytest.raises(errors.InvalidParameterValue, match=schema):
        site.rows(f"set quad.edition = 1; {mine}", user=READER)

    named = ("--edition", "June's close", "--as", READER)
    for table in ("financial_detail", 'WAREHOUSE."financial_detail"'):
        query = f"select sum(abs(actual_amount)), 'warehouse.program' as text from {table}"
        assert site.quad("sql", query, *named).split()[1] == f"{own_size},warehouse.program"
    site.quad("extract", "financial_detail", "--to", tmp_path / "copy", *named)
    [file] = (tmp_path / "copy").glob("*/*.csv")
    amounts = [row["actual_amount"] for row in csv.DictReader(file.open(encoding="utf-8-sig"))]
    assert sum(abs(float(each)) for each in amounts if each) == pytest.approx(float(own_size))
    report = site.quad("report", "ledger_transactions", *named)

    site.quad("edition", "rollback")
    assert seen_by(site, [READER, OTHER, NO_GRANT], but=OF_EDITIONS) == kept
    assert site.quad("report", "ledger_transactions", "--as", READER) == report
    assert "quad edition resume" in site.quad("run", fails=True)
    assert site.edition == 1
    assert "will publish" in site.quad("edition", "resume")
    assert "not on hold" in site.quad("edition", "resume")

    feed = ".quad/demo_roles/authorizations.csv"
    site.edit(feed, f"{READER},finance", f"{READER},student")
    site.quad("load", "roles")
    assert site.value(SIZE.format(schema), user=READER) is None


def test_no_edition_is_ever_read_behind_less_than_its_own_guards_or_todays(site):
    def publish(columns, access, **meta):
        star = NOTES.replace("META", str(meta)).replace("COLUMNS", columns)
        site.write("models/stars/notes.sql", star)
        site.write(
            "models/warehouse/note.sql",
            f"{{{{ config(meta={{'access': '{access}'}}) }}}} select * from {{{{ ref('notes') }}}}",
        )
        site.build()

    def counts(schema, reader, columns="count(remark), count(secret)"):
        return site.rows(f"select count(*), {columns} from {schema}.note", user=reader)[0]

    def hiding(column):
        return [{"unless_granted": "payroll", "hide": [column]}]

    clock = "select now() as moment, current_timestamp(0) as second, current_date as day"
    site.write("models/warehouse/clock.sql", "{{ config(meta={'access': 'open'}) }}" + clock)
    site.define("clock", "moment", "second", "day")
    site.define("note", "cost_collector_key", "source_system", "remark", "secret")
    columns = "'r' as remark, 's' || cost_collector_key as secret"
    publish(columns, "secured", readers="finance", masks=hiding("secret"))
    site.quad("edition", "name", 2, "secured")
    then = site.rows("table edition_secured.clock", user=READER)
    every, own = counts("warehouse", "quad")[0], counts("warehouse", READER)[0]
    assert every > own > 0
    assert counts("edition_secured", READER) == (own, own, 0)

    # The secret is dropped, and so the rest is opened to all, behind a new mask.
    publish("'r' as remark", "secured", readers="everyone", masks=hiding("remark"))
    assert counts("warehouse", NO_GRANT, "count(remark)") == (every, 0)
    assert site.rows("table edition_secured.clock") == then < site.rows("table warehouse.clock")
    assert site.rows("set quad.edition = 2; table clock", user=READER) == then
    assert counts("edition_secured", READER) == (own, 0, 0)
    assert counts("edition_secured", NO_GRANT) == (0, 0, 0)
    with site.connect(READER) as cursor:
        cursor.execute("set search_path = edition_secured")
        probe(cursor, [("note", "cost_collector_key"), ("note", "secret")])

    site.quad("edition", "rollback")
    assert counts("warehouse", READER) == (own, 0, 0)
    assert counts("warehouse", NO_GRANT) == (0, 0, 0)
    assert site.rows("table control.access_faults") == []
    site.quad("edition", "rollback")
    assert site.value("select to_regclass('warehouse.note')") is None
    assert counts("edition_secured", READER) == (own, 0, 0)


def test_a_long_query_makes_no_reader_queue_and_a_readers_view_outlives_a_rollback(site):
    site.edit(VIEW, *TIMES_100)
    add_column(site)
    size = site.value(SIZE.format("warehouse"))
    is_waiting = "select exists (select from pg_stat_activity where wait_event = 'PgSleep')"

    def start_and_wait():
        build = site.start("dbt", "build", "--exclude-resource-type=unit_test")
        while not site.value(is_waiting):
            assert build.poll() is None, build.communicate()[0]
            time.sleep(0.1)
        return build

    with site.connect(READER) as slow, site.connect(OTHER) as quick, ThreadPoolExecutor() as pool:
        slow.execute("begin; select count(*) from financial_detail")
        killed = start_and_wait()
        killed.kill()
        killed.communicate()
        # The killed build's session has let go, or this would wait for the long query.
        site.rows("set lock_timeout = '20s'; select control.become_writer('next')")

        build = start_and_wait()
        output = pool.submit(build.communicate)
        quick.execute("set lock_timeout = 1")
        for _ in range(30):
            quick.execute(SIZE.format("warehouse"))
            assert quick.fetchone() == (size,)
            time.sleep(0.1)
        slow.execute("commit")
        assert "readers see edition 2" in output.result()[0]

    site.rows("create view mine as select distinct extra from financial_detail", user=READER)
    assert site.rows("table mine", user=READER) == [(1,)]
    site.quad("edition", "rollback")
    assert site.value(SIZE.format("warehouse")) == size
    assert site.rows("table mine", user=READER) == [(None,)]
