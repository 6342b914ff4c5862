"""What a member may change, and what keeps it from publishing."""

import csv
import random
import tempfile
from datetime import date
from pathlib import Path

import psycopg2
import pytest
from federated import edited
from typer.testing import CliRunner

from quad.commands import demo
from quad.demo.federation.chart import coded

pytestmark = pytest.mark.xdist_group("federation")
DEPARTMENTS = "models/stars/conformed/dim_department.sql"
ALL_ROWS = "where released.dimension = 'department'"


def refused(site):
    published = "select edition from control.published"
    before = site.project.rows(published)
    output = site.quad("run", fails=True)
    assert site.project.rows(published) == before
    return output


def test_a_member_that_does_not_conform_is_not_published(world):
    press = world.members["press"]
    facts = "models/stars/activity/fct_activity.sql"
    with (
        edited(
            press,
            DEPARTMENTS,
            "(released.attributes)",
            """(released.attributes || '{"school_code": "X"}')""",
        ),
        edited(press, facts, "months.time_month_key, 0", "months.time_month_key + 50, 0"),
        edited(press, "dbt_project.yml", "without commitments", "with commitments"),
    ):
        output = refused(press)
    assert 'dim_department has "X" for the school_code of key' in output
    assert "fct_activity has the time_month_key" in output
    assert "conformed fact expense is" in output
    assert "conformed fact revenue" not in output


def test_private_attributes_and_unused_rows_are_the_members_own_affair(world):
    press, used = world.members["press"], world.lines["press"][0][2]
    unused = coded(world.chart.units("school")[0])
    with edited(press, DEPARTMENTS, "published.*", "published.*, 'Poetry' as imprint"):
        with edited(press, DEPARTMENTS, ALL_ROWS, f"{ALL_ROWS} and department_code <> '{unused}'"):
            world.run("press")
        with edited(press, DEPARTMENTS, ALL_ROWS, f"{ALL_ROWS} and department_code <> '{used}'"):
            assert f"dimension_has_the_rows_in_use: activity lines department {used}" in refused(
                press
            )
    world.run("press")


def test_a_line_in_another_currency_or_with_no_amount_stops_publishing(world):
    press, lines = world.members["press"], world.lines["press"]
    press.deliver([*lines, ("odd", *lines[0][1:6], "EUR"), ("blank", *lines[0][1:5], "", "USD")])
    output = refused(press)
    assert "line_has_a_conformed_measure: activity lines odd" in output
    assert "line_has_a_date_and_an_amount: activity lines blank" in output
    world.run("press")


def test_an_unreleased_code_is_reported_and_a_year_is_simply_released(world):
    line = world.lines["press"][0]
    world.lines["press"].append(("old", date(1999, 3, 1), "U-NONE", *line[3:]))
    assert "code_is_released" in world.run("press")
    world.campus.quad("run")
    events = "select record_key from control.error_events where resolved_at is null"
    assert ("U-NONE, used by press",) in world.campus.project.rows(events)
    for name in world.members:
        world.run(name)
    by = ["time_month.fiscal_year", "department.department_name"]
    assert sum(world.drill(by)[0][1999, "Unknown"]) == line[5]
    world.lines["press"].pop()
    world.run("press")


def test_damaged_release_files_are_refused(world):
    hospital = world.members["hospital"]
    with edited(world.campus, "releases/released_row.csv", "Science", "Seance"):
        output = hospital.quad("load", "authority", fails=True)
    assert "released_row.csv differs from SHA256SUMS" in output


def test_a_release_that_is_half_copied_is_refused(world):
    hospital = world.members["hospital"]
    hospital.quad("load", "authority")
    listing = (world.campus.folder / "releases/SHA256SUMS").read_text().splitlines()
    [line] = [line for line in listing if line.endswith("released_row.csv")]
    with edited(world.campus, "releases/SHA256SUMS", line[:64], "0" * 64):
        output = hospital.quad("load", "authority", fails=True)
    assert "released_row.csv differs from SHA256SUMS" in output


def test_another_vendors_facts_come_as_files_stamped_with_versions(world):
    """The hospital now keys its own facts, from the plain CSV files of a release."""
    hospital, releases = world.members["hospital"], world.campus.folder / "releases"
    world.run("hospital")
    feed = hospital.folder / "feeds/activity"

    def read(name):
        with (releases / f"{name}.csv").open(newline="") as file:
            return list(csv.DictReader(file))

    def write(name, header, rows):
        with (feed / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])

    versions = read("department")
    accounts = {row["gl_account_code"]: row["gl_account_key"] for row in read("gl_account")}
    added = world.chart.lines(random.Random(1), 50, world.departments)
    keyed = [
        (line_id, day, version["department_key"], accounts[account], *rest)
        for line_id, day, department, account, *rest in added
        for version in versions
        if version["department_code"] == department
        and version["valid_from"] <= str(day) <= version["valid_to"]
    ]
    columns = "line_id date department_key gl_account_key measure amount currency"
    write("keyed_lines", columns, keyed)
    assert "keys_are_stamped_with_a_release" in refused(hospital)

    def stamp():
        stamps = [(name, *world.version(name)) for name in ("department", "gl_account")]
        write("versions", "dimension major minor", stamps)

    stamp()
    world.run("hospital")
    world.published["hospital"][0].extend(added)
    by = ["member", "department.school_name", "gl_account.gl_account_name"]
    assert world.drill(by)[0] == world.central(by)

    world.chart.rename_account(added[0][3].partition("-")[2], "Renamed again")
    world.campus.quad("run")
    for name in world.members:
        world.run(name)
    with pytest.raises(psycopg2.Error, match=": hospital must take a major release of gl_account"):
        world.drill(by)
    stamp()
    world.run("hospital")
    world.published["hospital"][0].extend(added)
    assert world.drill(by)[0] == world.central(by)

    for name in ("keyed_lines", "versions"):
        (feed / f"{name}.csv").unlink()
    hospital.quad("run", "--confirm", "activity")
    world.run("hospital")


def test_the_demo_walks_through_a_refusal_and_the_recovery():
    with tempfile.TemporaryDirectory(prefix="quad-") as folder:
        finished = CliRunner().invoke(demo.app, ["federation", "--keep", f"{folder}/kept"])
        assert finished.exit_code == 0, finished.exception
        assert len(list(Path(folder).glob("kept/*/dbt_project.yml"))) == 3
    output = finished.output
    story = ["Released department 1.1", "Note: department: hospital 1.0, press 1.1", "4 back-dated"]
    story += ["Released gl_account 2.0", "hospital must take a major release", "The recovery"]
    places = [output.index(each) for each in story]
    assert places == sorted(places)
    assert "account_group" in output[places[-1] :]
