"""The demo university's feed of who may read what."""

import csv
from datetime import date
from pathlib import Path

from quad.demo import books
from quad.demo.database import transaction
from quad.demo.university import (
    CHART,
    HISTORY_DEPARTMENT,
    PHYSICS_DEPARTMENT,
    PHYSICS_ORGANISATION,
    SCIENCE_SCHOOL,
)

HEADER = "username,subject,source_system,scope,code,starts_on,ends_on"
SUBJECTS = ("finance", "payroll", "personnel", "student", "telephone")
# The two grants that university/grants.sql always gives to Physics.
RUNNING_GRANT = f"{CHART}-500001-{PHYSICS_ORGANISATION}"
ENDED_GRANT = f"{CHART}-500002-{PHYSICS_ORGANISATION}"


def write_authorizations(url: str, folder: Path) -> None:
    """Write `authorizations.csv` into `folder`, for the `roles` system."""
    with transaction(url) as database:
        database.require_built()
        start = database.state().first_day
    first_year_end = date(books.fiscal_year(start), 6, 30)
    readers = [
        ("demo_controller", "all", None, None, None),
        ("demo_science_dean", "department", SCIENCE_SCHOOL, start, None),
        ("demo_physics_admin", "department", PHYSICS_DEPARTMENT, start, None),
        ("demo_history_admin", "department", HISTORY_DEPARTMENT, start, None),
        ("demo_investigator", "cost_collector", RUNNING_GRANT, start, None),
        ("demo_former_staff", "cost_collector", ENDED_GRANT, start, first_year_end),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "authorizations.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(HEADER.split(","))
        for username, *access in readers:
            writer.writerow([username, "finance", "banner", *access])
        for subject in SUBJECTS:
            writer.writerow(["demo_provost", subject, None, "all", None, None, None])
            chair = ["banner", "department", PHYSICS_DEPARTMENT, start, None]
            writer.writerow(["demo_physics_chair", subject, *chair])
