"""The registrar's office: each synthetic student's career is planned, and Banner follows it."""

from datetime import date
from pathlib import Path

from quad.demo.database import Database

YEARS_OF_COHORTS = 8
YEARS_PLANNED_AHEAD = 2


def build(database: Database, feeds: Path) -> None:
    today = database.state().today
    years = {
        "first_year": today.year - YEARS_OF_COHORTS,
        "last_year": today.year + YEARS_PLANNED_AHEAD,
    }
    database.run("offices/student/tables")
    database.run("offices/student/catalogue", **years)
    database.run("offices/student/careers", cohorts=YEARS_OF_COHORTS + 1)
    database.run("offices/student/record", first_day=date.min, last_day=today)


def advance(database: Database, feeds: Path, day: date) -> None:
    database.run("offices/student/record", first_day=day, last_day=day)
