"""The people whom every other office shares. All are synthetic."""

from datetime import date
from pathlib import Path

from quad.demo.database import Database

LEDGER_LINES_PER_EMPLOYEE = 200
FEWEST_EMPLOYEES = 150
STUDENTS_PER_EMPLOYEE = 4


def build(database: Database, feeds: Path) -> None:
    employees = max(FEWEST_EMPLOYEES, database.state().ledger_lines // LEDGER_LINES_PER_EMPLOYEE)
    database.run(
        "offices/people/people", employees=employees, students=employees * STUDENTS_PER_EMPLOYEE
    )


def advance(database: Database, feeds: Path, day: date) -> None:
    database.run("offices/people/change_a_name", day=day, day_number=day.toordinal())
