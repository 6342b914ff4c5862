"""A person is named only to a reader who can see one of that person's facts."""

import pytest
from harness import Site

pytestmark = pytest.mark.also_on_18

FEED = ".quad/demo_roles/authorizations.csv"
CHAIR, PROVOST = "demo_physics_chair", "demo_provost"
READERS = CHAIR, PROVOST, "demo_controller", "demo_former_staff"
FACTS = """
    select table_name from information_schema.columns
    where table_schema = 'warehouse' and column_name = 'person_key' and table_name <> 'person'
"""


def named(site, reader, edition="", schema="warehouse"):
    """The keys of those of whom anything is told, having checked them against the facts."""
    on_facts = " union ".join(f"select person_key from {schema}.{v}" for (v,) in site.rows(FACTS))
    told = f"""select person_key from {schema}.person
        where num_nonnulls(person_name, login, person_code, campus_id) > 0"""
    expected, found = (
        set(site.rows(f"set quad.edition = '{edition}'; {query}", user=reader)) - {(0,), (-1,)}
        for query in (on_facts, told)
    )
    assert found == expected, (reader, edition, schema)
    return found


def test_names_follow_the_facts_the_grants_and_the_edition(server, new_database, tmp_path):
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path, server, database, ["banner", "roles"], ["student"])
    site.quad("demo", "--lines", 5000)
    first = {reader: named(site, reader) for reader in READERS}
    assert set() == first["demo_former_staff"] == first["demo_controller"]
    assert set() < first[CHAIR] < first[PROVOST]

    site.quad("demo", "advance", "--days", 150)
    leaver = max(first[CHAIR])
    code = site.value("select person_code from warehouse.person where person_key = %s", *leaver)
    site.erp(f"""
        update saturn.ssbsect set ssbsect_enrl = ssbsect_enrl - 1
        from saturn.sfrstcr join saturn.stvrsts on stvrsts_code = sfrstcr_rsts_code
        where (sfrstcr_term_code, sfrstcr_crn) = (ssbsect_term_code, ssbsect_crn)
            and sfrstcr_pidm = {code} and stvrsts_incl_sect_enrl = 'Y';
        delete from saturn.sfrstcr where sfrstcr_pidm = {code};
        delete from saturn.shrdgmr where shrdgmr_pidm = {code};
        delete from saturn.sgbstdn where sgbstdn_pidm = {code}""")
    site.quad("run")
    second = {reader: named(site, reader) for reader in READERS}
    assert second[CHAIR] - first[CHAIR] and leaver not in second[PROVOST]
    assert {reader: named(site, reader, edition="1") for reader in READERS} == first

    site.quad("edition", "name", 2, "second")
    site.quad("edition", "rollback")
    assert {reader: named(site, reader) for reader in READERS} == first
    assert {reader: named(site, reader, schema="edition_second") for reader in READERS} == second

    site.edit(FEED, f"{PROVOST},student,,all,,,", f"{PROVOST},student,banner,department,U-210100,,")
    site.quad("users", "sync")
    assert named(site, PROVOST) == first[CHAIR]
