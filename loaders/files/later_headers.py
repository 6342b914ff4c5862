"""Finds headers among the rows, where files or pages were joined end to end."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.header import Header, letters, places_in
from loaders.files.sheet import Rows, matches, may_have_letters, places_of


def without_headers(rows: Rows, header: Header, table: Table) -> Rows:
    """Refuses one that moves a column, since the rows below it would be misread."""
    if len(header.places) < 2:
        return rows
    rows = rows.without(_same_as(header, rows))
    found = []
    for place in _with_titles(rows, header, table):
        titles = [column[place].as_py() or "" for column in rows.columns]
        if places := places_in(titles, table):
            if places != header.places:
                raise LoadError(
                    f"rows {header.row} and {rows.numbers[place]} are different headers. "
                    "Give each table a file of its own."
                )
            found.append(place)
    return rows.without(np.array(found, np.int64))


def _same_as(header: Header, rows: Rows) -> NDArray[np.int64]:
    """The first title may follow a byte-order mark."""
    places = np.arange(len(rows))
    for place in header.places.values():
        if len(places):
            column, title = rows.columns[place], header.titles[place]
            column = column if len(places) == len(rows) else column.take(places)
            is_title = pc.or_(pc.equal(column, title), pc.equal(column, f"\ufeff{title}"))
            places = places[places_of(is_title)]
    return places


def _with_titles(rows: Rows, header: Header, table: Table) -> NDArray[np.int64]:
    """The rows in which two cells name columns. One column rules out nearly all."""
    names = [name for column in table.file_columns for name in (column.name, *column.aliases)]
    known = pa.array([letters(name) for name in names])

    def are_titles(texts: pa.Array) -> pa.Array:
        return pc.is_in(pc.replace_substring_regex(pc.utf8_lower(texts), r"[^\pL\d%]+", ""), known)

    figures = header.places_of_figures(table)
    column = rows.columns[(figures or list(header.places.values()))[0]]
    if not figures:
        spelt = [each.lower() for each in (*names, *header.titles)]
        spelt += [each.replace("_", " ") for each in spelt]
        places = places_of(pc.is_in(pc.utf8_lower(column), pa.array(spelt)))
    elif may_have_letters(column):
        places = places_of(matches(column, r"^\D*\pL\pL\D*\d*$"))
    else:
        return np.arange(0)
    counts = np.sum([np.asarray(are_titles(each)) for each in rows.take(places).columns], axis=0)
    return np.asarray(places[counts > 1])
