"""Recognises a total row, and checks it against its lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from enum import IntEnum
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.dates import are_dates
from loaders.files.header import Header
from loaders.files.sheet import Rows, is_blank, matches, may_have_letters, places_of
from loaders.sources.values import all_bytes

TOTAL_LABEL = r"(?i)^\W*((grand |sub.?)?totals?\b.*|.*\b(sub)?totals?\W*|sum\W*)$"
_ONLY_TOTAL = r"(?i)^\W*totals?\W*$"
_NO_NAME = r"(?i)^\W*(grand |sub.?)totals?\W*$"
# With more than this, a line with no date is ordinary in the file.
_MOST_UNDATED_LINES = 200
# A total may be shown to the cent where its lines have more decimals.
_TOLERANCE = Decimal("0.005")


def is_total_label(text: str) -> bool:
    return bool(re.match(TOTAL_LABEL, text))


class Look(IntEnum):
    # A label that can be nothing else, by its words, its column or the lack of anything beside it.
    LABELLED = 1
    # Figures, and nothing else.
    BARE = 2
    # A label beside other words, and no date.
    UNDATED_LABEL = 3
    # A date, figures and the one word Total.
    DATED = 4
    # A label beside a date or other words. It may as well be a line for a firm called Total.
    POSSIBLE = 5
    # No date and few words, which may be a label in any language.
    UNDATED = 6


class Totals:
    def __init__(self, header: Header, table: Table) -> None:
        self.names = [name for name in table.summed_columns if name in header.places]
        self._summed = [header.places[name] for name in self.names]
        self._dates = header.places_of_kind("time", table)
        self._words = header.places_of_kind("text", table)
        # The sums of all lines, at the start and at each total since, by how many they are.
        self._marks = {0: dict.fromkeys(self.names, Decimal(0))}
        self._sums = dict(self._marks[0])
        self._lines = 0
        self._doubt: LoadError | None = None
        # A total that comes before all the lines, and its row.
        self._announced: tuple[Mapping[str, Decimal], int] | None = None
        # By row, the first figure of each line that looked like a total and has no date.
        self._undated: dict[int, Decimal] = {}

    def candidates(self, rows: Rows) -> Iterator[tuple[int, Look]]:
        """The place of each row that looks like a total."""
        if not (self.names and (self._dates or self._words)):
            return
        # Quick to see, and rules out nearly every row.
        first = rows.columns[[*self._dates, *self._words][0]]
        may_be = is_blank(first)
        if self._dates and may_have_letters(first):
            distinct = first.unique()
            words = distinct.filter(matches(distinct, r"\pL\pL"))
            if len(labels := words.filter(pc.invert(are_dates(words)))):
                may_be = pc.or_(may_be, pc.is_in(first, labels))
        for column in rows.columns:
            if _may_have_label(all_bytes(column)):
                may_be = pc.or_(may_be, matches(column, TOTAL_LABEL))
        if len(places := places_of(may_be)):
            looks = self._looks(rows.take(places).columns)
            for at in np.flatnonzero(looks):
                if looks[at] != Look.UNDATED or len(self._undated) < _MOST_UNDATED_LINES:
                    yield int(places[at]), Look(looks[at])

    def _looks(self, columns: Sequence[pa.Array]) -> NDArray[np.int64]:
        def count(holds: Iterable[pa.Array]) -> NDArray[np.int64]:
            return reduce(np.add, map(np.asarray, holds), np.zeros(len(columns[0]), np.int64))

        others = [column for place, column in enumerate(columns) if place not in self._summed]
        days = [columns[place] for place in self._dates]
        labels = count(matches(column, TOTAL_LABEL) for column in others)
        words = count(matches(column, r"\pL") for column in others)
        dates = count(pc.or_(matches(day, r"^\PL*\d\PL*$"), are_dates(day)) for day in days)
        loaded = [*self._dates, *self._words]
        filled = count(pc.invert(is_blank(columns[place])) for place in loaded)
        has_figures = count(matches(columns[place], r"\d") for place in self._summed) > 0
        is_undated = (dates == 0) & bool(days) & has_figures
        is_sparse = is_undated & (filled * 2 <= len(loaded))
        has_gap = (filled < len(loaded)) & has_figures
        says_total = count(matches(each, _ONLY_TOTAL) for each in others) > 0
        return np.select(
            [
                (labels > 0) & (words == labels) & (dates == 0)
                | is_undated & (count(matches(day, TOTAL_LABEL) for day in days) > 0)
                | is_sparse & says_total
                | has_gap & (count(matches(each, _NO_NAME) for each in others) > 0),
                (words == 0) & (filled == 0) & has_figures,
                (labels > 0) & is_undated & has_gap,
                says_total & has_gap & (dates > 0) & (filled <= dates + 1),
                (labels > 0) & has_gap,
                is_sparse,
            ],
            list(Look),
        )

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
        # In a narrow table, a line with one empty cell is bare.
        is_sure = look == Look.LABELLED or (
            look == Look.BARE and len(self._dates + self._words) > 1
        )
        if look == Look.UNDATED:
            # Where other lines lack dates too, that is no sign of anything.
            may_be_total = any(given.values()) and not self._undated
        else:
            may_be_total = bool(given) or look == Look.LABELLED
        # Otherwise one line and its repeat would look like a total.
        fewest = 0 if is_sure else 1 if look == Look.UNDATED_LABEL else 2
        if may_be_total and any(
            self._lines - lines >= fewest and self._agrees(given, mark)
            for lines, mark in reversed(self._marks.items())
        ):
            self._marks[self._lines] = dict(self._sums)
            return True
        if look == Look.LABELLED:
            if self._lines or self._announced:
                raise self._disagreement(given, row, "above")
            self._announced = given, row
            return True
        is_doubtful = given and (is_sure or (look == Look.DATED and self._lines))
        doubt = self._disagreement(given, row, "above") if is_doubtful else None
        self.add_lines(figures)
        self._doubt = doubt
        if self._dates and look not in (Look.DATED, Look.POSSIBLE):
            self._undated[row] = given.get(self.names[0], Decimal(0))
        return False

    def finish(self) -> None:
        """A last row that is bare, or only dated, is a total, right or wrong."""
        if self._doubt:
            raise self._doubt
        if self._announced and not self._agrees(self._announced[0], self._marks[0]):
            raise self._disagreement(*self._announced, "below")
        if not self._undated or self._lines - len(self._undated) <= len(self._undated):
            return
        # Totals with other labels, above their lines or below, would double the file's sum.
        rows, whole = list(self._undated), self._sums[self.names[0]]
        for suspects in (rows[-1:], rows[:1], rows):
            if whole and whole == 2 * sum(self._undated[row] for row in suspects):
                more = f" and {len(suspects) - 1:,} more" if len(suspects) > 1 else ""
                raise LoadError(
                    f"row {suspects[0]}{more}: no date, and as much {self.names[0]} as all the "
                    "other lines. Remove what is a total or, if none is, declare `totals: load`."
                )

    def _agrees(self, given: Mapping[str, Decimal], mark: Mapping[str, Decimal]) -> bool:
        return all(abs(self._sums[name] - mark[name] - given[name]) <= _TOLERANCE for name in given)

    def _disagreement(self, given: Mapping[str, Decimal], row: int, where: str) -> LoadError:
        wrong = (name for name in given if not self._agrees({name: given[name]}, self._marks[0]))
        name = next(wrong, self.names[0])
        return LoadError(
            f"row {row} gives a total {name} of {given.get(name, 0):,.2f}, but the lines {where} "
            f"add up to {self._sums[name]:,.2f}. If it is no total, declare `totals: load`."
        )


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
