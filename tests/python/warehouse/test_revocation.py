"""A revocation holds whatever the server lets Quad do, and Quad says only what it has checked."""

import csv
from contextlib import ExitStack

import pytest
from psycopg2 import errors

pytestmark = pytest.mark.also_on_18

FEED = ".quad/demo_roles/authorizations.csv"
COUNT = "select count(*) from warehouse.financial_detail"


def grant(site, *rows):
    with (site.folder / FEED).open("a") as feed:
        feed.writelines(row + "\n" for row in rows)


def states(site):
    listed = csv.DictReader(site.quad("users", "list").splitlines())
    return {row["username"]: row["login"] for row in listed}


def test_an_open_transaction_loses_what_is_revoked_though_quad_cannot_end_it(site):
    # The DBA's own logins, whose sessions Quad has no right to end.
    names = leaver, narrowed, shut_out, bystander = "leaver", "narrowed", "shut_out", "bystander"
    for name in names:
        site.rows(f"create role {name} login in role campus_reader", user="postgres")
    grant(site, f"{narrowed},finance,banner,department,U-210100,,")
    grant(site, f"{shut_out},finance,,all,,,", f"{bystander},finance,,all,,,")
    feed = (site.folder / FEED).read_text()
    grant(site, f"{leaver},finance,,all,,,", f"{narrowed},finance,,all,,,")
    site.quad("users", "sync")
    site.quad("edition", "name", 1, "kept")
    everything = site.value(COUNT)
    queries = [
        COUNT,
        "select count(*) from edition_kept.financial_detail",
        "select count(*) from warehouse.cost_collector",
    ]

    with ExitStack() as stack:
        cursors = {name: stack.enter_context(site.connect(name)) for name in names}
        cursors["acting"] = stack.enter_context(site.connect("postgres"))
        cursors["acting"].execute(f"set role {narrowed}")
        for cursor in cursors.values():
            cursor.execute(f"begin isolation level repeatable read read only; {COUNT}")
            assert cursor.fetchall() == [(everything,)]
        site.rows("begin; delete from control.grants; select control.disable_readers(); rollback")
        site.write(FEED, feed)
        grant(site, f"{bystander},payroll,,all,,,")
        # From PostgreSQL 16, only whoever granted a membership can revoke it.
        is_left_a_member = site.value("show server_version_num") >= "16"
        site.quad("users", "sync", fails=is_left_a_member)
        site.quad("users", "disable", shut_out, fails=is_left_a_member)

        for name in (narrowed, leaver, shut_out, "acting"):
            for query in queries:
                with pytest.raises((errors.SerializationFailure, errors.InsufficientPrivilege)):
                    cursors[name].execute(f"savepoint before; {query}")
                cursors[name].execute("rollback to before")
        cursors[bystander].execute(COUNT)
        assert cursors[bystander].fetchall() == [(everything,)]
        cursors[narrowed].execute("rollback")
        cursors[narrowed].execute(f"begin isolation level repeatable read; {COUNT}")
        assert 0 < cursors[narrowed].fetchall()[0][0] < everything

    if is_left_a_member:
        assert [site.value(query, user=leaver) for query in queries] == [0, 0, 0]
        assert states(site)[leaver] == "disabled, with a fault"
        remedy = f"revoke campus_reader from {leaver} granted by postgres;"
        assert remedy in " ".join(site.quad("doctor", fails=True).split())
        site.rows(site.quad("users", "rights"), user="postgres")
        site.quad("users", "sync")
    assert states(site)[leaver] == "disabled"


def test_no_state_is_reported_unchecked(site):
    names = "locked", "expelled", "promoted"
    grant(site, *(f"{name},finance,,all,,," for name in names))
    site.quad("users", "sync")
    site.quad("users", "disable", "promoted")
    site.rows("alter role locked nologin; revoke campus_reader from expelled")
    site.rows("grant pg_read_all_data to promoted; alter role promoted login", user="postgres")
    listed = states(site)
    assert [listed[name] for name in (*names, "demo_controller")] == [
        "enabled, but cannot log in",
        "enabled, but lacks the reader role",
        "disabled, but has powers that pass the policies",
        "enabled",
    ]

    # As in a project that has not been upgraded.
    site.rows("drop view control.login_faults")
    assert states(site)["promoted"] == "disabled, not checked"


def test_a_login_that_cannot_be_enabled_undoes_no_revocation_in_a_plain_build(site):
    grant(site, "returning_one,finance,,all,,,")
    site.quad("users", "sync")
    site.quad("users", "disable", "returning_one")
    with site.unalterable("returning_one"):
        site.quad("users", "reset", "returning_one", fails=True)
        site.rows("""update raw_roles.authorizations set subject = 'student'
            where username = 'demo_controller' and subject = 'finance'""")
        assert site.value(COUNT, user="demo_controller") > 0
        site.dbt("run", "--select", "grants", fails=True)
    assert site.value(COUNT, user="demo_controller") == 0
