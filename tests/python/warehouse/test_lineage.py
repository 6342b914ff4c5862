"""A column inherits the masks and the personal status of those that it is computed from."""

import re

import pytest
import yaml
from harness import Site
from test_people import traces

ERASED, OTHER = "1000001", "1000003"
PERSON = "{{ ref('dim_person') }}"
OPEN = {"readers": "everyone"}
# Names that PostgreSQL must escape in a query's tree, or that look like a part of one.
COPIES = f"""
    with "a (b" as (select *, upper(person_name) as ":resname" from {PERSON}),
    parted as (
        select person_key, ":resname" as name from "a (b" as "{{ x" where person_key % 2 = 0
        union all
        select person_key, person_name from {{{{ ref('passing') }}}} where person_key % 2 <> 0
    )
    select
        parted.person_key as student_key, parted.name as united, people.person_name as student,
        (select upper(people.person_name)) as shouted, to_jsonb(people) ->> 'login' as from_json,
        pairs.value as from_values, words as from_function, remembered.alias as from_snapshot,
        case when people.login > 's' then 'late' end as tested, people.source_system as plain
    from parted
    inner join {{{{ ref('named') }}}} as people using (person_key)
    left join {{{{ ref('alias_history') }}}} as remembered
        on remembered.person_key = parted.person_key
    cross join lateral (values (people.login)) as pairs (value)
    cross join unnest(array[people.person_name]) as words
"""
COPIED = ["united", "student", "shouted", "tested"]
COPIED += ["from_json", "from_values", "from_function", "from_snapshot"]
SNAPSHOT = f"""
    {{% snapshot alias_history %}} {{{{ config(unique_key='person_key') }}}}
    select person_key, source_system, person_name as alias, 0 as _tick from {PERSON}
    {{% endsnapshot %}}
"""
FROM_SOURCE = """
    select spriden_surrogate_id as id, spriden_pidm::text as who,
        spriden_last_name || ', ' || spriden_first_name as label
    from {{ source('banner', 'spriden') }}
"""
NAME_OF = """
    create function public.name_of(integer) returns text language plpgsql stable
    as $$ begin return (select person_name from stars.dim_person where person_key = $1); end $$
"""
MASKED = "comes from dim_person.person_name, which is masked. To carry the mask over, in"
UNOWNED = "comes from dim_person.person_name, which is personal, and Quad cannot tell whose it is"
# Each has the name of some other row than its key's, so neither the mask nor erasure could find it.
ASTRAY = {
    "self_join": f"""select a.person_key as id, b.person_name as name
        from {PERSON} as a inner join {PERSON} as b on a.person_key = b.person_key + 1""",
    "outer_side": f"""select coalesce(b.person_key, -a.person_key - 9) as id, a.person_name as name
        from {PERSON} as a
        left join {PERSON} as b on a.person_key = b.person_key and b.is_merged""",
    "beside": f"""select other.* from {PERSON} as a cross join lateral (
        select b.person_key as id, a.person_name as name
        from {PERSON} as b where b.person_key = a.person_key + 1) as other""",
    "lagged": f"select person_key as id, lag(person_name) over () as name from {PERSON}",
    "rolled_up": f"""select person_key as id, max(person_name) as name from {PERSON}
        group by rollup (person_key)""",
    "recursed": f"""with recursive r (id, a, name) as (
            select person_key, person_name, ''::text from {PERSON}
            union all select id + 100000, '', a from r where id < 50000
        ) select id, name from r""",
    "guessed": f"select 1 as id, exists (select from {PERSON} where person_name = 'A') as name",
}


def model(site, name, query, meta=None, **settings):
    settings = {"unique_key": "id", "meta": meta or {}} | settings
    config = ", ".join(f"{setting}={value!r}" for setting, value in settings.items())
    site.write(f"models/stars/{name}.sql", f"{{{{ config({config}) }}}}\n{query}")


def publish(site, star, *columns, access="open"):
    config = f"{{{{ config(meta={{'access': '{access}'}}) }}}}"
    query = f"select {', '.join(columns)} from {{{{ ref('{star}') }}}}"
    site.write(f"models/warehouse/{star}_view.sql", f"{config} {query}")
    site.define(f"{star}_view", *columns)


def refusals(output):
    found = re.findall(r"(?s)(\w+) could expose what it copies\.(.*?)> in macro", output)
    return {name: " ".join(said.split()) for name, said in found}


@pytest.fixture
def campus(server, new_database, tmp_path):
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path / "site", server, database, ["banner", "roles"], ["personnel"])
    named = f"select person_key, source_system, person_name, login from {PERSON}"
    model(site, "named", named, materialized="view")
    model(site, "tabled", named, materialized="table")
    model(site, "refreshed", named, materialized="materialized_view")
    model(site, "passing", "select * from {{ ref('tabled') }}", materialized="ephemeral")
    site.write("snapshots/alias_history.sql", SNAPSHOT)
    model(site, "copies", COPIES, OPEN, unique_key="student_key")
    publish(site, "copies", "student_key", "plain", *COPIED)
    model(site, "from_source", FROM_SOURCE)
    lifted = f"select person_key as id, person_name as name from {PERSON}"
    model(site, "lifted", lifted, OPEN | {"lifts_masks": ["name"]})
    publish(site, "lifted", "id", "name")
    paid = """select line_id as id, source_system, department_key, annual_salary / 12 as monthly
        from {{ ref('fct_appointment') }}"""
    model(site, "paid", paid, {"readers": "personnel"})
    publish(site, "paid", "monthly", access="secured")
    site.quad("demo", "--lines", 5000)
    return site


def assert_masks_are_inherited(site):
    withheld = site.value("""select min(person_key) from stars.dim_person
        where is_confidential and login is not null""")
    shown = site.value("select person_key from stars.dim_person where person_code = %s", OTHER)
    row = f"select plain, {', '.join(COPIED)} from warehouse.copies_view where student_key = %s"
    assert site.rows(row, withheld, user="demo_provost") == [("banner", *[None] * len(COPIED))]
    assert None not in site.rows(row, shown, user="demo_provost")[0]
    assert site.value("select name from warehouse.lifted_view where id = %s", withheld)
    marked = """select column_name from warehouse.dictionary_column
        where table_name = 'copies_view' and is_masked and is_personal"""
    assert {name for (name,) in site.rows(marked)} == set(COPIED)

    pay = "select count(*), count(monthly) from warehouse.paid_view"
    with (site.folder / ".quad/demo_roles/authorizations.csv").open("a") as feed:
        feed.write("lineage_clerk,personnel,,all,,,\n")
    site.quad("load", "roles")
    [(rows, salaries)] = site.rows(pay, user="demo_provost")
    assert salaries > 0
    assert site.rows(pay, user="lineage_clerk") == [(rows, 0)]


def assert_what_cannot_be_carried_is_refused(site):
    site.rows(NAME_OF)
    for name, query in ASTRAY.items():
        model(site, name, query, OPEN)
    model(site, "by_function", "select 1 as id, public.name_of(1) as name", OPEN)
    unkeyed = "select line_id as id, annual_salary as pay from {{ ref('fct_appointment') }}"
    model(site, "unkeyed", unkeyed, OPEN)
    model(site, "keyed", f"select person_key, login as id from {PERSON} where login is not null")
    settled = {"lifts_masks": ["name"], "not_personal": ["name"]}
    model(site, "settled", ASTRAY["guessed"], OPEN | settled)
    looked_up = f"select (select person_key from {PERSON} where person_code = '{OTHER}') as id"
    model(site, "looked_up", looked_up, OPEN)
    model(site, "upstream", "select id, label from {{ ref('from_source') }}", OPEN)
    site.edit("models/stars/copies.sql", "people.person_name as student", "''::text as student")
    tried = [*ASTRAY, "by_function", "unkeyed", "keyed", "upstream", "settled", "looked_up"]

    output = site.dbt("run", "--select", *tried, "copies", fails=True)
    said = refusals(output)
    for name in ASTRAY:
        assert f"name {MASKED} {name}, select person_key" in said[name]
        assert f"name {UNOWNED}" in said.pop(name)
    assert "cannot tell what name comes from, because of name_of(" in said.pop("by_function")
    assert "select department_key and source_system unchanged" in said.pop("unkeyed")
    assert "a key cannot be erased" in said.pop("keyed")
    assert "student no longer comes from dim_person.person_name" in said.pop("copies")
    assert "would name a person who is confidential" in said.pop("upstream")
    assert not said
    assert re.findall(r"OK created .* stars\.(settled|looked_up)", output)[1]
    for name in tried:
        (site.folder / f"models/stars/{name}.sql").unlink()
    model(site, "copies", COPIES, OPEN, unique_key="student_key")


def assert_an_analyst_is_refused_too(site):
    site.quad("users", "analyst", "add", "ida")
    profile = yaml.safe_load((site.folder / "profiles.yml").read_text())
    outputs = profile["quad"]["outputs"]
    outputs["dev"] = outputs["test"] | {"user": "dev_ida", "schema": "dev_ida"}
    site.write("profiles.yml", yaml.safe_dump(profile))
    model(site, "step", "select person_key as id, person_name as alias from stars.dim_person")
    model(site, "next_step", "select id + 1 as id, alias as name from {{ ref('step') }}", OPEN)
    output = site.dbt("run", "--target", "dev", "--select", "step+", fails=True)
    assert f"name {MASKED} next_step, select id" in refusals(output)["next_step"]
    site.rows("create table by_hand as table raw_banner.spriden", user="dev_ida")


def assert_erasure_reaches_every_copy(site):
    failing = f"select person_name::integer as id from {PERSON} where person_code = '{ERASED}'"
    model(site, "failing", failing, {"not_personal": ["id"]})
    site.build("--select", "failing", fails=True)
    log = site.folder / "logs/dbt.log"
    assert f"Person {ERASED}" in log.read_text()
    site.rows("create schema quad_landing_killed")
    site.rows("create table quad_landing_killed.spriden as table raw_banner.spriden")
    copies = {"store.copies", "store.from_source", "store.lifted", "snapshots.alias_history"}
    copies |= {"stars.tabled", "dev_ida.step", "dev_ida.by_hand", "control.builds"}
    assert copies < set(traces(site, ERASED))
    others = traces(site, OTHER)

    site.quad("erase", "banner", ERASED, "--yes")
    assert traces(site, ERASED) == []
    assert not log.exists()
    assert not site.rows("select from stars.refreshed where person_name ~ %s", ERASED)
    tables = {name for name in others if not re.search(r"^dev_|^quad_landing|parquet$", name)}
    assert tables < set(traces(site, OTHER))


def test_copies_are_masked_and_erased_or_else_refused(campus):
    assert_masks_are_inherited(campus)
    assert_what_cannot_be_carried_is_refused(campus)
    assert_an_analyst_is_refused_too(campus)
    assert_erasure_reaches_every_copy(campus)
