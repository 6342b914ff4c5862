"""Changes to stars and views that could reach readers, or block them, by a side door."""

import pytest
from psycopg2 import errors

pytestmark = pytest.mark.also_on_18

READER = "demo_physics_admin"
COLUMNS = "1 as id, 'Ann'::text as who, 7 as badge, 6 as code, date '2026-07-01' as day"
BY_CODE = {"unless_granted": "payroll", "where": "code > 9", "hide": ["who"]}
FUNCTION = "create function public.doubled(integer) returns integer language sql return 2 * $1"


def star(site, name, columns=COLUMNS, masks=(BY_CODE,)):
    meta = {"readers": "everyone", "masks": list(masks)}
    config = f"{{{{ config(unique_key='id', meta={meta}) }}}}"
    site.write(f"models/stars/{name}.sql", f"{config} select {columns}")


def view(site, name, columns, parent, access="secured"):
    config = f"{{{{ config(meta={{'access': '{access}'}}) }}}}"
    site.write(
        f"models/warehouse/{name}.sql", f"{config} select {columns} from {{{{ ref('{parent}') }}}}"
    )
    site.define(name, "id", "who", "badge", "code", "day", "currency", "extra")


def test_what_an_edition_could_not_keep_is_refused_and_the_rest_follows_it(site):
    for name in ("first", "dated", "coded", "badged"):
        star(site, name)
        view(site, f"of_{name}", "id, who, badge, day, 'USD'::text as currency", name)
    site.build()
    site.quad("edition", "name", 2, "kept")

    site.rows(FUNCTION)
    view(site, "by_function", "doubled(id) as id", "first")
    star(site, "dated", COLUMNS.replace("date '", "timestamptz '"))
    star(
        site, "coded", COLUMNS.replace("6 as", "'6'::text as"), masks=[BY_CODE | {"where": "false"}]
    )
    output = " ".join(site.dbt("run", "-s", "by_function", "dated", "coded", fails=True).split())
    assert "by_function calls public.doubled" in output
    assert "Column day of store.dated cannot go from date to timestamp with time zone" in output
    assert "Column code of store.coded cannot go from integer to text: a published mask" in output

    for name in ("warehouse/by_function.sql", "warehouse/by_function.yml", "stars/first.sql"):
        (site.folder / "models" / name).unlink()
    star(site, "dated")
    star(site, "coded")
    # Renamed, and given a mask on a column that the old table lacks.
    private = {"unless_granted": "payroll", "where": "is_private", "hide": ["who"]}
    star(site, "renamed", f"{COLUMNS}, true as is_private", masks=[private])
    view(site, "of_first", "id, who, badge, day, 'USD'::text as currency", "renamed")
    scrambled = {"unless_granted": "payroll", "scramble": ["badge"]}
    star(site, "badged", COLUMNS.replace("7 as", "'7'::text as"), masks=[scrambled])
    view(site, "of_coded", "id, who, badge, day, 'USD'::text as currency, 1 as extra", "coded")
    view(site, "later", "id, extra", "of_coded")
    site.build()
    assert site.rows("select id, who from edition_kept.of_first", user=READER) == [(1, None)]
    assert site.rows("select who from edition_kept.of_first") == [("Ann",)]
    assert site.rows("select badge from edition_kept.of_badged", user=READER) == [(None,)]
    assert (
        site.value("set quad.edition = kept; select currency from of_coded", user=READER) == "USD"
    )

    site.rows("create view mine as table later", user=READER)
    rollback = "begin; select control.roll_back(null); rollback"
    for kind, query in [
        ("materialized view", "select id from of_badged"),
        ("view", "select upper(badge) from of_badged"),
        ("temp view", "select id from of_badged"),
    ]:
        with site.connect(READER) as reader:
            reader.execute(f"create {kind} in_the_way as {query}")
            with pytest.raises(errors.RaiseException, match="in_the_way"):
                site.rows(rollback)
            reader.execute(f"drop {kind.removeprefix('temp')} in_the_way")
    site.quad("edition", "rollback")
    assert site.edition == 2


def test_a_view_that_goes_by_position_is_not_remade_over_other_columns(site):
    site.rows("""
        create schema spare; create view spare.pair as select 1 as x, 5 as y;
        create view spare.over as select a, b from spare.pair as renamed (a, b)""")
    swap = "select control.replace_view('spare.pair', 'select 5 as y, 1 as x')"
    with pytest.raises(errors.RaiseException, match=r"spare\.over.*by position"):
        site.rows(swap)
