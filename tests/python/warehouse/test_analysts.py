"""An analyst's target: what it builds, what `quad diff` says, and what PostgreSQL refuses it."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from decimal import Decimal

import psycopg2
import pytest
import yaml
from harness import Site

ALICE = "dev_alice"
DETAIL = "models/warehouse/financial_detail.sql"
FACT = "models/stars/finance/fct_financial_detail.sql"
PROGRAM = "models/warehouse/program.sql"
PROGRAM_NAME = "{% docs program_name %}"
TOTAL = "select sum(abs(actual_amount)) from warehouse.financial_detail"


def git(folder, *arguments):
    identity = ["-c", "user.name=Alice", "-c", "user.email=alice@example.edu"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def analyst(site):
    site.quad("users", "analyst", "add", "alice")


@pytest.fixture
def clone(site, analyst, tmp_path):
    """Alice's copy of the project, whose only target is her own."""
    clone = Site(tmp_path / "clone", site.host, site.database)
    private = shutil.ignore_patterns(".quad", ".dlt", "archive", "target", "logs")
    shutil.copytree(site.folder, clone.folder, ignore=private)
    target = yaml.safe_load((site.folder / "profiles.yml").read_text())["quad"]["outputs"]["test"]
    outputs = {"dev": target | {"user": ALICE, "schema": ALICE}}
    clone.write("profiles.yml", yaml.safe_dump({"quad": {"target": "dev", "outputs": outputs}}))
    git(clone.folder, "init", "--initial-branch=main")
    git(clone.folder, "add", ".")
    git(clone.folder, "commit", "--message=Production")
    return clone


@contextmanager
def declaration(clone, name):
    """A model's entry in the YAML, to edit."""
    for path in (clone.folder / "models").rglob("*.yml"):
        document = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        if entries := [model for model in document.get("models", []) if model["name"] == name]:
            yield entries[0]
            path.write_text(yaml.safe_dump(document, sort_keys=False))
            return


def describe(clone, view, *columns):
    with declaration(clone, view) as entry:
        entry["columns"] += [{"name": name, "description": f"The {name}."} for name in columns]


def production(site):
    control = ["writer", "editions", "published", "builds", "models", "grants", "error_events"]
    views = "select oid, xmin::text from pg_rewrite where ev_class::regclass::text !~ '^dev_'"
    rows = [site.rows(f"select xmin::text, t::text from control.{name} as t") for name in control]
    return site.row_versions(), rows, sorted(site.rows(views))


def built(site):
    names = "select relname from pg_class where relnamespace = %s::regnamespace and relkind <> 'i'"
    return {name for (name,) in site.rows(names, ALICE)}


def section(report, name):
    return re.search(rf"(?ms)^{re.escape(name)}\b.*?\n\n", report).group()


def totals(report, name, column):
    figures = re.search(rf"(?m)^ *{column} +(\S+) +(\S+) +(\S+)", section(report, name)).groups()
    return [Decimal(figure.replace(",", "")) for figure in figures]


@pytest.mark.also_on_18
def test_postgresql_lets_an_analyst_read_all_and_write_nothing_until_removed(site, analyst):
    for query in (TOTAL, "select count(*) from raw_banner.fgbtrnd"):
        assert site.value(query, user=ALICE) == site.value(query) != 0
    assert not site.rows("""
        select oid::regclass::text from pg_class
        where relkind in ('r', 'p', 'v') and relnamespace <> 'pg_catalog'::regnamespace
            and has_table_privilege('dev_alice', oid, 'insert, update, delete, truncate, trigger')
        union all
        select nspname from pg_namespace
        where has_schema_privilege('dev_alice', oid, 'create') and nspname !~ '^(dev_alice|pg_temp)'
        union all
        select proname from pg_proc
        where prosecdef and provolatile = 'v'
            and has_function_privilege('dev_alice', oid, 'execute')
    """)
    for statement in (
        "select control.become_writer('mine')",
        "select control.publish('mine')",
        "select control.roll_back(null)",
        "select control.add_analyst('bob')",
        "select * from keys.salt",
    ):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            site.rows(statement, user=ALICE)
    assert "lower-case" in site.quad("users", "analyst", "add", "Bob; --", fails=True)

    with site.connect(ALICE) as session:
        session.execute("create table copied as table raw_banner.fgbtrnd")
        site.rows(f"create role team in role campus_analyst role {ALICE}", user="postgres")
        site.quad("users", "analyst", "remove", "alice")
        site.rows("drop role team", user="postgres")
        with pytest.raises(psycopg2.OperationalError):
            session.execute("select 1")
    with pytest.raises(psycopg2.OperationalError, match="not permitted to log in"):
        site.rows("select 1", user=ALICE)
    assert site.value("select to_regnamespace(%s)", ALICE) is None
    assert site.rows("select event from control.access_log where username = %s", ALICE) == [
        ("analyst added",),
        ("analyst removed",),
    ]


@pytest.mark.also_on_18
def test_nothing_that_an_analyst_leaves_blocks_a_retyping_or_the_privilege_check(site, analyst):
    with site.connect(ALICE) as session:
        session.execute("""
            create table notes as select * from stars.dim_program;
            grant select on notes to public, campus_reader;
            create view over_draft as select * from stars.dim_program;
            create materialized view over_front_room as select * from warehouse.program;
            create table of_its_type (program stars.dim_program, programs warehouse.program[]);
            create function counted() returns bigint security definer
            return (select count(program_key) from stars.dim_program);
            create temp view passing as select program_key from stars.dim_program;
        """)
        assert not site.rows("select * from control.access_faults")
        site.rows("""
            create temp view model as select 1::bigint as program_key;
            select control.align_columns('store.dim_program', 'pg_temp.model')
        """)
    key_type = "select pg_typeof(min(program_key))::text from {}"
    assert site.value(key_type.format("stars.dim_program")) == "bigint"
    assert site.value(key_type.format("warehouse.program")) == "integer"
    assert built(site) == {"notes"}

    site.rows(f"grant usage on schema {ALICE} to campus_reader")
    assert site.rows("select place from control.access_faults") == [(f"{ALICE}.notes",)]


@pytest.mark.also_on_18
def test_an_open_transaction_does_not_hold_up_the_night(site, analyst):
    site.quad("demo", "advance")
    site.edit(DETAIL, "    lines.memo_amount,\n", "")
    note = "- {name: note, data_type: text, config: {meta: {optional: true}}}\n          "
    site.edit("models/staging/roles/_roles__sources.yml", "- {name: code,", note + "- {name: code,")
    site.rows("create view mine as table warehouse.financial_detail", user=ALICE)
    for held in ("raw_roles.authorizations", "seeds.labels"):
        with site.connect(ALICE) as session:
            session.execute(f"begin; select from {held}")
            site.quad("run")
            with pytest.raises(psycopg2.OperationalError):
                session.execute("select 1")
    assert not built(site)


def test_a_plain_dbt_build_equals_production_and_leaves_it_alone(site, clone):
    site.quad("demo", "advance")
    site.quad("load")
    before = production(site)
    output = clone.dbt("build", "--target", "dev")
    assert "ublished" not in output
    assert production(site) == before

    site.build()
    for name in ("cost_collector", "department", "financial_detail", "department_statement"):
        # Only production marks a row as altered.
        content = "(to_jsonb(v) - 'audit_key')::text"
        digest = f"select count(*), sum(hashtext({content})) from {{}}.{name} as v"
        assert site.rows(digest.format(ALICE), user=ALICE) == site.rows(digest.format("warehouse"))


def test_diff_shows_the_change_and_not_the_loads(site, clone):
    before = production(site)
    assert "alters 0 of the 0" in clone.quad("diff")

    clone.edit(DETAIL, "lines.actual_amount,", "lines.actual_amount * 2 as actual_amount,")
    used = "lines.actual_amount / nullif(lines.budget_amount, 0) as used_amount"
    clone.edit(DETAIL, "lines.memo_amount,", f"1 as line_count, {used},")
    describe(clone, "financial_detail", "line_count", "used_amount")
    clone.edit(
        DETAIL, "as lines\n", "as lines\ninner join (select 1) as o on measure <> 'budget'\n"
    )
    clone.quad("dev")
    assert "financial_detail" in built(site)
    assert "fct_financial_detail" not in built(site)

    def check(report):
        changed, removed = site.rows("""
            select count(*) filter (where actual_amount <> 0),
                count(*) filter (where measure = 'budget')
            from stars.fct_financial_detail
        """)[0]
        detail = section(report, "warehouse.financial_detail")
        assert f"rows: 0 added, {changed:,} changed, {removed:,} removed" in detail
        assert "columns added: line_count, used_amount\ncolumns dropped: memo_amount" in detail
        assert not re.search(r"(?m)^ *used_amount ", detail)
        budget = site.value("select sum(budget_amount) from warehouse.financial_detail")
        assert budget and totals(report, "warehouse.financial_detail", "budget_amount") == [
            budget,
            0,
            -budget,
        ]
        assert "stars." not in report

    check(clone.quad("diff"))
    assert production(site) == before

    site.quad("demo", "advance", "--days", 3)
    site.quad("load")
    report = clone.quad("diff")
    assert "lacks some of the data" in report
    site.build()
    check(report)


def test_diff_follows_staging_through_history_and_notices_a_variable(site, clone):
    before = production(site)
    clone.edit(
        "models/staging/banner/stg_banner__programs.sql",
        "where not _deleted",
        "where not _deleted union all select 'U-NEW', date '2020-07-01', 'A new program'",
    )
    report = clone.quad("diff")
    assert "rows: 1 added, 0 changed, 0 removed" in section(report, "stars.dim_program")
    assert "stars.fct_financial_detail" not in report
    assert site.value(f"select max(program_key) from {ALICE}.program", user=ALICE) > site.value(
        "select max(program_key) from keys.dim_program"
    )

    git(clone.folder, "checkout", ".")
    clone.edit("dbt_project.yml", "school_level: 2", "school_level: 1")
    assert " 0 changed" not in section(clone.quad("diff"), "warehouse.department")
    assert production(site) == before


def test_dev_refuses_what_production_would_whether_sql_or_yaml_says_it(clone):
    def refusal():
        output = clone.quad("dev", fails=True)
        git(clone.folder, "checkout", ".")
        return output

    # Each of these fails its own model, so one build finds them all.
    clone.edit(PROGRAM, "    is_inferred", "    is_inferred, 1 as from_sql")
    with declaration(clone, "time_month") as entry:
        undefined = entry["columns"].pop()["name"]
    clone.edit(FACT, "'scramble': ['line_id']", "'scramble': ['misspelt_in_sql']")
    output = refusal()
    assert f"time_month has no definition for {undefined}" in output
    assert "program has no definition for from_sql" in output
    assert "There is no misspelt_in_sql" in output

    # dbt's state:modified sees no change in a doc block.
    blocks = next(p for p in clone.folder.glob("models/**/*.md") if PROGRAM_NAME in p.read_text())
    emptied = re.sub(rf"(?s)({PROGRAM_NAME}).*?({{% enddocs)", r"\1\2", blocks.read_text())
    blocks.write_text(emptied)
    assert "program has no definition for program_name" in refusal()

    with declaration(clone, "fct_financial_balance") as entry:
        entry["config"] = {"meta": {"masks": [{"unless_granted": [], "hide": ["misspelt"]}]}}
    assert "There is no misspelt" in refusal()

    clone.edit(FACT, "'source_system', 'time_month_key'],", "'source_system'],")
    assert "its unique_key must include time_month_key" in refusal()

    clone.edit(DETAIL, "'access': 'secured'", "'access': 'open'")
    assert "must declare meta={'access'" in refusal()
    clone.edit(PROGRAM, "{{ config(meta={'access': 'open'}) }}", "")
    with declaration(clone, "program") as entry:
        entry["config"] = {"meta": {"access": "secured"}}
    assert "must declare meta={'access'" in refusal()


def test_dev_checks_the_declarations_when_it_has_nothing_to_build(clone):
    clone.edit(DETAIL, "'access': 'secured'", "'access': 'open'")
    git(clone.folder, "commit", "--all", "--message=Never run")
    assert "must declare meta={'access'" in clone.quad("dev", fails=True)
