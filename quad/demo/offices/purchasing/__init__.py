"""The purchasing office, which keeps the orders, invoices and cheques that the ledger posts."""

from datetime import date, timedelta
from pathlib import Path

from quad.demo.database import Database

DAYS_OF_DRAFTS = 10


def build(database: Database, feeds: Path) -> None:
    database.run("offices/purchasing/tables")
    today = database.state().today
    _keep_up(database, today - timedelta(days=DAYS_OF_DRAFTS), today)


def advance(database: Database, feeds: Path, day: date) -> None:
    _keep_up(database, day, day)


def _keep_up(database: Database, first_day: date, last_day: date) -> None:
    database.run("offices/purchasing/posted_documents")
    database.run("offices/purchasing/unposted_documents", first_day=first_day, last_day=last_day)
    database.run("offices/purchasing/enter_orders")
    database.run("offices/purchasing/enter_invoices")
    database.run("offices/purchasing/pay")
    database.run("offices/purchasing/discard_drafts", day=last_day - timedelta(days=DAYS_OF_DRAFTS))
