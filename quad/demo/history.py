"""Builds the demo university and its years of history."""

import math
from collections.abc import Callable
from datetime import date, timedelta

from quad.demo import books, university
from quad.demo.database import Database, DemoError, transaction

MIN_LINES = 5_000
MAX_LINES = 100_000_000
# Banner's mark for "no next change" is the end of 2099.
CALENDAR_YEARS = range(1950, 2081)


def build(
    url: str,
    *,
    lines: int = 60_000,
    seed: int = 1,
    today: date = date(2026, 3, 16),
    progress: Callable[[str], None] = lambda _message: None,
) -> None:
    """Fill an empty database with a Banner finance system as at `today`.

    `lines` is the number of FGBTRND rows. It is all one transaction, so a build
    that fails leaves the database empty.
    """
    _check_arguments(lines, seed, today)
    this_year = books.fiscal_year(today)
    years = range(this_year - (2 if lines < 1_000_000 else 4), this_year + 1)
    first_day = books.year_start(years[0])
    with transaction(url) as database:
        _require_empty(database)
        progress("Setting up the chart of accounts")
        _create_tables(database, lines, seed, first_day, today)
        university.found(
            database,
            lines=lines,
            first_day=first_day,
            next_year=books.year_start(this_year + 1),
        )
        for year in years:
            progress(f"Posting fiscal year {year}")
            _play_year(database, year, today, lines)
        progress(f"Indexing {database.state().ledger_lines:,} ledger lines")
        database.run("schema/ledger_indexes")
        _analyze(database)


def _check_arguments(lines: int, seed: int, today: date) -> None:
    if not MIN_LINES <= lines <= MAX_LINES:
        raise DemoError(f"The demo has {MIN_LINES:,} to {MAX_LINES:,} ledger lines, not {lines:,}.")
    if seed.bit_length() > 63:
        raise DemoError(f"The seed {seed} is too large: it must fit in 64 bits.")
    if today.year not in CALENDAR_YEARS:
        raise DemoError(
            f"The demo's date must be in {CALENDAR_YEARS[0]} to {CALENDAR_YEARS[-1]}, "
            f"not {today.year}."
        )


def _require_empty(database: Database) -> None:
    if database.is_built():
        raise DemoError("This database already holds a demo university.")
    taken = database.query(
        "select nspname from pg_namespace"
        " where nspname in ('fimsmgr', 'saturn', 'simulator') order by nspname"
    )
    if taken:
        raise DemoError(
            f"This database already has a schema {taken[0][0]}. "
            "The demo university needs an empty database."
        )


def _create_tables(database: Database, lines: int, seed: int, first_day: date, today: date) -> None:
    for script in ("chart", "calendar", "parties", "ledger", "common_columns"):
        database.run(f"schema/{script}")
    database.run(
        "schema/simulator",
        first_day=first_day,
        today=today,
        breadth=int(2 * math.log(lines / 3_000)),
        vendors=math.isqrt(lines) // 2,
    )
    database.run("schema/functions", seed=seed)
    database.run("schema/workspace")
    database.run("schema/finance_security")
    database.run("ledger/rules")
    database.run("business/recipes")
    _analyze(database)


def _play_year(database: Database, year: int, today: date, lines: int) -> None:
    """Post one fiscal year, with its share of the lines that are still wanted."""
    first_day = books.year_start(year)
    last_day = min(today, books.year_start(year + 1) - timedelta(days=1))
    before = database.state().ledger_lines
    books.open_year(database, first_day)
    opened = database.state().ledger_lines

    # Later years' openings need lines too, and more once there are orders to roll.
    later_years = books.fiscal_year(today) - year
    reserved = later_years * (1.2 * (opened - before) + 0.01 * lines)
    share = ((last_day - first_day).days + 1) / ((today - first_day).days + 1)
    # Aim low, since a shortfall can be made up and an excess cannot.
    goal = opened + int(0.98 * share * (lines - opened - reserved))

    books.post_due(database, first_day, last_day, lines)
    books.trade(database, first_day, last_day, goal - database.state().ledger_lines)
    if last_day == today:
        books.top_up(database, first_day, today, lines - database.state().ledger_lines)
    books.summarise(database, last_day)


def _analyze(database: Database) -> None:
    [(tables,)] = database.query(
        "select string_agg(format('%I.%I', schemaname, tablename), ', ')"
        " from pg_tables where schemaname in ('fimsmgr', 'saturn', 'simulator')"
    )
    database.query(f"analyze {tables}")
