"""Reads xlsx, xls, xlsb and ods with calamine, as text."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from loaders import data_types
from loaders.declarations import FileFormat, Table
from loaders.errors import LoadError
from loaders.files import limits, notes
from loaders.files.dates import readings
from loaders.files.header import Header, NoHeader, find_header
from loaders.files.sheet import Rows, Sheet


def read_workbook(path: Path, name: str, table: Table) -> list[Sheet]:
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        pages = [_page(book, title) for title in _titles(book, table.files.sheet)]
    except CalamineError as error:
        raise LoadError(f"the workbook is damaged, or needs a password ({error}).") from None

    sheets, failures = [], {}
    for page in (page for page in pages if page.height):
        try:
            sheets.append(_sheet(page, table))
        except NoHeader as failure:
            failures[page.name] = failure
    if not sheets:
        raise next(
            iter(failures.values()), LoadError("the workbook has no such sheet, or no cell.")
        )
    if len(sheets) > 1 and table.files.sheet is None:
        raise LoadError(
            f"the sheets {', '.join(sheet.name for sheet in sheets)} all have the columns. "
            'Say which to load with `sheet`, or "*" for all.'
        )
    for title, reason in failures.items():
        notes.warning(f"{name}: the sheet {title} is not loaded: {reason}")
    return sheets if len(sheets) > 1 else [replace(sheets[0], name="")]


def _titles(book: CalamineWorkbook, wanted: str | None) -> Iterator[str]:
    for sheet in book.sheets_metadata:
        is_shown = (
            sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        if sheet.name == wanted or (
            is_shown and fnmatch(sheet.name.lower(), (wanted or "*").lower())
        ):
            yield sheet.name


def _page(book: CalamineWorkbook, title: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(title, load_merged_cells=False)


def _sheet(page: CalamineSheet, table: Table) -> Sheet:
    cells: list[list[Any]] = page.to_python(skip_empty_area=False, preserve_errors=True)
    top = (page.start or (0, 0))[0]
    header = find_header(
        (
            Header([_text(cell, FileFormat()) or "" for cell in row], {}, number)
            for number, row in enumerate(cells[top : top + limits.ROWS_ABOVE_HEADER + 1], top + 1)
        ),
        table,
    )
    kinds = {
        place: data_types.kind(table.column_types[name]) for name, place in header.places.items()
    }
    # A label that is merged down several rows is each one's. An amount would be counted again.
    for (first, place), (last, _) in _merged(page):
        if first >= header.row and kinds.get(place, "number") != "number":
            for row in cells[first + 1 : last + 1]:
                row[place] = cells[first][place]
    if not table.files.date_order:
        for place in header.places_of_kind("time", table):
            _refuse_half_converted([row[place] for row in cells[header.row :]], header, place)
    columns = []
    for place in range(len(header.titles)):
        as_text = _number_text if kinds.get(place) == "number" else _text
        form = table.files if kinds.get(place, "text") != "text" else FileFormat()
        texts = map(partial(as_text, form=form), (row[place] for row in cells[header.row :]))
        columns.append(pa.array(texts, pa.string()))
    rows = Rows(columns, np.arange(header.row + 1, len(cells) + 1))
    return Sheet(header, lambda: iter([rows]), page.name)


def _refuse_half_converted(cells: list[object], header: Header, place: int) -> None:
    """A spreadsheet that expects the other order swaps the dates that it can, and leaves text."""
    dates = [cell for cell in cells if isinstance(cell, date)]
    if any(each.day > 12 for each in dates) or all(each.day == each.month for each in dates):
        return
    for row, cell in enumerate(cells, header.row + 1):
        if isinstance(cell, str) and readings(cell.strip().partition(" ")[0]).count(None) == 1:
            raise LoadError(
                f"row {row}, column {header.titles[place]}: {cell!r} is text, and no date cell has "
                "a day above 12, so a spreadsheet may have swapped their days and months. "
                "Use the file that it was made from or, if they are right, declare `date_order`."
            )


def _merged(page: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return page.merged_cell_ranges
    except CalamineError:  # An ods file does not say.
        return []


def _text(cell: object, form: FileFormat) -> str | None:
    match cell:
        case str():
            return cell or None
        case float():
            # A spreadsheet keeps 15 digits. A longer number has lost some, and shows it.
            return f"{cell + 0:.15G}"
        case bool():
            return str(cell).lower()
        case CellError():
            return cell.value
        case date() if form.timestamp_format:
            return cell.strftime(form.timestamp_format)
        case _:
            return str(cell)


def _number_text(cell: object, form: FileFormat) -> str | None:
    """A number cell is never in doubt, so it is written in a way that is not either."""
    text = _text(cell, form)
    if not (text and isinstance(cell, float)):
        return text
    if text[-4:-3] == "." and "E" not in text:
        text += "0"
    return text.replace(".", form.decimal_mark or ".")
