"""The telephone office, which writes a file of charges for each month."""

import csv
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from quad.demo.database import Database

DAYS_OF_HISTORY = 365
COLUMNS = (
    "invoice_number, charge_id, charged_on, charge_type, extension, number_called, minutes, "
    "amount, person_code, cost_collector_code"
)
# The month that is still running has no invoice yet.
INVOICES = """
    select invoice_number, sum(amount) from simulator.charge, simulator.state
    where charged_on < date_trunc('month', today) group by 1 order by 1
"""


def build(database: Database, feeds: Path) -> None:
    database.run("offices/telephone/tables")
    today = database.state().today
    _charge(database, feeds, today - timedelta(days=DAYS_OF_HISTORY), today)


def advance(database: Database, feeds: Path, day: date) -> None:
    _charge(database, feeds, day, day)


def _charge(database: Database, feeds: Path, first_day: date, last_day: date) -> None:
    database.run("offices/telephone/charge", first_day=first_day, last_day=last_day)
    charges = database.query(
        f"select {COLUMNS} from simulator.charge where charged_on >= %(month)s order by 1, 2",
        month=first_day.replace(day=1),
    )
    folder = feeds / "telephone"
    folder.mkdir(parents=True, exist_ok=True)
    for invoice, rows in groupby(charges, key=lambda row: row[0]):
        _write(folder / f"charges-{invoice}.csv", COLUMNS.split(", "), rows)
    _write(folder / "invoices.csv", ["invoice_number", "amount"], database.query(INVOICES))


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
