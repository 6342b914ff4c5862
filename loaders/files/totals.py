"""Recognises a total row, and checks it against the lines above it."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import IntEnum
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
from loaders.sources.values import all_bytes

TOTAL_LABEL = r"(?i)^\W*((grand |sub.?)?totals?\b.*|.*\b(sub)?totals?\W*|sum\W*)$"
_FIGURE = r"^[^\pL]*$"
# A total may be shown to the cent where its lines have more decimals.
_TOLERANCE = Decimal("0.005")


def is_total_label(text: str) -> bool:
    return bool(re.match(TOTAL_LABEL, text))


class Look(IntEnum):
    # A label, and otherwise only figures.
    LABELLED = 1
    # Figures, and nothing else.
    BARE = 2
    # A label beside a date or other words. It may as well be a line for a firm called Total.
    POSSIBLE = 3


class Totals:
    def __init__(self, header: Header, table: Table) -> None:
        self.names = [name for name in table.summed_columns if name in header.places]
        self._summed = [header.places[name] for name in self.names]
        kinds = {
            header.places[name]: data_types.kind(table.column_types[name]) for name in header.places
        }
        self._dates = [place for place, kind in kinds.items() if kind == "time"]
        self._words = [place for place, kind in kinds.items() if kind == "text"]
        # The sums of all lines, at the start and at each total since, by how many they are.
        self._marks = {0: dict.fromkeys(self.names, Decimal(0))}
        self._sums = dict(self._marks[0])
        self._lines = 0
        self._doubt: LoadError | None = None

    def candidates(self, rows: Rows) -> dict[int, Look]:
        """The place of each row that looks like a total."""
        if not (self.names and (self._dates or self._words)):
            return {}
        # Quick to see, and rules out nearly every row.
        may_be = is_blank(rows.columns[[*self._dates, *self._words][0]])
        for column in rows.columns:
            if _may_have_label(all_bytes(column)):
                may_be = pc.or_(may_be, matches(column, TOTAL_LABEL))
        if not len(places := places_of(may_be)):
            return {}
        columns = rows.take(places).columns

        def count(holds: Sequence[pa.Array]) -> NDArray[np.int64]:
            return reduce(np.add, map(np.asarray, holds), np.zeros(len(places), np.int64))

        others = [column for place, column in enumerate(columns) if place not in self._summed]
        labels = count([matches(column, TOTAL_LABEL) for column in others])
        words = count(
            [pc.invert(pc.match_substring_regex(c, _FIGURE).fill_null(True)) for c in others]
        )
        dates = count([matches(columns[place], r"^[^\pL]*\d[^\pL]*$") for place in self._dates])
        loaded = [*self._dates, *self._words]
        filled = count([pc.invert(is_blank(columns[place])) for place in loaded])
        figures = count([matches(columns[place], r"\d") for place in self._summed])
        looks = np.select(
            [
                (labels > 0) & (words == labels) & (dates == 0),
                (words == 0) & (filled == 0) & (figures > 0),
                (labels > 0) & (filled < len(loaded)) & (figures > 0),
            ],
            list(Look),
        )
        return {int(places[at]): Look(looks[at]) for at in np.flatnonzero(looks)}

    def add_lines(self, figures: Mapping[str, pa.Array]) -> None:
        if lines := max(map(len, figures.values()), default=0):
            self._lines += lines
            self._doubt = None
            for name in self.names:
                self._sums[name] += _sum(figures[name])

    def is_total(self, figures: Mapping[str, pa.Array], row: int, look: Look) -> bool:
        """If not, it has been added as a line."""
        given = {
            name: _sum(each)
            for name, each in figures.items()
            if each[0].as_py() not in (None, "NaN")
        }

        def agrees(name: str, mark: Mapping[str, Decimal]) -> bool:
            return abs(self._sums[name] - mark[name] - given[name]) <= _TOLERANCE

        # In a narrow table, a line with one empty cell is bare.
        is_sure = look == Look.LABELLED or (
            look == Look.BARE and len(self._dates + self._words) > 1
        )
        # Otherwise one line and its repeat would look like a total.
        marks = [sums for lines, sums in self._marks.items() if is_sure or self._lines - lines > 1]
        if any(all(agrees(name, mark) for name in given) for mark in marks):
            self._marks[self._lines] = dict(self._sums)
            return True
        name = next((name for name in given if not agrees(name, self._marks[0])), self.names[0])
        disagreement = LoadError(
            f"row {row} gives a total {name} of {given.get(name, 0):,.2f}, but the lines above add "
            f"up to {self._sums[name]:,.2f}. If it is no total, declare `totals: load`."
        )
        if look == Look.LABELLED:
            raise disagreement
        self.add_lines(figures)
        self._doubt = disagreement if is_sure else None
        return False

    def finish(self) -> None:
        """A last row of nothing but figures is a total, right or wrong."""
        if self._doubt:
            raise self._doubt


def _may_have_label(held: bytes) -> bool:
    """One letter is found far sooner than a word, and codes and figures have neither of these."""
    lower = held.lower() if any(letter in held for letter in b"lLmM") else b""
    return b"total" in lower or b"sum" in lower


def _sum(texts: pa.Array) -> Decimal:
    texts = texts.filter(pc.not_equal(texts, "NaN"))
    try:
        total = pc.sum(texts.cast(pa.decimal128(38, 8))).as_py() or Decimal(0)
    except pa.ArrowInvalid:
        total = sum(map(Decimal, texts.to_pylist()), Decimal(0))
    return Decimal(total)
