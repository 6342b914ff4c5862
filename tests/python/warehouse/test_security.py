"""The database decides who sees a row. Every test here connects as the reader."""

import random

import pytest

from quad.demo import HISTORY_DEPARTMENT, PHYSICS_DEPARTMENT

pytestmark = pytest.mark.also_on_18

FEED = ".quad/demo_roles/authorizations.csv"
FACTS = {"financial_detail": "count(*)", "financial_balance": "coalesce(sum(line_count), 0)"}


def lines_seen(site, user, prefix=""):
    """How many ledger lines the reader sees, which both facts must agree on."""
    counts = {
        site.value(f"{prefix} select {count} from warehouse.{fact}", user=user)
        for fact, count in FACTS.items()
    }
    [count] = counts
    return count


def lines_under(site, department):
    """Counted in the ERP, by walking its own tree as it stands today."""
    organisations = site.erp(
        """
        with recursive tree as (
            select * from fimsmgr.ftvorgn where now() between ftvorgn_eff_date and ftvorgn_nchg_date
        ), under (code) as (
            select %s::varchar union all
            select ftvorgn_orgn_code from tree, under where ftvorgn_orgn_code_pred = code
        )
        select count(*) from fimsmgr.fgbtrnd join under on code = fgbtrnd_orgn_code
        where fgbtrnd_ledger_ind = 'O' and fgbtrnd_field_code <= '05'
        """,
        department[2:],
    )
    assert organisations[0][0] > 0
    return organisations[0][0]


def grant(site, *rows):
    with (site.folder / FEED).open("a") as feed:
        feed.writelines(row + "\n" for row in rows)


def test_each_reader_sees_what_their_grants_cover(site):
    today = site.value("select control.today()")
    yesterday, tomorrow = site.rows("select control.today() - 1, control.today() + 1")[0]
    physics = f"finance,banner,department,{PHYSICS_DEPARTMENT}"
    grant(
        site,
        f"both,{physics},,",
        f"both,{physics},,",
        f"both,finance,banner,department,{HISTORY_DEPARTMENT},,",
        f"just_today,{physics},{today},{today}",
        f"ended,{physics},,{yesterday}",
        f"not_yet,{physics},{tomorrow},",
        f"bad_date,{physics},,next June",
        f"bad_date,{physics},{today},{yesterday}",
        f"bad_date,{physics},,,and a field too many",
        "bad_date,student,banner,all,,,",
        "payroll_only,payroll,banner,all,,,",
        "other_system,finance,kuali,all,,,",
        "every_system,finance,,all,,,",
        f'"O\'Hara ""x""; --@uni.edu",{physics},,',
    )
    site.quad("load", "roles")

    everything = site.value("select count(*) from stars.fct_financial_detail")
    in_physics = lines_under(site, PHYSICS_DEPARTMENT)
    expected = {
        "demo_controller": everything,
        "every_system": everything,
        "demo_physics_admin": in_physics,
        "just_today": in_physics,
        'O\'Hara "x"; --@uni.edu': in_physics,
        "both": in_physics + lines_under(site, HISTORY_DEPARTMENT),
    } | dict.fromkeys(["ended", "not_yet", "bad_date", "payroll_only", "other_system"], 0)
    assert {user: lines_seen(site, user) for user in expected} == expected
    assert lines_seen(site, "ended", "set timezone = 'Etc/GMT+12';") == 0
    assert lines_seen(site, "not_yet", "set timezone = 'Etc/GMT-14';") == 0
    collectors = """
        select count(distinct cost_collector_code)
        from warehouse.financial_detail join warehouse.cost_collector using (cost_collector_key)
    """
    assert site.value(collectors, user="demo_investigator") == 1


def test_a_malformed_row_or_reserved_name_gets_nothing_and_raises_an_event(site):
    site.rows(
        "create role backups login in role pg_read_all_data; create role a_group", user="postgres"
    )
    names = ["store", "public", "raw_kuali", "postgres", "campus_viewer", "campus_reader", "x" * 64]
    names += ["backups", "a_group", "Stars"]
    grant(site, *(f"{name},finance,,all,,," for name in names))
    grant(
        site,
        "a,finance,,all,,,2/3/2030",
        "b,finance",
        f"c,finance,banner,department,{random.Random(1).randbytes(3000).hex()},,",
    )
    assert "grants_are_well_formed" in site.quad("run")
    assert site.rows("select from control.grants where username = any(%s)", names) == []
    assert site.rows("select from control.readers where username = any(%s)", names) == []
    assert site.rows("""
        select rule, owner, count(*) from control.error_events
        where source_system = 'roles' and resolved_at is null group by 1, 2 order by 1
    """) == [
        ("grant_is_well_formed", "Identity and access management", len(names) + 2),
        ("grant_names_a_known_code", "Identity and access management", 1),
    ]


def test_todays_tree_governs_access_in_every_edition(site):
    day = site.quad("demo", "advance", "--changes", 0).split()
    new_school = day[-1].rstrip(".")
    grant(site, f"new_dean,finance,banner,department,{new_school},,")
    site.quad("load", "roles")
    before = lines_seen(site, "new_dean")
    site.quad("run")
    assert lines_seen(site, "new_dean") == lines_under(site, new_school) > before
    assert lines_seen(site, "new_dean", "set quad.edition = 1;") > before


def test_a_revocation_holds_although_the_run_fails(site):
    site.edit(FEED, "demo_physics_admin,finance", "demo_physics_admin,student")
    site.edit("dbt_project.yml", "[banner, roles]", "[banner, roles, banner_security]")
    site.write("models/stars/broken.sql", "{{ config(unique_key='a') }} select 1 / 0 as a")
    assert "Not published" in site.quad("run", fails=True)
    assert lines_seen(site, "demo_physics_admin") == 0
    assert lines_seen(site, "demo_physics_admin", "set quad.edition = 1;") == 0

    # Banner's own too, though neither its ledger loads nor dbt starts.
    assert lines_seen(site, "demo_auditor") > 0
    site.erp("""
        update fimsmgr.fobprof set fobprof_master_fund_ind = 'P';
        insert into fimsmgr.forusfn values ('DEMO_AUDITOR', 'U', 'none', null, 'Q');
        drop table fimsmgr.fgbtrnd
    """)
    site.write("models/stars/broken.sql", "{{ not jinja")
    site.quad("run", fails=True)
    assert lines_seen(site, "demo_auditor") == 0
