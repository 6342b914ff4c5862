"""What the authority releases, and what members make of it."""

import csv
import json
import random
import re
import subprocess
from collections import Counter
from datetime import date, timedelta

import psycopg2
import pytest
from federated import UNRELEASED, edited
from harness import Site

from quad.demo.database import transaction
from quad.demo.federation.chart import coded

pytestmark = pytest.mark.xdist_group("federation")
SCHOOL, ACCOUNT = "department.school_name", "gl_account.gl_account_name"
# Those that have had no change for a year, so that one within it comes last.
SETTLED = """
    select orgn, ftvorgn_orgn_code_pred
    from simulator.unit inner join fimsmgr.ftvorgn on ftvorgn_orgn_code = orgn, simulator.state
    where kind = 'academic' and ftvorgn_nchg_date = '2099-12-31' and ftvorgn_eff_date < today - 366
    order by 1
"""


def last_release(world, dimension):
    return world.campus.project.rows(
        """
        select attributes ->> (dimension || '_code'), change, changed_attributes
        from warehouse.released_row
        inner join warehouse.dimension_release using (dimension, release)
        where dimension = %s and is_latest order by 1, 2
        """,
        dimension,
    )


def move(world, draw, day):
    with transaction(world.chart.erp_url) as erp:
        orgn, school = draw.choice(erp.query(SETTLED))
    others = [each for each in world.chart.units("school") if each != school]
    world.chart.revise_department(orgn, day, school=draw.choice(others))
    return coded(orgn)


def level(world):
    return {name: world.run(name) for name in world.members}


def outcome(output, model):
    return re.search(rf"OK created .*\.{model} \.* ?\[(.*) in ", output)[1]


def test_the_files_are_whole_and_plain(world):
    folder = world.campus.folder / "releases"
    subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=folder, check=True)
    listed = json.loads((folder / "manifest.json").read_text())["dimensions"]["department"]
    assert (listed["major"], listed["minor"]) == world.version("department")
    with (folder / listed["file"]).open(newline="") as file:
        rows = [(int(row["department_key"]), row["school_name"]) for row in csv.DictReader(file)]
    held = "select department_key, school_name from warehouse.department order by 1"
    assert rows == world.campus.project.rows(held)
    assert len(rows) == listed["rows"]


def test_the_commands_list_and_export_the_releases(world, tmp_path):
    def table(command):
        rows = csv.DictReader(world.campus.quad("federation", command).splitlines())
        return [row for row in rows if row["dimension"] == "department"]

    version = "{}.{}".format(*world.version("department"))
    assert table("releases")[-1]["version"] == version
    held = {row["member"]: row["version"] for row in table("versions")}
    assert held.keys() == {"authority", *world.members}
    assert held["authority"] == version
    world.campus.quad("federation", "export", tmp_path / "copy")
    nightly = world.campus.folder / "releases/department.csv"
    assert (tmp_path / "copy/department.csv").read_bytes() == nightly.read_bytes()


def test_a_late_member_and_a_back_dated_move_are_minor_and_re_key_old_facts(world):
    campus, before = world.campus, world.version("department")
    assert ("Unknown",) in world.drill([SCHOOL], members=["press"])[0]
    world.chart.add_department(UNRELEASED, "Book Arts", world.chart.units("school")[0])
    moved = move(world, random.Random(0), world.chart.today() - timedelta(days=200))
    with campus.project.transaction() as listener:
        listener.execute("listen quad_releases; commit")
        campus.quad("run")
        listener.execute("select")
        listener.connection.commit()
        [told] = listener.connection.notifies
    assert json.loads(told.payload)["department"] == f"{before[0]}.{before[1] + 1}"
    assert sorted(last_release(world, "department")) == sorted(
        [
            (coded(UNRELEASED), "new", None),
            (moved, "back-dated", None),
            (moved, "closed", "current_department_key,is_current,valid_to"),
        ]
    )
    asked = "select member from control.requested_codes where code = %s order by 1"
    assert campus.project.rows(asked, coded(UNRELEASED)) == [("hospital",), ("press",)]

    assert "slices" in outcome(world.run("hospital"), "fct_activity")
    news = "select new_versions, back_dated_rows from warehouse.news where is_published"
    assert world.members["hospital"].project.rows(f"{news} and table_name = 'department'") == [
        (1, 1)
    ]
    answer, note = world.drill(["member", SCHOOL])
    assert answer == world.central(["member", SCHOOL])
    assert ("press", "Unknown") in answer
    assert ("hospital", "Unknown") not in answer
    assert note.endswith(f"press {before[0]}.{before[1]}")
    world.run("press")


def test_a_type_1_change_is_major_and_recomputes_no_aggregate_that_ignores_it(world):
    major, _ = world.version("gl_account")
    account = world.lines["press"][0][3]
    world.chart.rename_account(account.partition("-")[2], '=Renamed, "so"')
    world.campus.quad("run")
    assert world.version("gl_account") == (major + 1, 0)
    assert last_release(world, "gl_account") == [(account, "altered", "gl_account_name")]

    output = world.run("press")
    assert "1 added, 1 retired" in outcome(output, "dim_gl_account")
    assert outcome(output, "fct_activity") == outcome(output, "agg_activity") == "unchanged"
    with pytest.raises(psycopg2.Error, match=r": hospital must take a major release of gl_account"):
        world.drill([ACCOUNT])
    assert world.drill([SCHOOL])[0] == world.central([SCHOOL])
    world.run("hospital")
    assert world.drill([ACCOUNT]) == (world.central([ACCOUNT]), None)


# Each kind of change, and who runs after it, so that three nights give each kind of answer.
FIRST_NIGHTS = [
    (["add", "post"], ["press"]),
    (["back-date", "plan"], ["hospital"]),
    (["rename", "account"], ["press"]),
]


def test_random_changes_and_schedules(world, is_long):
    draw, chart, seen = random.Random(9), world.chart, Counter()
    majors = Counter()
    taken = {name: Counter() for name in world.members}
    coming = [str(code) for code in range(9910, 9916)]
    departments = [*world.departments, *coming]
    kinds = [change for changes, _ in FIRST_NIGHTS for change in changes]
    later_nights = [
        (draw.sample(kinds, 2), [name for name in world.members if draw.random() < 0.5])
        for _ in range(11 if is_long else 0)
    ]
    for night, (changes, running) in enumerate(FIRST_NIGHTS + later_nights):
        for change in changes:
            if change == "add" and coming:
                chart.add_department(
                    coming.pop(), f"Unit {night}", draw.choice(chart.units("school"))
                )
            elif change == "back-date":
                move(world, draw, chart.today() - timedelta(days=draw.randrange(1, 300)))
            elif change == "plan":
                move(world, draw, date.today() + timedelta(days=30))
            elif change == "rename":
                with transaction(chart.erp_url) as erp:
                    orgn, _ = draw.choice(erp.query(SETTLED))
                chart.revise_department(orgn, chart.today(), title=f"Renamed {night}")
            elif change == "account":
                chart.rename_account(draw.choice(list(chart.accounts())), f"Account {night}")
                majors["gl_account"] += 1
            elif change == "post":
                world.campus.quad("demo", "advance", "--no-reorganise")
        world.campus.quad("run")
        for name in world.members:
            kept = [line for line in world.lines[name] if draw.random() > 0.03]
            fresh = chart.lines(draw, 30, departments)
            corrected = [(old[0], *new[1:]) for old, new in zip(kept[:5], fresh, strict=False)]
            world.lines[name] = [*kept[5:], *corrected, *fresh[5:]]
            if name in running:
                world.run(name)
                taken[name] = majors.copy()

        versions = taken | {"authority": majors}
        for members in (["hospital", "press"], ["authority", "press"], sorted(versions)):
            for by in (
                [SCHOOL, "department.department_name"],
                [ACCOUNT],
                ["time_month.period_name"],
            ):
                dimension = by[0].partition(".")[0]
                newest = max(versions[name][dimension] for name in members)
                if behind := [name for name in members if versions[name][dimension] < newest]:
                    refusal = f": {' and '.join(behind)} must take a major release of {dimension}"
                    with pytest.raises(psycopg2.Error, match=refusal):
                        world.drill(by, members=members)
                    seen["refused"] += 1
                else:
                    answer, note = world.drill(by, members=members)
                    assert answer == world.central(by, members=members), (night, members, by)
                    seen["minor" if note else "level"] += 1
    level(world)
    assert world.drill([SCHOOL, ACCOUNT]) == (world.central([SCHOOL, ACCOUNT]), None)
    for site in world.members.values():
        again = Site(site.folder).dbt("build", "--full-refresh")
        assert outcome(again, "fct_activity").endswith("0 added, 0 retired")
        assert outcome(again, "agg_activity").endswith("0 added, 0 retired")
    print(seen)
    assert len(seen) == 3


def test_a_rollback_withdraws_no_key_and_a_replay_keeps_the_releases(world):
    campus = world.campus
    world.chart.add_department("9950", "Bindery", world.chart.units("school")[0])
    campus.quad("run")
    logs = "select * from warehouse.released_row order by dimension, release, row_key"
    released, version = campus.project.rows(logs), world.version("department")
    campus.quad("edition", "rollback")
    assert not campus.project.rows(
        "select from warehouse.department where department_code ~ '9950'"
    )
    assert campus.project.rows(logs) == released
    own = "select major, minor from federation.versions('{authority}') where dimension = %s"
    assert campus.project.rows(own, "department") == [(version[0], version[1] - 1)]
    campus.quad("edition", "resume")
    campus.quad("run")
    assert (campus.project.rows(logs), world.version("department")) == (released, version)

    with campus.project.transaction() as cursor:
        cursor.execute("commit")
        cursor.execute("create database again")
    with edited(campus, "profiles.yml", "dbname: quad", "dbname: again"):
        campus.quad("replay")
        assert (campus.project.rows(logs), world.version("department")) == (released, version)
    level(world)
