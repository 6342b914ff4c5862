"""Tables and figures for people to read."""

import re
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import TextIO

from rich import box, filesize
from rich.console import Console
from rich.table import Table
from rich.text import Text

NUMBER = re.compile(r"-?[\d,]+(\.\d+)?")
CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO | None = None
) -> None:
    file = file or sys.stdout
    cells = [[_text(value) for value in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, header in enumerate(headers):
        is_numeric = all(NUMBER.fullmatch(row[place].plain or "0") for row in cells)
        table.add_column(_text(header), justify="right" if is_numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*row)
    # A log has no width to fit.
    Console(file=file, width=None if file.isatty() else 1000).print(table)


def _text(value: object) -> Text:
    """A value as plain text, which can carry neither markup nor a terminal's commands."""
    if isinstance(value, datetime):
        return Text(moment(value))
    if isinstance(value, Decimal):
        return Text(f"{value:,}")
    return Text(plain_text("" if value is None else str(value)))


def plain_text(text: str) -> str:
    return CONTROL_CHARACTER.sub(" ", text)


def moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def count(number: float) -> str:
    return f"{number:,.0f}"


def size(byte_count: float) -> str:
    return filesize.decimal(int(byte_count))


def duration(seconds: float) -> str:
    units = {"days": 86_400, "h": 3600, "min": 60, "s": 1}
    unit = next((name for name, length in units.items() if seconds >= 2 * length), "s")
    number = seconds / units[unit]
    return f"{round(number, 1 if number < 10 else 0):g} {unit}"
