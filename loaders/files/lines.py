"""A sheet's lines, typed: its rows less blanks, repeats of the header, remarks and totals."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders import data_types
from loaders.declarations import Column, Table
from loaders.files import notes
from loaders.files.cells import Cells
from loaders.files.header import Header
from loaders.files.later_headers import without_headers
from loaders.files.qualifiers import Qualifiers
from loaders.files.sheet import Rows, Sheet, is_blank, matches, places_of
from loaders.files.totals import Look, Totals


def read_lines(sheet: Sheet, name: str, table: Table) -> Iterator[pa.RecordBatch]:
    header = sheet.header
    _note_columns(header, name, table)
    cells, totals = Cells(sheet, table), Totals(header, table)
    columns = {column.name: column for column in table.columns}
    qualifiers = Qualifiers(header, table)

    def typed(rows: Rows, column: Column) -> pa.Array:
        if column.holds == "place":
            return pc.binary_join_element_wise(name, pa.array(rows.numbers).cast(pa.string()), "|")
        place = header.places.get(column.name)
        texts = pa.nulls(len(rows), pa.string()) if place is None else rows.columns[place]
        return cells.typed(texts, column, rows.numbers)

    for rows in sheet.rows():
        rows = rows.without(_blank_rows(rows))
        rows = without_headers(rows.without(_underlining(rows, header)), header, table)
        if table.files.remarks == "skip" and len(remarks := _remarks(rows, header, table)):
            notes.warning(
                f"{name}: {_listed(rows.numbers[remarks])}: only a remark, so not loaded."
            )
            rows = rows.without(remarks)

        figures = {each: typed(rows, columns[each]) for each in totals.names}
        start, found, note = 0, [], notes.info
        for place, look in totals.candidates(rows):
            totals.add_lines({each: figures[each][start:place] for each in figures})
            start = place + 1
            own = {each: figures[each][place:start] for each in figures}
            if totals.is_total(own, rows.numbers[place], look):
                found.append(place)
                if look not in (Look.LABELLED, Look.BARE):
                    note = notes.warning
        totals.add_lines({each: figures[each][start:] for each in figures})
        if found:
            note(f"{name}: {_listed(rows.numbers[found])}: a total that agrees, so not loaded.")
            kept = np.delete(np.arange(len(rows)), found)
            rows, figures = rows.take(kept), {each: figures[each].take(kept) for each in figures}

        qualifiers.add_lines(rows, figures)
        values = [figures[c.name] if c.name in figures else typed(rows, c) for c in table.columns]
        yield pa.record_batch(values, table.column_names)
    totals.finish()
    qualifiers.finish()
    cells.note_unreadable(name)


def _note_columns(header: Header, name: str, table: Table) -> None:
    if header.row > 1:
        notes.info(f"{name}: the header is row {header.row}, and nothing above it is loaded.")
    for column in table.file_columns:
        if column.name not in header.places:
            notes.warning(f"{name}: no column is {column.name} or an alias of it, so it is empty.")
        elif (title := header.titles[header.places[column.name]].strip()).lower() != column.name:
            notes.info(f"{name}: {column.name} is read from {title!r}.")


def _blank_rows(rows: Rows) -> NDArray[np.int64]:
    places = places_of(is_blank(rows.columns[0]))
    for column in rows.columns[1:]:
        if len(places):
            places = places[places_of(is_blank(column.take(places)))]
    return places


def _underlining(rows: Rows, header: Header) -> NDArray[np.int64]:
    """The dashes that database clients print below the header."""
    if not len(rows) or rows.numbers[0] != header.row + 1 or not header.row:
        return np.arange(0)
    cells = [(column[0].as_py() or "").strip() for column in rows.columns]
    return np.arange(int(len(cells) > 1 and all(re.fullmatch("-{2,}|={2,}", c) for c in cells)))


def _remarks(rows: Rows, header: Header, table: Table) -> NDArray[np.int64]:
    """Rows that have one cell, unless it is an amount or a date in its own column."""
    if len(rows.columns) < 2:
        return np.arange(0)
    places = places_of(pc.or_(is_blank(rows.columns[0]), is_blank(rows.columns[1])))
    few = rows.take(places)
    filled = sum(np.asarray(pc.invert(is_blank(column))).astype(int) for column in few.columns)
    is_remark = np.asarray(filled == 1)
    for name, place in header.places.items():
        value = {"number": r"^\PL*\pL{0,3}\PL*\d\PL*\pL{0,3}\PL*$", "time": r"^[^\pL]*\d[^\pL]*$"}
        if pattern := value.get(data_types.kind(table.column_types[name])):
            is_remark = is_remark & ~np.asarray(matches(few.columns[place], pattern))
    return np.asarray(places[is_remark])


def _listed(numbers: NDArray[np.int64]) -> str:
    more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
    return f"row {numbers[0]}{more}"
