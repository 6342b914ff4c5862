"""Checks raw's counts and sums against the source's, in the snapshot that raw was loaded from."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from loaders import conditions, data_types
from loaders.database import column_list
from loaders.ways import Night
from loaders.ways.control_total import raw_totals

# With more rows written than this, the whole table is checked.
MOST_KEYS = 50_000


@dataclass(frozen=True)
class Check:
    rows: int
    is_whole: bool
    # Which figure differs, without any value. None if none does.
    fault: str | None


def check(night: Night, written_at: int | None) -> Check:
    """Only the rows written at that tick, if one is given and they are few."""
    table = night.table
    amounts = [
        name
        for name in night.source.exact_numbers(table)
        if data_types.kind(table.column_types[name]) == "number"
        and not any(column.personal for column in table.columns if column.name == name)
        and not data_types.is_whole(table.column_types[name])
    ]
    names = conditions.lookup_columns(table)
    # Lists of several columns' values can match most of a table. One that is compared whole
    # anyway is sooner added up whole.
    is_by_key = len(names) == 1 or (names and (table.changes.log or table.changes.can_miss))
    keys = _written_keys(night, names, written_at) if written_at and is_by_key else None
    # A way that can miss changes answers only for the keys that it wrote. Any other is exact for
    # all that the lists match, which need not then come here row by row.
    by = [conditions.column(table, name) for name in names if keys and table.changes.can_miss]
    sums = [sa.func.sum(conditions.column(table, name)) for name in amounts]
    query = sa.select(*by, sa.func.count(), *sums).group_by(*by)
    if keys:
        query = query.where(conditions.one_of_rows(table, names, keys))

    ours, theirs = (
        {row[: len(by)]: row[len(by) :] for row in rows}
        for rows in (raw_totals(night, query), night.source.select_from(table, query))
    )
    figures = ["the count of rows", *(f"the sum of {name}" for name in amounts)]
    nothing = (0, *(None for _ in amounts))
    parts = keys if keys and by else {()}
    faults = (
        figure
        for key in parts
        for figure, *values in zip(
            figures, ours.get(key, nothing), theirs.get(key, nothing), strict=True
        )
        if not _agree(*values)
    )
    return Check(sum(ours.get(key, nothing)[0] for key in parts), not keys, next(faults, None))


def _written_keys(night: Night, names: list[str], tick: int) -> set[tuple[Any, ...]] | None:
    rows = night.warehouse.rows(
        "select {names} from {raw} where _tick = {tick} limit {most} + 1",
        names=column_list(names),
        raw=night.raw.relation,
        tick=tick,
        most=MOST_KEYS,
    )
    return set(rows) if len(rows) <= MOST_KEYS else None


def _agree(ours: Any, theirs: Any) -> bool:
    if not isinstance(ours, Decimal) or theirs is None:
        return bool(ours == theirs)
    # An unreadable amount spoils its sum. SQLite adds in floating point, hence the rounding.
    return ours.is_nan() or round(Decimal(theirs) - ours, -int(ours.as_tuple().exponent)) == 0
