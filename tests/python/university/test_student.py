"""The student subject: who sees what, the open summary, and a census."""

from collections import defaultdict

import pytest
from harness import Site

SMALLEST = 10
POOL = -1
PHYSICS = "U-210100"
REPORTS = (
    "student_headcount",
    "registration_pace",
    "first_year_retention",
    "graduation_rates",
    "degrees_awarded",
    "course_activity",
)
FACTS = ("registration", "course_section", "term_enrolment", "degree", "cohort_member")


@pytest.fixture
def campus(university):
    if not university.value("select to_regclass('warehouse.registration')"):
        pytest.skip("QUAD_TEST_SUBJECTS leaves it out")
    return university


def by_term(rows):
    terms = defaultdict(dict)
    for term, department, headcount in rows:
        terms[term][department] = headcount
    return terms


@pytest.mark.parametrize("report", REPORTS)
def test_a_chair_gets_the_provosts_rows_for_the_department_and_no_others(campus, report):
    query = f"select * from warehouse.{report} as r where department_code like %s order by r::text"
    expected = campus.rows(query, PHYSICS, user="demo_provost")
    assert expected
    assert campus.rows(query, "%", user="demo_physics_chair") == expected


@pytest.mark.parametrize("view", FACTS)
def test_a_finance_grant_shows_no_student(campus, view):
    query = f"select count(*) from warehouse.{view}"
    assert campus.value(query, user="demo_provost")
    assert campus.value(query, user="demo_controller") == 0


def test_no_total_of_the_open_summary_gives_a_small_cell_away(campus):
    cells = "select term_key, department_key, {} from warehouse.{}"
    counted = cells.format("count(distinct person_key)", "term_enrolment group by 1, 2")
    actual = by_term(campus.rows(counted))
    summary = by_term(
        campus.rows(cells.format("headcount", "open_headcount"), user="demo_former_staff")
    )
    assert any(POOL in shown and len(shown) > 1 for shown in summary.values())
    for term, shown in summary.items():
        hidden = [size for key, size in actual[term].items() if key not in shown]
        pool = shown.pop(POOL, 0)
        assert shown.items() <= actual[term].items()
        assert all(size >= SMALLEST for size in shown.values())
        # So the term's total, however it is learnt, says no more than the pool does.
        assert pool == sum(hidden)
        if hidden:
            # Any small size would leave enough for the large cell that hides it.
            assert min(hidden) < SMALLEST <= max(hidden)
            assert pool - (SMALLEST - 1) >= SMALLEST


def test_no_edition_of_the_open_summary_stores_a_small_cell(campus):
    stored = [row for (row,) in campus.rows("select to_jsonb(a) from store.agg_open_headcount a")]
    assert {name for name in stored[0] if not name.startswith("_")} == {
        "source_system",
        "term_key",
        "department_key",
        "headcount",
    }
    assert min(row["headcount"] for row in stored) >= SMALLEST


def test_a_census_survives_later_drops_and_pruning(server, tmp_path):
    site = Site.on_server(tmp_path / "project", server, "census", ["banner", "roles"], ["student"])
    site.rows("create database census", database="quad")
    site.quad("demo", "--lines", 5_000)
    site.quad("edition", "name", site.edition, "Spring 2026 census")

    def reports(edition):
        query = "set quad.edition = %s; select * from warehouse.{} as r order by r::text"
        return {
            name: site.rows(query.format(name), edition, user="demo_provost")
            for name in (*REPORTS, "open_headcount")
        }

    census = reports("")
    site.erp("""
        update saturn.sfrstcr set sfrstcr_rsts_code = 'DD', sfrstcr_rsts_date = '2026-01-05'
        where sfrstcr_term_code = '202620' and mod(sfrstcr_pidm, 4) = 0;
        delete from saturn.sfrstcr where sfrstcr_term_code = '202620' and mod(sfrstcr_pidm, 4) = 1;
        update saturn.ssbsect set ssbsect_enrl = (
            select count(*) from saturn.sfrstcr
            where (sfrstcr_term_code, sfrstcr_crn) = (ssbsect_term_code, ssbsect_crn)
                and sfrstcr_rsts_code in ('RE', 'RW')
        ) where ssbsect_term_code = '202620';
        update saturn.spbpers set spbpers_sex = 'N' where mod(spbpers_pidm, 9) = 0;
        update saturn.sgbstdn set sgbstdn_dept_code = 'HONR' where mod(sgbstdn_pidm, 30) = 0;
        update saturn.scbcrse set scbcrse_dept_code = 'HONR' where scbcrse_subj_code = 'MUSI';
    """)
    site.quad("run")
    site.quad("edition", "prune", "--keep", 1)

    assert reports("Spring 2026 census") == census
    spring = "select sum(headcount) from warehouse.student_headcount where term_code = '202620'"
    assert site.value(spring) < site.value(f"set quad.edition = 'Spring 2026 census'; {spring}")
    assert site.rows("""
        select distinct department_code from warehouse.registration
        inner join warehouse.department using (department_key) where is_inferred
    """) == [("HONR",)]
    site.assert_equals_whole_comparison()

    site.erp(
        "delete from saturn.sfrstcr where sfrstcr_pidm = (select max(pidm) from simulator.seat)"
    )
    published = site.edition
    site.quad("run", fails=True)
    assert site.edition == published
    keys = site.rows("select record_key from quality.student_differences")
    assert keys
    assert all(key.startswith("section ") for (key,) in keys)
