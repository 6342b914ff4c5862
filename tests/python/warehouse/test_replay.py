"""A lost warehouse comes back from its archive, keys and history included."""

import pytest

TABLES = """
    select schemaname || '.' || tablename from pg_tables
    where schemaname in ('keys', 'snapshots') and tablename <> 'replayed_from'
        or schemaname ~ '^raw' and tablename !~ '^_was_'
"""


def contents(site):
    digest = "select count(*), sum(hashtextextended(each::text, 0)) from {} as each"
    tables = {name: site.rows(digest.format(name)) for (name,) in site.rows(TABLES)}
    readers = ("demo_physics_admin", "demo_science_dean", "quad")
    return tables, [site.front_room(user=reader) for reader in readers]


def lose_warehouse(site):
    site.rows("drop database campus with (force)", user="postgres", database="quad")
    site.rows("create database campus", database="quad")


@pytest.mark.parametrize("keep_days", [400, 0])
def test_a_replayed_warehouse_equals_the_original(site, keep_days):
    site.environment = {"DESTINATION__ARCHIVE__KEEP_DAYS": str(keep_days)}
    site.quad("demo", "advance", "--changes", 200)
    site.quad("demo", "spoil")
    site.quad("run")
    # Withdraws a version, and starts one that only the snapshot can date.
    site.erp("""
        delete from fimsmgr.ftvorgn
        where ftvorgn_surrogate_id = (select max(ftvorgn_surrogate_id) from fimsmgr.ftvorgn);
        update fimsmgr.ftvorgn set ftvorgn_orgn_code_pred = '240000'
        where ftvorgn_orgn_code = '210100'
    """)
    site.quad("run")
    assert site.value("select count(*) from stars.dim_cost_collector where is_withdrawn") > 0
    loads = len(list(site.folder.glob("archive/*/raw/banner/*")))
    assert loads == (3 if keep_days else 1)
    original = contents(site)

    lose_warehouse(site)
    site.environment["SOURCES__BANNER__URL"] = "nowhere"
    site.quad("replay")
    assert contents(site) == original
    assert site.edition == 4
    assert "pruned" in site.quad("sql", "table audit", "--edition", 1, fails=True)

    if keep_days:
        del site.environment["SOURCES__BANNER__URL"]
        site.quad("demo", "advance")
        assert "compared whole" not in site.quad("run").split("fct_financial_detail")[2][:200]
        site.assert_equals_whole_comparison()


def test_a_build_that_was_never_archived_is_dated_by_its_load(site):
    site.quad("demo", "advance", "--changes", 0)
    site.quad("load")
    site.build()
    [_, front_room] = contents(site)
    lost_at = site.value("select now()")
    lose_warehouse(site)
    # A system that has never been loaded is not in the archive.
    site.edit("dbt_project.yml", "systems: [banner, roles]", "systems: [banner, roles, rates]")
    site.quad("replay")
    assert contents(site)[1] == front_room
    assert site.value("select max(dbt_valid_from) from snapshots.department_history") < lost_at
