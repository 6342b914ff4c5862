"""The test of effective privileges that every build ends with, and the masks' declarations."""

import pytest

pytestmark = pytest.mark.also_on_18

READER = "demo_physics_admin"
DETAIL = "store.fct_financial_detail"
POLICY = f"(select min(polname) from pg_policy where polrelid = '{DETAIL}'::regclass)"
FAULTS = {
    f"grant select on raw_banner.fgbtrnd to {READER}": "raw_banner.fgbtrnd",
    "grant select (fgbtrnh_trans_desc) on raw_banner.fgbtrnh to public": "raw_banner.fgbtrnh",
    f"grant select on {DETAIL}_fy2025 to campus_reader": f"{DETAIL}_fy2025",
    f"create role crew role {READER}; grant select on control.grants to crew": "control.grants",
    f"alter table control.error_events owner to {READER}": "control.error_events",
    f"create view {READER}.gift as table {DETAIL}; grant select on {READER}.gift to {READER}": (
        f"{READER}.gift"
    ),
    "grant update on warehouse.program to campus_reader": "warehouse.program",
    f"grant pg_read_all_data to {READER}": "role pg_read_all_data",
    f"grant campus_viewer to {READER}": "role campus_viewer",
    f"grant demo_controller to {READER}": "role demo_controller",
    f"alter role {READER} createrole": f"role {READER}",
    "alter role campus_viewer bypassrls": "role campus_viewer",
    f"grant campus_keeper to {READER}": "role campus_keeper",
    "alter role campus_keeper login": "role campus_keeper",
    "alter view edition_kept.program owner to quad": "edition_kept.program",
    "grant insert on edition_kept.program to campus_reader": "edition_kept.program",
    "grant select on warehouse_draft.program to campus_reader": "warehouse_draft.program",
    "grant usage on schema control to public": "schema control",
    "grant create on schema public to public": "schema public",
    f"grant create on database campus to {READER}": "database campus",
    "create function public.f() returns int language sql security definer return 1": "function f()",
    "alter view warehouse.program owner to quad": "warehouse.program",
    f"alter table {DETAIL} disable row level security": DETAIL,
    f"alter table {DETAIL} owner to campus_viewer": DETAIL,
    f"create policy wide on {DETAIL} using (true)": DETAIL,
    f"do $$ begin execute 'drop policy ' || {POLICY} || ' on {DETAIL}'; end $$": DETAIL,
    f"do $$ begin execute 'alter policy ' || {POLICY} || ' on {DETAIL} using (true)'; end $$": (
        DETAIL
    ),
}
PEOPLE = """
    {{ config(unique_key='person_key', meta={'readers': 'everyone', 'masks': [
        {'unless_granted': 'personnel', 'where': 'is_private', 'hide': ['name']}]}) }}
    select * from (values (1, 'Synthetic A', true), (2, 'Synthetic B', false), (3, 'C', null))
        as people (person_key, name, is_private)
"""


def test_each_kind_of_fault_is_found_and_named(site):
    site.quad("edition", "name", 1, "kept")
    site.rows("create table own (); grant select on own to public", user=READER)
    assert site.rows("table control.access_faults") == []
    with site.connect("postgres") as cursor:
        for fault, place in FAULTS.items():
            cursor.execute(f"begin; {fault}; set local role quad; table control.access_faults")
            assert place in [found for _, found, _ in cursor.fetchall()], fault
            cursor.execute("rollback")


def test_a_build_mends_what_it_owns_and_publishes_only_once_the_rest_is_mended(site):
    site.rows(f"""
        alter view warehouse.financial_detail owner to quad;
        alter table store.fct_financial_balance disable row level security;
        {list(FAULTS)[-1]};
        create view warehouse.stray as select * from stars.fct_financial_detail;
        grant select on raw_banner.fgbtrnd to {READER}
    """)
    site.write("models/stars/dim_people.sql", PEOPLE)
    view = "{{ config(meta={'access': 'secured'}) }} select * from {{ ref('dim_people') }}"
    site.write("models/warehouse/people.sql", view)
    site.define("people", "person_key", "name", "is_private")
    assert "readers_reach_only_the_front_room: raw_banner.fgbtrnd" in site.build(fails=True)
    open_faults = """select record_key from control.error_events
        where reporter = 'access' and resolved_at is null order by 1"""
    assert site.rows(open_faults) == [
        ("raw_banner.fgbtrnd",),
        ("stars.fct_financial_detail",),
        ("warehouse.stray",),
    ]
    assert "warehouse.stray" in site.quad("status", fails=True)
    assert site.edition == 1
    for fact in ("financial_detail", "financial_balance"):
        assert site.rows(f"select from warehouse.{fact}", user="demo_former_staff") == []

    site.rows(f"drop view warehouse.stray; revoke all on raw_banner.fgbtrnd from {READER}")
    with (site.folder / ".quad/demo_roles/authorizations.csv").open("a") as feed:
        feed.write("demo_history_admin,personnel,banner,department,U-230100,,\n")
    site.quad("run")
    assert site.rows(open_faults) == []
    names = "select array_agg(name order by person_key) from warehouse.people"
    assert site.value(names, user=READER) == [None, "Synthetic B", None]
    assert site.value(names, user="demo_history_admin") == ["Synthetic A", "Synthetic B", "C"]


def test_no_model_goes_round_a_mask(site):
    access = "{{ config(meta={'access': 'open'}) }}"
    site.write(
        "models/warehouse/by_draft.sql", f"{access} select * from stars.fct_financial_detail"
    )
    site.write("models/warehouse/by_store.sql", f"{access} select * from {DETAIL}")
    site.write(
        "models/stars/by_copy.sql",
        """{{ config(unique_key='line_id', meta={'readers': 'finance'}) }}
        select line_id, source_system, cost_collector_key from {{ ref('fct_financial_detail') }}""",
    )
    site.write("models/warehouse/by_name.sql", f"{access} select * from warehouse.program")
    site.write("models/stars/by_slip.sql", PEOPLE.replace("'hide'", "'scrambel'"))
    closed = "'exists (table raw_banner.fgbtrnd)'"
    site.write("models/stars/by_mask.sql", PEOPLE.replace("'is_private'", closed))
    models = [f"by_{way}" for way in ("draft", "store", "copy", "name", "slip", "mask")]
    output = site.dbt("run", "-s", *models, fails=True)
    for message in (
        "by_draft reads stars.fct_financial_detail, which is closed to readers",
        f"by_store reads {DETAIL}, which is closed to readers",
        "by_name reads warehouse.program, which is closed to readers",
        "by_mask reads raw_banner.fgbtrnd, which is closed to readers",
        "line_id comes from fct_financial_detail.line_id, which is masked",
        "There is no scrambel",
    ):
        assert message in output
    assert site.value("select to_regclass('warehouse_draft.by_draft')") is None


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("models/warehouse/new.sql", "select * from {{ ref('dim_program') }}", "must declare"),
        (
            "models/warehouse/new.sql",
            "{{ config(meta={'access': 'open'}) }} select * from {{ ref('financial_detail') }}",
            "'access': 'secured'",
        ),
        (
            "models/warehouse/new.sql",
            "{{ config(meta={'access': 'open'}) }} select * from {{ ref('ledger_lines') }}",
            "may read only",
        ),
        ("models/stars/new.sql", "select * from {{ ref('financial_detail') }}", "round its masks"),
    ],
)
def test_an_unsafe_declaration_does_not_compile(site, path, text, message):
    site.write(path, text)
    assert message in site.dbt("compile", fails=True)
