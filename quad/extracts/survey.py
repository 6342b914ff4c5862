"""What is known of a query's rows before they are written: columns, count and totals."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad.errors import QuadError

WHOLE_NUMBERS = ("smallint", "integer", "bigint")
FLOATS = ("real", "double precision")
TIMES = ("date", "timestamp without time zone", "timestamp with time zone")
# Every other type is written as PostgreSQL's text for it.
NOT_TEXT = (*WHOLE_NUMBERS, *FLOATS, *TIMES, "numeric", "boolean")
DECIMAL_DIGITS = 38


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    # A numeric's decimal places: as declared, or else the most that any value has.
    scale: int | None = None
    # False if some value, such as NaN or an infinite date, is beyond Parquet's like type.
    fits_parquet: bool = True

    @property
    def identifier(self) -> sql.Identifier:
        return sql.Identifier(self.name)


@dataclass(frozen=True)
class Rows:
    """A query that gives the same rows each time it is run, and what it holds."""

    query: str
    columns: tuple[Column, ...]
    count: int
    totals: dict[str, str]
    # No row has more bytes of text.
    text_bytes: int


def fix_text_forms(cursor: Cursor, time_zone: str = "UTC") -> None:
    """So that a value's text is the same whatever the server's or the user's settings."""
    cursor.execute(
        """
        set local datestyle = 'ISO'; set local intervalstyle = 'postgres';
        set local extra_float_digits = 1; set local bytea_output = 'hex'; set local timezone = %s
        """,
        [time_zone],
    )


def describe(cursor: Cursor, query: str) -> list[Column]:
    cursor.execute(f"select * from ({query}) as result limit 0")
    described = cursor.description or ()
    if not described:
        raise QuadError("The query selects no column.")
    [(name, uses)] = Counter(column.name for column in described).most_common(1)
    if uses > 1:
        raise QuadError(f"The query has {uses} columns named {name!r}. Rename them with `as`.")
    cursor.execute(
        "select format_type(type, -1) from unnest(%s::oid[]) as type",
        [[column.type_code for column in described]],
    )
    return [
        Column(column.name, type_name, column.scale if column.scale in range(1001) else None)
        for column, (type_name,) in zip(described, cursor.fetchall(), strict=True)
    ]


def survey(cursor: Cursor, query: str) -> Rows:
    declared = describe(cursor, query)
    measures = [
        sql.SQL(f"json_build_object({_measures(column)})").format(column.identifier)
        for column in declared
    ]
    cursor.execute(
        sql.SQL("select count(*), {} from ({}) as result").format(
            sql.SQL(", ").join(measures), sql.SQL(query)
        )
    )
    count, *found = cursor.fetchall()[0]
    pairs = list(zip(declared, found, strict=True))
    return Rows(
        query,
        tuple(_as_measured(*pair) for pair in pairs),
        count,
        totals={column.name: its["total"] for column, its in pairs if "total" in its},
        text_bytes=sum(its.get("bytes") or 0 for its in found),
    )


def _measures(column: Column) -> str:
    total = "'total', coalesce(sum({0}), 0)::text"
    if column.type == "numeric":
        # In PostgreSQL, NaN is greater than infinity.
        return (
            total + ", 'scale', max(scale({0})), "
            "'digits', length(trunc(max(abs({0})))::text), "
            "'is_beyond', max(abs({0})) >= 'Infinity'"
        )
    if column.type in WHOLE_NUMBERS and not column.name.endswith("_key"):
        return total
    if column.type in TIMES:
        return "'is_beyond', min({0}) < '0001-01-01' or max({0}) >= '10000-01-01'"
    return "" if column.type in NOT_TEXT else "'bytes', max(octet_length({0}::text))"


def _as_measured(column: Column, found: dict[str, Any]) -> Column:
    fits, scale = not found.get("is_beyond"), None
    if column.type == "numeric":
        scale = column.scale or found["scale"] or 0
        fits = fits and (found["digits"] or 0) + scale <= DECIMAL_DIGITS
    return Column(column.name, column.type, scale, fits)
