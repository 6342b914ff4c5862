"""`quad users`, and the logins that follow the feeds."""

import csv

import psycopg2
import pytest

pytestmark = pytest.mark.also_on_18

FEED = ".quad/demo_roles/authorizations.csv"
COUNT = "select count(*) from warehouse.financial_detail"


def table(site, *arguments):
    return list(csv.DictReader(site.quad("users", *arguments).splitlines()))


def grant(site, *rows):
    with (site.folder / FEED).open("a") as feed:
        feed.writelines(row + "\n" for row in rows)


def test_logins_follow_the_feed_and_every_change_is_logged(site):
    site.rows("create role by_ldap login admin quad; create role by_hand login", user="postgres")
    feed = (site.folder / FEED).read_text()
    grant(site, "joiner,finance,banner,department,U-210100,,", "by_ldap,finance,,all,,,")
    site.quad("users", "sync")
    site.quad("users", "attach", "by_hand")
    assert "has powers" in site.quad("users", "attach", "postgres", fails=True)
    logins = {row["username"]: row["login"] for row in table(site, "list")}
    assert [logins[name] for name in ("joiner", "by_ldap", "by_hand")] == [
        "enabled",
        *["attached"] * 2,
    ]
    assert site.value("show statement_timeout", user="joiner") == "10min"
    assert site.value(COUNT, user="by_hand") == 0

    [mine] = site.rows("select code, reason, cost_collector_count from my_access", user="joiner")
    [shown] = table(site, "access", "joiner")
    assert mine == ("U-210100", "Roles feed", int(shown["cost_collector_count"]))
    assert mine[2] == site.value("""select count(distinct cost_collector_code)
        from warehouse.cost_collector join warehouse.department_rollup using (cost_collector_key)
        where department_rollup.department_code = 'U-210100'""")
    assert {row["username"] for row in table(site, "who", "U-500002-210100")} == {
        *("joiner", "by_ldap", "demo_controller", "demo_physics_admin", "demo_science_dean"),
        *("demo_provost", "demo_physics_chair"),
    }

    with site.connect("joiner") as joiner, site.connect("by_ldap") as by_ldap:
        joiner.execute("create table notes as select 1 as note")
        joiner.execute(f"begin isolation level repeatable read; {COUNT}")
        by_ldap.execute("set role campus_reader")
        site.write(FEED, feed)
        with site.connect("demo_former_staff") as spoiler:
            spoiler.execute("select pg_advisory_lock(hashtext('quad control'))")
            site.quad("load", "roles")
        with pytest.raises(psycopg2.OperationalError):
            joiner.execute(COUNT)
        by_ldap.execute("select from warehouse.cost_collector")
        assert by_ldap.fetchall() == []
    site.rows("grant pg_read_all_data to by_ldap", user="postgres")
    assert site.rows("table control.access_faults") == []
    with pytest.raises(psycopg2.OperationalError, match="not permitted to log in"):
        site.rows("select", user="joiner")
    assert site.value("select user", user="by_ldap") == "by_ldap"

    grant(site, "joiner,finance,,all,,,")
    site.quad("users", "disable", "demo_controller")
    site.quad("users", "sync")
    assert site.rows("table notes", user="joiner") == [(1,)]
    # It can still log in if it reads another test's warehouse.
    with pytest.raises(psycopg2.Error, match=r"not permitted|permission denied"):
        site.rows(COUNT, user="demo_controller")
    site.quad("users", "reset", "demo_controller")
    assert site.value(COUNT, user="demo_controller") == site.value(COUNT)
    assert [row["event"] for row in table(site, "log", "joiner")] == [
        *("granted", "login created", "revoked", "login disabled", "granted", "login enabled")
    ]


def test_a_prepared_statement_follows_the_grants(site):
    feed = (site.folder / FEED).read_text()
    with site.connect("demo_investigator") as cursor:

        def lines():
            cursor.execute("execute lines")
            return cursor.fetchall()[0][0]

        cursor.execute(f"prepare lines as {COUNT}")
        own = lines()
        grant(site, "demo_investigator,finance,banner,all,,,")
        site.quad("load", "roles")
        assert lines() == site.value(COUNT) > own
        site.write(FEED, feed)
        site.quad("load", "roles")
        assert lines() == own


def test_an_emptied_feed_revokes_every_grant(site):
    assert site.value(COUNT, user="demo_controller") > 0
    site.write(FEED, (site.folder / FEED).read_text().splitlines()[0])
    site.quad("users", "sync")
    assert site.rows("select from control.grants") == []


def test_a_reader_that_no_feed_names_has_no_rows_and_analysts_are_listed(site):
    site.quad("users", "add", "unfed")
    site.quad("users", "sync")
    assert site.value(COUNT, user="unfed") == 0
    site.quad("users", "analyst", "add", "dev_listed")
    assert "dev_listed" in site.quad("users", "analyst", "list")
    site.quad("users", "analyst", "remove", "dev_listed")
    assert "dev_listed" not in site.quad("users", "analyst", "list")


def test_a_login_that_cannot_be_altered_keeps_no_row_and_undoes_no_revocation(site):
    feed = (site.folder / FEED).read_text()
    names = ("unalterable", "in_a_group", "ordinary")
    grant(site, *(f"{name},finance,,all,,," for name in names))
    site.quad("users", "sync")
    assert all(site.value(COUNT, user=name) for name in names)
    site.rows("create role dbas_group in role campus_reader role in_a_group", user="postgres")
    with site.unalterable("unalterable"):
        site.write(FEED, feed)
        output = site.quad("users", "sync", fails=True)
        assert "unalterable" in output and "in_a_group" in output and "ordinary" not in output
        assert site.rows("select from control.grants where username = any(%s)", list(names)) == []
        for view in ("financial_detail", "cost_collector"):
            assert site.rows(f"select from warehouse.{view}", user="in_a_group") == []
        logins = {row["username"]: row["login"] for row in table(site, "list")}
        assert [logins[name] for name in names] == [*["disabled, with a fault"] * 2, "disabled"]
        assert "member of campus_reader" in site.quad("users", "disable", "in_a_group", fails=True)
    site.rows("drop role dbas_group", user="postgres")
    site.quad("users", "sync")
    with pytest.raises(psycopg2.OperationalError, match="not permitted to log in"):
        site.rows("select", user="unalterable")
