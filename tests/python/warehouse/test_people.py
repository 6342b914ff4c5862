"""One person's records: merged, withheld and erased."""

import shutil

import pytest
from harness import Site
from pyarrow import parquet

pytestmark = pytest.mark.also_on_18

# Both have a telephone line.
PERSON, DUPLICATE = "1000001", "1000002"
NAME = "select person_name, login from warehouse.person where person_code = %s"
PAYEES = "select vendor_code from warehouse.vendor where is_person"
PAYEE = "select vendor_name from warehouse.vendor where vendor_code = %s"
TOTALS = (
    "select person_key, sum(charge_amount) from warehouse.telephone_charge group by 1 order by 1"
)


def traces(site, *codes):
    """Each table and archived file that has the name, ID, login or extension of one of them."""
    marks = [m for c in codes for m in (f"Person {c}", f"P0{c}", f"synthetic{c}", f"x{c[1:]}")]
    tables = site.rows("""select format('%I.%I', schemaname, tablename) from pg_tables
        where schemaname !~ '^(pg_|information_schema)'""")
    search = "select from {} as each where each::text ~ %s limit 1"
    found = [name for (name,) in tables if site.rows(search.format(name), "|".join(marks))]
    for file in (site.folder / "archive").rglob("*.parquet"):
        text = str(parquet.read_table(file).to_pydict())
        found += [file.name for mark in marks if mark in text]
    return found


def test_a_person_is_merged_withheld_and_erased(server, new_database, tmp_path):
    def new_site(name):
        database = new_database().partition("@/")[2].partition("?")[0]
        systems = ["banner", "roles", "telephone"]
        return Site.on_server(
            tmp_path / name, server, database, systems, ["telephone", "purchasing"]
        )

    site = new_site("project")
    site.quad("demo", "--lines", 5000)
    first_totals = site.rows(TOTALS)
    assert site.rows(NAME, PERSON, user="demo_provost") == [
        (f"Person {PERSON}, Synthetic", f"synthetic{PERSON}")
    ]
    assert site.rows(NAME, PERSON, user="demo_controller") == []
    own, everyone = (
        site.value("select count(*) from warehouse.telephone_charge", user=user)
        for user in ("demo_physics_chair", "demo_provost")
    )
    assert 0 < own < everyone
    assert site.rows("table warehouse.telephone_charge", user="demo_controller") == []

    with (site.folder / "seeds/site/person_crosswalk.csv").open("a") as seed:
        seed.write(f"banner,{DUPLICATE},banner,{PERSON}\n")
    site.erp(f"update saturn.spbpers set spbpers_confid_ind = 'Y' where spbpers_pidm = {DUPLICATE}")
    flagged = "select spbpers_pidm::text from saturn.spbpers where spbpers_confid_ind = 'Y'"
    flagged = [code for (code,) in site.erp(f"{flagged} order by 1 desc")]
    [payee] = {code for (code,) in site.rows(PAYEES)} & set(flagged)
    deleted, blank, cleared = [
        code
        for code in flagged
        if code not in (payee, DUPLICATE) and site.rows(NAME, code, user="demo_provost")
    ][:3]
    site.erp(f"""
        update fimsmgr.fpbpohd set fpbpohd_vend_pidm = {payee}
        where fpbpohd_code = (select max(fpbpohd_code) from fimsmgr.fpbpohd);
        delete from saturn.spbpers where spbpers_pidm in ({deleted}, {payee});
        update saturn.spbpers set spbpers_confid_ind = null where spbpers_pidm = {blank};
        update saturn.spbpers set spbpers_confid_ind = 'N' where spbpers_pidm = {cleared}""")
    site.quad("run")

    def assert_only_a_stated_flag_lifts_confidentiality(site):
        for code in (deleted, blank):
            assert site.rows(NAME, code, user="demo_provost") == [(None, None)]
        assert site.rows(PAYEE, payee, user="demo_provost") == [(None,)]
        assert None not in site.rows(NAME, cleared, user="demo_provost")[0]

    assert_only_a_stated_flag_lifts_confidentiality(site)
    totals = site.rows(TOTALS)
    assert len(totals) == len(first_totals) - 1
    assert sum(amount for _, amount in totals) == sum(amount for _, amount in first_totals)
    for edition in (1, 2):
        withheld = site.rows(f"set quad.edition = {edition}; {NAME}", PERSON, user="demo_provost")
        assert withheld == [(None, None)]

    assert {"snapshots.person_history", "raw_telephone.charges"} < set(traces(site, PERSON))
    # Its before-image has the name too.
    site.erp(f"update saturn.spriden set spriden_first_name = 'Old' where spriden_pidm = {PERSON}")
    site.quad("load", "banner")
    assert "raw_banner._was_spriden" in traces(site, PERSON)
    assert "has no person" in site.quad("erase", "banner", "404", "--yes", fails=True)
    site.quad("erase", "banner", PERSON, "--yes")
    assert traces(site, PERSON, DUPLICATE) == []
    assert traces(site, "1000003")
    assert site.rows(TOTALS) == totals
    assert site.rows(f"set quad.edition = 1; {TOTALS}") == first_totals

    # It holds in a warehouse that is replayed, and when the source's rows change.
    replayed = new_site("replayed")
    for name in ("archive", ".dlt", "seeds", ".quad/demo_feeds", ".quad/demo_roles"):
        shutil.copytree(site.folder / name, replayed.folder / name, dirs_exist_ok=True)
    replayed.quad("replay")
    assert_only_a_stated_flag_lifts_confidentiality(replayed)
    site.erp(f"update saturn.spriden set spriden_first_name = 'New' where spriden_pidm = {PERSON}")
    replayed.rows("drop table raw_banner.gobtpac cascade")
    replayed.quad("load")
    assert traces(replayed, PERSON, DUPLICATE) == []
    assert replayed.rows(TOTALS) == totals
