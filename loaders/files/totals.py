"""Recognises a total row, and checks it against the lines above it."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders import data_types
from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.header import Header
from loaders.files.sheet import Rows, is_blank, matches, places_of

TOTAL_LABEL = r"(?i)^\W*((grand |sub.?)?totals?\b.*|.*\b(sub)?totals?\W*|sum\W*)$"
_FIGURE = r"^[^\pL]*$"
# A total may be shown to the cent where its lines have more decimals.
_TOLERANCE = Decimal("0.005")


def is_total_label(text: str) -> bool:
    return bool(re.match(TOTAL_LABEL, text))


class Totals:
    """A total has a label and otherwise only figures, or else figures and nothing at all."""

    def __init__(self, header: Header, table: Table) -> None:
        self.names = [name for name in table.summed_columns if name in header.places]
        self._summed = [header.places[name] for name in self.names]
        kinds = {header.places[name]: data_types.kind(table.column_types[name]) for name in header.places}
        self._dates = [place for place, kind in kinds.items() if kind == "time"]
        self._words = [place for place, kind in kinds.items() if kind == "text"]
        # The sums of all lines, at the start and at each total since.
        self._marks = [dict.fromkeys(self.names, Decimal(0))]
        self._sums = dict(self._marks[0])
        self._lines = 0
        self._doubt: LoadError | None = None

    def candidates(self, rows: Rows) -> dict[int, bool]:
        """The place of each row that looks like a total, and whether it is labelled."""
        if not (self.names and (self._dates or self._words)):
            return {}
        places = np.arange(len(rows))
        if self._dates:
            # Quick to see, and rules out nearly every row.
            starts = pc.utf8_slice_codeunits(rows.columns[self._dates[0]], 0, 1)
            places = places_of(pc.invert(pc.ascii_is_decimal(starts).fill_null(False)))
            if not len(places):
                return {}
        columns = rows.take(places).columns if self._dates else rows.columns

        def count(holds: Sequence[pa.Array]) -> NDArray[np.int64]:
            return reduce(np.add, map(np.asarray, holds), np.zeros(len(places), np.int64))

        others = [column for place, column in enumerate(columns) if place not in self._summed]
        labels = count([matches(column, TOTAL_LABEL) for column in others])
        words = count([pc.invert(pc.match_substring_regex(c, _FIGURE).fill_null(True)) for c in others])
        dates = count([matches(columns[place], r"^[^\pL]*\d[^\pL]*$") for place in self._dates])
        loaded = [*self._dates, *self._words]
        filled = count([pc.invert(is_blank(columns[place])) for place in loaded])
        figures = count([matches(columns[place], r"\d") for place in self._summed])
        is_labelled = (labels > 0) & (words == labels) & (dates == 0)
        is_bare = (words == 0) & (filled == 0) & (figures > 0)
        return {int(places[at]): bool(is_labelled[at]) for at in np.flatnonzero(is_labelled | is_bare)}

    def add_lines(self, figures: Mapping[str, pa.Array]) -> None:
        if lines := max(map(len, figures.values()), default=0):
            self._lines += lines
            self._doubt = None
            for name in self.names:
                self._sums[name] += _sum(figures[name])

    def is_total(self, figures: Mapping[str, pa.Array], row: int, is_labelled: bool) -> bool:
        """If not, it has been added as a line."""
        given = {name: _sum(each) for name, each in figures.items() if each[0].as_py() not in (None, "NaN")}

        def agrees(name: str, mark: Mapping[str, Decimal]) -> bool:
            return abs(self._sums[name] - mark[name] - given[name]) <= _TOLERANCE

        # With no label, one line and its repeat would look like a total.
        may_be_total = is_labelled or self._lines > 1 or len(self._dates + self._words) > 1
        if may_be_total and any(all(agrees(n, mark) for n in given) for mark in self._marks):
            self._marks.append(dict(self._sums))
            return True
        name = next((name for name in given if not agrees(name, self._marks[0])), self.names[0])
        disagreement = LoadError(
            f"row {row} gives a total {name} of {given.get(name, 0):,.2f}, but the lines above add "
            f"up to {self._sums[name]:,.2f}. If it is no total, declare `totals: load`."
        )
        if is_labelled:
            raise disagreement
        self.add_lines(figures)
        self._doubt = disagreement if len(self._dates + self._words) > 1 else None
        return False

    def finish(self) -> None:
        """A last row of nothing but figures is a total, right or wrong."""
        if self._doubt:
            raise self._doubt


def _sum(texts: pa.Array) -> Decimal:
    texts = texts.filter(pc.not_equal(texts, "NaN"))
    try:
        total = pc.sum(texts.cast(pa.decimal128(38, 8))).as_py() or Decimal(0)
    except pa.ArrowInvalid:
        total = sum(map(Decimal, texts.to_pylist()), Decimal(0))
    return Decimal(total)
