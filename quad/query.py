"""`quad sql`: runs a query, as the warehouse's owner or as a reader."""

import csv
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import psycopg2
import sqlparse
from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad.display import print_table
from quad.editions import PUBLISHED, Edition
from quad.errors import QuadError
from quad.project import Project

MOST_ROWS_ON_A_TERMINAL = 1000
TEXT_TYPES = frozenset(psycopg2.STRING.values)
# A spreadsheet would run such text as a formula; a leading apostrophe keeps it text.
KEPT_AS_TEXT = r"""
    case when {0} ~ '^[-=+@\t\r]' and {0} !~ '^[-+]?[0-9.]*$' then '''' || {0} else {0} end
"""


@contextmanager
def session(
    project: Project, reader: str | None = None, edition: Edition = PUBLISHED
) -> Iterator[Cursor]:
    with project.transaction() as cursor:
        edition.choose(cursor)
        if reader is not None:
            _act_as(cursor, reader)
        yield cursor


def statements(text: str) -> list[str]:
    found = sqlparse.split(sqlparse.format(text, strip_comments=True), strip_semicolon=True)
    if not any(found):
        raise QuadError("The query is empty.")
    return list(filter(None, found))


def run(cursor: Cursor, text: str) -> None:
    """Runs every statement, and prints what the last one returns."""
    *earlier, last = statements(text)
    for statement in earlier:
        cursor.execute(statement)
    show(cursor, last)


def show(cursor: Cursor, statement: str) -> None:
    if not _can_be_streamed(cursor, statement):
        cursor.execute(statement)
        _print_result(cursor)
    elif sys.stdout.isatty():
        _print_first_rows(cursor, statement)
    else:
        write_csv(cursor, statement, sys.stdout.buffer)


def _act_as(cursor: Cursor, reader: str) -> None:
    cursor.execute("select exists (select from pg_roles where rolname = %s)", [reader])
    if cursor.fetchall()[0][0]:
        role = reader
    else:
        print(f"{reader!r} is not a reader here, so has no grant.", file=sys.stderr)
        cursor.execute("select reader from control.roles")
        role = cursor.fetchall()[0][0]
    # `set role none` would mean the owner, who sees everything.
    cursor.execute("select set_config('role', %s, false), current_user", [role])
    if cursor.fetchall()[0][1] != role:
        raise QuadError(f"Cannot act as {reader!r}.")


def _can_be_streamed(cursor: Cursor, statement: str) -> bool:
    """Whether the statement is a plain query. If so, the cursor now describes its columns."""
    with cursor.connection.cursor() as control:
        control.execute("savepoint probe")
        try:
            cursor.execute(f"select * from ({statement}) as result limit 0")
        except psycopg2.Error:
            control.execute("rollback to savepoint probe")
            return False
        # Parallel plans and later statements should not run in a subtransaction.
        control.execute("release savepoint probe")
    return True


def _headers(cursor: Cursor) -> list[str]:
    return [column.name for column in cursor.description or []]


def _print_result(cursor: Cursor) -> None:
    if cursor.description is None:
        print(cursor.statusmessage, file=sys.stderr)
    elif sys.stdout.isatty():
        print_table(_headers(cursor), cursor)
    else:
        csv.writer(sys.stdout, lineterminator="\n").writerows([_headers(cursor), *cursor])


def _print_first_rows(cursor: Cursor, query: str) -> None:
    headers = _headers(cursor)
    limited = f"select * from ({query}) as result limit {MOST_ROWS_ON_A_TERMINAL + 1}"
    buffer = io.StringIO()
    cursor.copy_expert(f"copy ({limited}) to stdout (format csv)", buffer)
    rows = [row or [""] for row in csv.reader(io.StringIO(buffer.getvalue()))]
    print_table(headers, rows[:MOST_ROWS_ON_A_TERMINAL])
    if len(rows) > MOST_ROWS_ON_A_TERMINAL:
        print(f"Only the first {MOST_ROWS_ON_A_TERMINAL:,} rows. Pipe the output to get them all.")


def write_csv(cursor: Cursor, query: str, file: BinaryIO) -> None:
    """The cursor must have run the query, if only for its columns."""
    names, values = [], []
    for place, column in enumerate(cursor.description or []):
        name = sql.Identifier(f"column_{place}")
        value = sql.SQL(KEPT_AS_TEXT).format(name) if column.type_code in TEXT_TYPES else name
        names.append(name)
        values.append(sql.SQL("{} as {}").format(value, sql.Identifier(column.name)))
    copy = sql.SQL("copy (select {} from ({}) as result ({})) to stdout (format csv, header)")
    comma = sql.SQL(", ")
    cursor.copy_expert(copy.format(comma.join(values), sql.SQL(query), comma.join(names)), file)
