"""The office of sponsored programs, which looks after the grants that the ledger already has.

It adds and deletes none: the ledger numbers its next grant by counting them.
"""

from datetime import date
from pathlib import Path

from quad.demo.database import Database


def build(database: Database, feeds: Path) -> None:
    database.run("offices/awards/name_investigators")
    database.run("offices/awards/history")


def advance(database: Database, feeds: Path, day: date) -> None:
    database.run("offices/awards/name_investigators")
    database.run("offices/awards/amend", day=day, day_number=day.toordinal())
