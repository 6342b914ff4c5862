"""What an ordinary reader can try. The views come from the catalog, so a new one is tried too."""

import psycopg2
import pytest
from probing import COLUMNS, STORED_COLUMNS, probe
from psycopg2 import errors

pytestmark = pytest.mark.also_on_18

READER, OTHER = "demo_physics_admin", "demo_controller"
DIGEST = "select count(*), sum(hashtextextended(v::text, 0)) from {} as v"
PAYEE = "Synthetic Payee"


def views(site):
    return sorted({view for view, _ in site.rows(COLUMNS)})


def digests(cursor, names, pattern="warehouse.{}"):
    found = {}
    for name in names:
        cursor.execute(DIGEST.format(pattern.format(name)))
        found[name] = cursor.fetchall()
    return found


def test_nothing_hidden_reaches_a_cast_a_function_or_a_filter(site, is_long):
    site.erp(f"""update fimsmgr.fgbtrnh set fgbtrnh_trans_desc = '{PAYEE}',
        fgbtrnh_rucl_code = 'JE16' where fgbtrnh_acct_code ~ '^6';
        update fimsmgr.fgbtrnd set fgbtrnd_rucl_code = 'JE16' where fgbtrnd_rucl_code = 'HGRS'""")
    site.quad("demo", "spoil")
    site.quad("run")
    site.erp("""update fimsmgr.ftvacct set ftvacct_title = 'Draft';
        update fimsmgr.fgbtrnh set fgbtrnh_trans_desc = 'Draft' where fgbtrnh_acct_code ~ '^7'""")
    site.quad("load")
    site.build("--select", "+fct_financial_detail")
    assert site.value("select count(*) from stars.fct_financial_detail where description = 'Draft'")

    with site.connect(READER) as cursor:
        for edition in ("", "1") if is_long else ("",):
            cursor.execute("set quad.edition = %s", [edition])
            assert not {"Draft", PAYEE} & probe(cursor, site.rows(STORED_COLUMNS))

    # Offsets on the fund's own accounts have their salary lines' text and documents.
    pay = site.rows(
        "select document_number, line_id from warehouse.financial_detail where description = %s",
        PAYEE,
    )
    documents, lines = map(list, zip(*pay, strict=True))
    named = """select count(*) from warehouse.financial_detail
        where description = %s or line_id = any(%s)
            or (document_number = any(%s) and description = 'Payroll')"""
    assert site.value(named, PAYEE, lines, documents, user=OTHER) == 0
    # `spoil` classed this account as labour after edition 1.
    travel = """set quad.edition = 1;
        select distinct description = 'Payroll' from warehouse.financial_detail
        join warehouse.gl_account using (gl_account_key) where gl_account_code = 'U-7310'"""
    assert (site.rows(travel, user=OTHER), site.rows(travel)) == ([(True,)], [(False,)])
    totals = (
        "select count(distinct line_id), sum(abs(actual_amount)) from warehouse.financial_detail"
    )
    assert site.rows(totals, user=OTHER) == site.rows(totals)


def test_what_another_reader_shares_shows_a_reader_only_their_own_rows(site):
    names = views(site)
    with site.connect(OTHER) as cursor:
        for name in names:
            cursor.execute(f"""
                create view shared_{name} as select * from warehouse.{name};
                create function lent_{name}() returns setof warehouse.{name}
                language sql security definer as 'select * from warehouse.{name}';
                grant select on shared_{name} to {READER}""")
        cursor.execute(f"grant usage on schema {OTHER} to {READER}")
        theirs = digests(cursor, names)
    with site.connect(READER) as cursor:
        own = digests(cursor, names)
        assert digests(cursor, names, OTHER + ".shared_{}") == own != theirs
        assert digests(cursor, names, OTHER + ".lent_{}()") == own
        cursor.execute("create materialized view kept as select * from warehouse.financial_detail")
    # As a restore from a dump would.
    site.rows(f"refresh materialized view {READER}.kept", user="postgres")
    assert site.rows(DIGEST.format("kept"), user=READER) == own["financial_detail"]


def test_a_prepared_statement_follows_the_grants_or_is_refused(site):
    # Or autovacuum might have the statements planned again.
    site.rows("vacuum analyze")
    guess = "select count(*) from warehouse.financial_detail where actual_amount > 0"
    feed = site.folder / ".quad/demo_roles/authorizations.csv"
    rows = feed.read_text()
    with site.connect(READER) as cursor:
        cursor.execute(f"prepare guess as {guess}; execute guess")
        own = cursor.fetchall()
        for added, expected in ((f"{READER},finance,,all,,,\n", site.rows(guess)), ("", own)):
            feed.write_text(rows + added)
            site.quad("users", "sync")
            cursor.execute("execute guess")
            assert cursor.fetchall() == expected

    # Midnight gives no signal to plan again, so a plan must hold on both sides of it.
    with site.connect(READER) as cursor:
        site.rows("""update control.grants set ends_on = control.grant_day()
            where username = 'demo_physics_admin'; delete from control.reach""")
        cursor.execute(f"prepare guess as {guess}; execute guess")
        site.rows("update control.grants set ends_on = ends_on - 1")
        cursor.execute("execute guess")
        assert cursor.fetchall() == [(0,)]
        site.rows("update control.grants set ends_on = null")

    with site.connect(READER) as some, site.connect("demo_controller") as every:
        for cursor in (some, every):
            cursor.execute(f"prepare guess as {guess}; execute guess")
        site.rows("""delete from control.reach; update control.grants
            set (source_system, scope, code) = ('banner', 'department', 'U-230100')""")
        for cursor in (some, every):
            with pytest.raises(errors.SerializationFailure, match="statement was prepared"):
                cursor.execute("explain analyze execute guess")
            cursor.execute(guess)
            assert cursor.fetchall() == site.rows(guess, user="demo_history_admin")


def test_no_role_or_setting_shows_more(site):
    names = views(site)
    with site.connect(READER) as cursor:
        own = digests(cursor, names)
        for (role,) in site.rows("select rolname from pg_roles"):
            if role != READER and not role.endswith("_reader"):
                for statement in ("set role %s", "set session authorization %s"):
                    with pytest.raises(errors.InsufficientPrivilege):
                        cursor.execute(statement, [role])
        cursor.execute("set role campus_reader; select count(*) from warehouse.financial_detail")
        assert cursor.fetchall() == [(0,)]

        cursor.execute(f"""
            reset role;
            create temp table grants as select '{READER}' as username, 'all' as scope;
            create function pg_has_role(text, name, text) returns boolean language sql return true;
            set search_path = pg_temp, {READER}, pg_catalog;
            set quad.writing = 'on';
            set quad.reader = '{OTHER}';
            set application_name = '{OTHER}';
            set plan_cache_mode = force_generic_plan;
            set parallel_setup_cost = 0;
            set min_parallel_table_scan_size = 0;
            set enable_indexscan = off""")
        assert digests(cursor, names) == own
        for setting in ("row_security = off", "quad.edition = '2'", "quad.edition = 'draft'"):
            with pytest.raises(psycopg2.Error, match=r"row-level security|no edition"):
                cursor.execute(
                    f"set local {setting}; select count(*) from warehouse.financial_detail"
                )


def test_statistics_error_events_and_every_other_table_are_closed(site):
    site.rows("analyze")
    others = site.rows("""
        select control.name_of(oid) from pg_class
        where relkind in ('r', 'p', 'v')
            and relnamespace::regnamespace::text !~ '^(pg_|information_schema|warehouse)'
    """)
    assert ("control.error_events",) in others
    with site.connect(READER) as cursor, site.connect(OTHER) as other:
        for (name,) in others:
            with pytest.raises(errors.InsufficientPrivilege):
                cursor.execute(f"select from {name}")
        other.execute("select 'a secret'")
        cursor.execute("""
            select schemaname from pg_stats where schemaname !~ '^(pg_catalog|information_schema)'
            union all select schemaname from pg_stats_ext
            union all select query from pg_stat_activity where usename <> user and query ~ 'secret'
        """)
        assert cursor.fetchall() == []
        cursor.execute("""select from pg_class where relnamespace = 'warehouse'::regnamespace
            and has_table_privilege(oid, 'insert, update, delete, truncate')""")
        assert cursor.fetchall() == []
        with pytest.raises(errors.InsufficientPrivilege):
            cursor.execute(f"select control.access_of('{OTHER}')")


def test_a_readers_code_is_not_run_when_their_view_is_remade(site):
    site.rows(
        """create domain checked as integer check (value > 0);
        create view mine as select program_key, '{1}'::checked[] from warehouse.program""",
        user=READER,
    )
    with pytest.raises(errors.RaiseException, match=f"{READER}.mine, which uses a reader's own"):
        site.rows("select control.change_under_views('warehouse.program', 'select')")
