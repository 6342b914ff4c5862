"""Rows as CSV, straight from COPY."""

from collections.abc import Iterable
from pathlib import Path

from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad.errors import QuadError
from quad.extracts.survey import NOT_TEXT, Column, Rows
from quad.query import KEPT_AS_TEXT

# Text's own leading apostrophe gets another, so that dropping the first always gives the value.
REVERSIBLY_KEPT_AS_TEXT = f"case when {{0}} ^@ '''' then '''' || {{0}} else {KEPT_AS_TEXT} end"


def write_csv(cursor: Cursor, rows: Rows, path: Path) -> None:
    for column in rows.columns:
        if column.name.startswith(tuple("-=+@\t\r")):
            raise QuadError(
                f"A spreadsheet would run the heading {column.name!r}. Rename it with `as`."
            )
    copy_values(cursor, rows, map(_kept_as_text, rows.columns), path)


def copy_values(cursor: Cursor, rows: Rows, values: Iterable[sql.Composable], path: Path) -> None:
    """Writes one of the values for each column, under that column's name."""
    named = [
        sql.SQL("{} as {}").format(value, column.identifier)
        for value, column in zip(values, rows.columns, strict=True)
    ]
    copy = "copy (select {} from ({}) as result) to stdout (format csv, header, encoding 'utf8')"
    with path.open("wb") as file:
        cursor.copy_expert(
            sql.SQL(copy).format(sql.SQL(", ").join(named), sql.SQL(rows.query)), file
        )
    if cursor.rowcount != rows.count:
        raise QuadError(f"{rows.count:,} rows were counted, but {cursor.rowcount:,} then read.")


def _kept_as_text(column: Column) -> sql.Composable:
    if column.type in NOT_TEXT:
        return column.identifier
    return sql.SQL(REVERSIBLY_KEPT_AS_TEXT).format(column.identifier + sql.SQL("::text"))
