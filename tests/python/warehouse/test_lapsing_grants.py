"""A feed of grants that fails to load, or is no longer loaded, stops giving rows."""

import json
import re
import time
from datetime import datetime, timedelta

import yaml
from receivers import certificate, settings, web_server

FEED = ".quad/demo_roles/authorizations.csv"
ROLES_YAML = "models/staging/roles/_roles__sources.yml"
DEAN = "demo_science_dean"
COUNT = "select count(*) from {}.financial_detail"
# It does not say which system lists its grants.
OWN_GRANTS = """
    select username, 'finance' as subject, null as source_system, 'all' as scope, null as code
    from {{ source('badges', 'holders') }} where not _deleted
"""


def pass_time(site, interval):
    """Moves every record of a load or an attempt into the past."""
    site.rows(
        """update control.loads
        set started_at = started_at - %s::interval, finished_at = finished_at - %s::interval""",
        *[interval] * 2,
    )
    if site.value("select to_regclass('control.feed_attempts')"):
        site.rows("update control.feed_attempts set tried_at = tried_at - %s::interval", interval)


def lines(site, reader=DEAN, schema="warehouse"):
    return site.value(COUNT.format(schema), user=reader)


def lapses(site):
    said = site.quad("status", "--json", fails=True)
    return {each["system"]: each for each in json.loads(said)["lapsing_grants"]}


def test_a_refused_feed_counts_down_lapses_by_itself_and_comes_back(site, tmp_path):
    site.quad("edition", "name", 1, "close")
    feed, seen = (site.folder / FEED).read_text(), lines(site)
    pass_time(site, "7 days")
    assert lines(site) == seen > 0

    site.write(FEED, feed.replace("\n", '\n"', 1))
    site.quad("load", "roles", fails=True)
    pass_time(site, "73 hours")
    assert lines(site) == 0
    pass_time(site, "-2 hours")
    assert lines(site) == seen

    # A later failure does not start the count again. This run stops before it loads anything.
    root, tls = certificate(tmp_path, "hook")
    site.edit(ROLES_YAML, "sources:", "sources: [")
    with web_server(tls) as (url, posts):
        site.environment = settings("webhook", url=url, sslrootcert=root)
        site.quad("run", fails=True)
    site.environment = {}
    site.edit(ROLES_YAML, "sources: [", "sources:")
    [post], [lapse] = posts, lapses(site).values()
    assert 3300 < lapse["seconds_left"] <= post["lapsing_grants"][0]["seconds_left"] <= 3600
    assert "Every load of roles has failed since" in lapse["reason"]
    for said in (post["text"], site.quad("status", fails=True), site.quad("users", "access", DEAN)):
        assert re.search(r"The grants from roles lapse in (5\d|60) min", said)
        assert lapse["reason"] in said
    mine = "select distinct is_in_force, lapses_at, lapse_reason from my_access"
    moment = datetime.fromisoformat(lapse["lapses_at"])
    assert site.rows(mine, user=DEAN) == [(True, moment, lapse["reason"])]

    # Nothing runs at the moment of the lapse, and neither a plan nor a snapshot holds it off.
    with site.connect(DEAN) as cursor:
        pass_time(site, moment - site.value("select now()") - timedelta(seconds=2))
        cursor.execute(f"""begin isolation level repeatable read;
            prepare lines as {COUNT.format("warehouse")}; execute lines""")
        assert cursor.fetchall() == [(seen,)]
        time.sleep(2)
        cursor.execute("execute lines")
        assert cursor.fetchall() == [(0,)]
    assert lines(site, schema="edition_close") == lines(site, "demo_controller") == 0
    assert site.rows("select from control.departments_of(%s, 'finance')", DEAN) == []
    assert [row[0] for row in site.rows(mine, user=DEAN)] == [False]
    assert "The grants from roles lapsed" in site.quad("status", fails=True)
    # What a build does with the last whole load.
    site.rows("select control.refresh_grants(), control.add_readers()")
    assert lines(site) == 0

    site.write(FEED, feed)
    site.quad("load", "roles")
    assert lines(site) == lines(site, schema="edition_close") == seen
    assert site.rows(mine, user=DEAN) == [(True, None, None)]

    pass_time(site, "13 days")
    assert lines(site) == seen
    assert "roles has not been loaded since" in lapses(site)["roles"]["reason"]
    pass_time(site, "1 day")
    assert lines(site) == 0


def test_each_feed_lapses_alone_however_it_fails(site):
    table = {"name": "holders", "columns": [{"name": "username", "data_type": "text"}]}
    source = {"name": "badges", "schema": "raw_badges", "tables": [table]}
    site.write("models/staging/badges.yml", yaml.safe_dump({"sources": [source]}))
    site.write("models/staging/stg_badges__grants.sql", OWN_GRANTS)
    (site.folder / "badges").mkdir()
    site.write("badges/holders.csv", "username\nbadge_holder\n")
    site.environment = {"SOURCES__BADGES__URL": "badges"}
    site.edit("dbt_project.yml", "[banner, roles]", "[banner, roles, banner_security, badges]")
    site.edit("dbt_project.yml", "access: [roles,", "access: [badges, roles,")
    project = (site.folder / "dbt_project.yml").read_text()
    site.write("dbt_project.yml", project.replace("lapse_after_hours: 72", "lapse_after_hours: 5"))
    site.quad("users", "sync")
    site.dbt("run", "--select", "+grants")
    of_banner = site.value("""select min(username) from control.grants
        where reason ~ 'Banner' and username not in (
            select username from control.grants where reason !~ 'Banner')""")

    def are_shown_rows():
        pass_time(site, "5 hours")
        return [lines(site, reader) > 0 for reader in (DEAN, of_banner, "badge_holder")]

    assert are_shown_rows() == [True, True, True]

    (site.folder / "badges/holders.csv").unlink()
    site.quad("load", "badges", fails=True)
    assert are_shown_rows() == [True, True, False]

    site.write("badges/holders.csv", "username\nbadge_holder\n")
    absent = f"postgresql://quad@/absent?host={site.host}"
    site.environment["SOURCES__BANNER_SECURITY__URL"] = absent
    site.quad("users", "sync", fails=True)
    assert are_shown_rows() == [True, False, True]

    # Loading another system is no attempt at these.
    site.edit(ROLES_YAML, "sources:", "sources: [")
    site.quad("load", "banner", fails=True)
    assert are_shown_rows() == [True, False, True]
    site.quad("load", "roles", fails=True)
    assert are_shown_rows() == [False, False, True]

    site.edit("dbt_project.yml", "vars:", "vars: [")
    site.quad("run", fails=True)
    assert are_shown_rows() == [False, False, False]
