"""The payroll office, which says how jobs are funded and who got the ledger's pay."""

from datetime import date
from pathlib import Path

from quad.demo.database import Database
from quad.demo.offices import personnel


def build(database: Database, feeds: Path) -> None:
    personnel.build(database, feeds)
    database.run("offices/payroll/tables")
    database.run("offices/payroll/fund_jobs")
    database.run("offices/payroll/distribute")


def advance(database: Database, feeds: Path, day: date) -> None:
    personnel.advance(database, feeds, day)
    database.run("offices/payroll/change_funding", day=day, day_number=day.toordinal())
    database.run("offices/payroll/follow_corrections")
    database.run("offices/payroll/distribute")
