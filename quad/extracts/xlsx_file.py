"""Rows as an Excel workbook, a row at a time. What Excel has no like value for is text."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
from psycopg2.extensions import cursor as Cursor
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from quad.errors import QuadError
from quad.extracts.batches import batches
from quad.extracts.survey import FLOATS, TIMES, WHOLE_NUMBERS, Rows

MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
# Excel keeps 15 digits. That may shorten a ratio, but never an amount or a long identifier.
MOST_ROUNDING = Decimal("0.000001")
Cell = str | bool | float | date


def write_xlsx(cursor: Cursor, rows: Rows, path: Path) -> None:
    if rows.count > MOST_ROWS:
        raise QuadError(
            f"There are {rows.count:,} rows, and a worksheet holds {MOST_ROWS:,}. "
            "Filter them, or choose csv or parquet."
        )
    with TemporaryDirectory(dir=path.parent) as work:
        book = Workbook(path, {"constant_memory": True, "tmpdir": work, "use_zip64": True})
        _fill(book, cursor, rows, Path(work))
        try:
            book.close()
        except FileCreateError as error:
            raise QuadError(f"Cannot write {path.name}: {error}") from error


def _fill(book: Any, cursor: Cursor, rows: Rows, work: Path) -> None:
    sheet = book.add_worksheet("Rows")
    # Formatted as text, a cell stays text even when someone edits it.
    as_text = book.add_format({"num_format": "@"})
    writers = {
        str: (sheet.write_string, as_text),
        bool: (sheet.write_boolean, None),
        float: (sheet.write_number, None),
        date: (sheet.write_datetime, book.add_format({"num_format": "yyyy-mm-dd"})),
        datetime: (sheet.write_datetime, book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})),
    }
    heading = book.add_format({"num_format": "@", "bold": True})
    for place, column in enumerate(rows.columns):
        sheet.set_column(place, place, max(len(column.name) + 2, 19))
        sheet.write_string(0, place, column.name, heading)
    sheet.freeze_panes(1, 0)

    cell_makers = [CELL_MAKERS.get(column.type, str) for column in rows.columns]
    schema = pa.schema((column.name, pa.string()) for column in rows.columns)
    records = (
        record
        for batch in batches(cursor, rows, schema, work)
        for record in zip(*batch.to_pydict().values(), strict=True)
    )
    for number, record in enumerate(records, start=1):
        for place, text in enumerate(record):
            if text is not None:
                cell = cell_makers[place](text)
                write, style = writers[type(cell)]
                if write(number, place, cell, style):
                    raise QuadError(
                        f"In row {number:,}, {schema.names[place]} is longer than a cell's "
                        f"{MOST_CHARACTERS:,} characters. Shorten it, or choose csv or parquet."
                    )


@lru_cache(maxsize=4096)
def _number(text: str) -> Cell:
    value = Decimal(text)
    if not value.is_finite() or value.adjusted() > 300:
        return text
    kept = Decimal(f"{value:.15g}")
    return float(kept) if abs(kept - value) < MOST_ROUNDING else text


def _time(text: str) -> Cell:
    try:
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:  # Infinite, or outside the years 1 to 9999.
        return text
    # Excel's calendar begins in 1900, and takes a time on its first day for a time alone.
    if " " in text:
        return moment if moment >= datetime(1900, 1, 2) else text
    return moment.date() if moment.year >= 1900 else text


CELL_MAKERS: dict[str, Callable[[str], Cell]] = {
    **dict.fromkeys((*WHOLE_NUMBERS, *FLOATS, "numeric"), _number),
    **dict.fromkeys(TIMES, _time),
    "boolean": lambda text: text == "true",
}
