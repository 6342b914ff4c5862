"""Compares what the contenders published, by codes, since each has keys of its own."""

import tempfile
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import psycopg2
from psycopg2 import sql

from benchmarks.warehouses import Warehouse
from loaders.database import connect

MEASURES = ("actual", "budget", "commitment", "opening_actual", "opening_commitment", "memo")
AMOUNTS = ", ".join(f"round({measure}_amount, 2)" for measure in MEASURES)
SUMS = ", ".join(f"round(sum({measure}_amount), 2)" for measure in MEASURES)
# The school is the one at the time, so this compares the Type 2 keys too.
CODES = "time_month_key, gl_account_code, cost_collector_code, school_code"
DIMENSIONS = """
    left join {accounts} using (gl_account_key) left join {collectors} using (cost_collector_key)
"""
# Millions of cells stay in the database: a month's are summed as hashes.
MONTHS = f"""
    select time_month_key, sum(lines), sum(hashtextextended(cells::text, 0)) from (
        select {CODES}, {{count}} as lines, {SUMS} from {{facts}} {DIMENSIONS} group by {CODES}
    ) as cells
    group by 1
"""
LINES = f"""
    copy (
        select line_id, hashtextextended(row({CODES}, description, {AMOUNTS})::text, 0)
        from {{lines}} {DIMENSIONS}
    ) to stdout
"""
WRONG_LINES = """
    select
        count(*) filter (where theirs.hash <> ours.hash),
        count(*) filter (where ours.hash is null),
        count(*) filter (where theirs.hash is null)
    from theirs full join ours using (line_id)
"""

Totals = dict[tuple[str, int], tuple[Any, ...]]


@dataclass(frozen=True)
class WrongLines:
    stale: int
    deleted: int
    missing: int


def totals(warehouse: Warehouse) -> Totals:
    """Counts and sums by month, account and collector, of the detail and of its aggregate."""
    found = {}
    with connect(warehouse.url) as database:
        for facts, count in {"lines": "count(*)", "balances": "sum(line_count)"}.items():
            query = MONTHS.format(facts=warehouse.star[facts], count=count, **warehouse.star)
            for month, *figures in database.rows("{query}", query=sql.SQL(query)):
                found[facts, month] = tuple(figures)
    return found


def disagreement(ours: Totals, theirs: Totals) -> str | None:
    if not ours:
        return "there are no facts"
    differing = sorted(part for part in ours | theirs if ours.get(part) != theirs.get(part))
    return ", ".join(f"{facts} of {month}" for facts, month in differing) or None


def wrong_lines(suspect: Warehouse, trusted: Warehouse) -> WrongLines:
    """Both must be serving."""
    with closing(psycopg2.connect(suspect.url)) as connection:
        cursor = connection.cursor()
        for name, warehouse in {"theirs": suspect, "ours": trusted}.items():
            with (
                closing(psycopg2.connect(warehouse.url)) as other,
                tempfile.TemporaryFile() as file,
            ):
                other.cursor().copy_expert(LINES.format(**warehouse.star), file)
                file.seek(0)
                cursor.execute(f"create temp table {name} (line_id bigint, hash bigint)")
                cursor.copy_expert(f"copy {name} from stdin", file)
        cursor.execute(WRONG_LINES)
        return WrongLines(*cursor.fetchall()[0])
