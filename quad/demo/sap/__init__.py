"""The demo university's medical school: a seeded simulator of SAP ECC, kept in euros."""

from datetime import date

from quad.demo import books
from quad.demo.database import Database, transaction

CURRENCY = "EUR"
YEARS = 3
# With this, the school's ledger is about a tenth of the campus's.
CAMPUS_LINES_FOR_A_DAILY_DOCUMENT = 20_000


def build(url: str, *, campus_lines: int, seed: int, today: date) -> None:
    """Fill an empty database with the school's books as at `today`, in one transaction."""
    this_year = books.fiscal_year(today)
    first_day = books.year_start(this_year - YEARS + 1)
    with transaction(url) as database:
        database.run("sap/tables")
        database.run(
            "sap/simulator",
            first_day=first_day,
            today=today,
            documents_a_day=max(2, campus_lines // CAMPUS_LINES_FOR_A_DAILY_DOCUMENT),
        )
        database.run("schema/functions", seed=seed)
        database.run(
            "sap/school", first_day=first_day, pharmacy_moves_on=books.year_start(this_year)
        )
        _play(database, first_day, today)
        database.query("analyze")


def advance(url: str, until: date) -> None:
    """Play the days that the school is behind the campus."""
    with transaction(url) as database:
        database.require_built()
        for (first_day,) in database.query(
            "select today + 1 from simulator.state where today < %(until)s for update", until=until
        ):
            database.query("update simulator.state set today = %(until)s", until=until)
            database.run("sap/tidy")
            _play(database, first_day, until)


def _play(database: Database, first_day: date, last_day: date) -> None:
    # Compiling these queries takes longer than running them.
    database.query("set local jit = off")
    for script in ("rates", "plan", "business"):
        database.run(f"sap/{script}", first_day=first_day, last_day=last_day)
    for script in ("purchase", "post", "totals"):
        database.run(f"sap/{script}")
