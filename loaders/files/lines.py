"""A sheet's lines, typed: its rows less blanks, repeats of the header, remarks and totals."""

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
from loaders.files.sheet import Rows, Sheet, is_blank, matches, places_of
from loaders.files.totals import Totals


def read_lines(sheet: Sheet, name: str, table: Table) -> Iterator[pa.RecordBatch]:
    header = sheet.header
    _note_columns(header, name, table)
    cells, totals = Cells(sheet, table), Totals(header, table)
    columns = {column.name: column for column in table.columns}

    def typed(rows: Rows, column: Column) -> pa.Array:
        if column.holds == "place":
            return pc.binary_join_element_wise(name, pa.array(rows.numbers).cast(pa.string()), "|")
        place = header.places.get(column.name)
        texts = pa.nulls(len(rows), pa.string()) if place is None else rows.columns[place]
        return cells.typed(texts, column, rows.numbers)

    for rows in sheet.rows():
        rows = rows.without(_blank_rows(rows))
        rows = rows.without(_repeats_of_header(rows, header))
        if table.files.remarks == "skip" and len(remarks := _remarks(rows, header, table)):
            notes.warning(
                f"{name}: {_listed(rows.numbers[remarks])}: only a remark, so not loaded."
            )
            rows = rows.without(remarks)

        figures = {each: typed(rows, columns[each]) for each in totals.names}
        start, found = 0, []
        for place, look in totals.candidates(rows).items():
            totals.add_lines({each: figures[each][start:place] for each in figures})
            start = place + 1
            own = {each: figures[each][place:start] for each in figures}
            if totals.is_total(own, rows.numbers[place], look):
                found.append(place)
        totals.add_lines({each: figures[each][start:] for each in figures})
        if found:
            notes.info(
                f"{name}: {_listed(rows.numbers[found])}: a total that agrees, so not loaded."
            )
            kept = np.delete(np.arange(len(rows)), found)
            rows, figures = rows.take(kept), {each: figures[each].take(kept) for each in figures}

        values = [figures[c.name] if c.name in figures else typed(rows, c) for c in table.columns]
        yield pa.record_batch(values, table.column_names)
    totals.finish()
    cells.note_unreadable(name)


def _note_columns(header: Header, name: str, table: Table) -> None:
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


def _repeats_of_header(rows: Rows, header: Header) -> NDArray[np.int64]:
    """Where files were joined end to end. The first title may then follow a byte-order mark."""
    places = np.arange(len(rows) if len(header.places) > 1 else 0)
    for place in header.places.values():
        if len(places):
            column, title = rows.columns[place], header.titles[place]
            column = column if len(places) == len(rows) else column.take(places)
            is_title = pc.or_(pc.equal(column, title), pc.equal(column, f"\ufeff{title}"))
            places = places[places_of(is_title)]
    return places


def _remarks(rows: Rows, header: Header, table: Table) -> NDArray[np.int64]:
    """Rows that have one cell, with no figure in it if it is under a number."""
    if len(rows.columns) < 2:
        return np.arange(0)
    places = places_of(pc.or_(is_blank(rows.columns[0]), is_blank(rows.columns[1])))
    few = rows.take(places)
    filled = sum(np.asarray(pc.invert(is_blank(column))).astype(int) for column in few.columns)
    is_remark = np.asarray(filled == 1)
    for name, place in header.places.items():
        value = {"number": r"\d", "time": r"^[^\pL]*\d[^\pL]*$"}
        if pattern := value.get(data_types.kind(table.column_types[name])):
            is_remark = is_remark & ~np.asarray(matches(few.columns[place], pattern))
    return np.asarray(places[is_remark])


def _listed(numbers: NDArray[np.int64]) -> str:
    more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
    return f"row {numbers[0]}{more}"
