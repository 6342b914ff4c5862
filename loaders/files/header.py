"""Finds the row that names a table's columns, and the place of each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from loaders import data_types
from loaders.declarations import Column, Table
from loaders.errors import LoadError
from loaders.files import limits

_DATE = r"\w+([-/. ])\w+,?\1\d+([T ].*)?|\d{5}|\d{8}"
_NUMBER = r"\W*\d[\d.,' ]*\W*"


class NoHeader(LoadError):
    """No row names the columns."""


@dataclass(frozen=True)
class Header:
    titles: list[str]
    # Of each declared column that the file has.
    places: dict[str, int]
    row: int
    delimiter: str = ""

    def places_of_kind(self, kind: str, table: Table) -> list[int]:
        types = table.column_types
        return [at for name, at in self.places.items() if data_types.kind(types[name]) == kind]

    def places_of_figures(self, table: Table) -> list[int]:
        return self.places_of_kind("number", table) + self.places_of_kind("time", table)


def find_header(candidates: Iterable[Header], table: Table) -> Header:
    """The first that names the most columns; for a table that declares none, the fullest."""
    candidates = [each for each in candidates if any(map(str.strip, each.titles))]
    if not candidates:
        raise NoHeader("the file is empty, without even a header.")
    limits.refuse_above(limits.COLUMNS, max(len(each.titles) for each in candidates), "columns")
    if not table.columns:
        return _fullest(candidates)

    required = [column.name for column in table.file_columns if not column.optional]
    best, found = max(
        ((each, _places(each.titles, table.file_columns)) for each in candidates),
        key=lambda pair: (sum(name in pair[1] for name in required), len(pair[1])),
    )
    if missing := [name for name in required or table.column_names[:1] if name not in found]:
        raise NoHeader(
            f"the header has no column {', '.join(missing)}. If it goes by another name, "
            "add that to the column's `aliases` in the sources YAML."
        )
    if repeated := [name for name, places in found.items() if len(places) > 1]:
        raise LoadError(f"the header has the column {', '.join(repeated)} twice.")
    places = {name: place for name, [place] in found.items()}
    header = Header(best.titles, places, best.row, best.delimiter)
    above = [
        each for each in candidates if each.row < best.row and each.delimiter == best.delimiter
    ]
    _refuse_lines_above(above, header, table)
    return header


def places_in(titles: Sequence[str], table: Table) -> dict[str, int] | None:
    """None unless they name every column that a file must have, and at least two."""
    found = _places(titles, table.file_columns)
    if len(found) < 2 or any(not c.optional and c.name not in found for c in table.file_columns):
        return None
    return {name: places[0] for name, places in found.items()}


def _refuse_lines_above(above: Sequence[Header], header: Header, table: Table) -> None:
    """What is above the header is not loaded, so it must be no more than titles or a summary."""
    for earlier in above[:-2]:
        if places_in(earlier.titles, table):
            below = [each for each in above if 0 < each.row - earlier.row <= 2]
            if len(below) == 2 and all(re.search(r"\d", "".join(each.titles)) for each in below):
                raise LoadError(
                    f"rows {earlier.row} and {header.row} are different headers. "
                    "Give each table a file of its own."
                )
    if above and all(_is_a_line(row, header, table) for row in above[-2:]):
        # With no figures to go by, one full row may be a heading over groups of columns.
        is_block = len(above) > 1 and above[-1].row == header.row - 1
        if not is_block and len(header.places_of_figures(table)) < 2:
            return
        raise LoadError(
            f"row {above[-1].row} looks like a line, but the header is below it, in row "
            f"{header.row}. Move the header to the top."
        )


def _is_a_line(row: Header, header: Header, table: Table) -> bool:
    cells = {at: cell.strip() for at, cell in enumerate(row.titles) if cell.strip()}
    dates = header.places_of_kind("time", table)
    shapes = dict.fromkeys(header.places_of_figures(table), _NUMBER) | dict.fromkeys(dates, _DATE)
    return (
        len(cells) >= min(len(header.places) + (len(shapes) < 2), 3)
        and len(shapes.keys() & cells) >= min(len(shapes), 2)
        and (not dates or any(at in cells for at in dates))
        and all(re.fullmatch(shapes[at], cells[at]) for at in shapes.keys() & cells)
    )


def _fullest(candidates: Sequence[Header]) -> Header:
    """A header may leave a column untitled, so it need not be quite the fullest."""

    def filled(header: Header) -> list[str]:
        return [title.strip() for title in header.titles if title.strip()]

    def is_words(header: Header) -> bool:
        return all(title[0].isalpha() for title in filled(header))

    most = max(len(filled(each)) for each in candidates)
    wide = [each for each in candidates if len(filled(each)) > most / 2]
    best = next(each for each in wide if len(filled(each)) == most or is_words(each))
    if not is_words(best):
        # It may be a line, below titles that are years or months. They top its block of rows.
        for each in reversed(wide):
            is_a_setting = len(filled(each)) < 3 and each.titles[0].strip()
            if (each.row, each.delimiter) == (best.row - 1, best.delimiter) and not is_a_setting:
                best = each
    return best


def _places(titles: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """A column's own name wins, then its aliases in order. Punctuation only breaks a tie.

    `Supplier #` is a number, so it comes after any alias, such as `Supplier name`.
    """
    by_letters: dict[str, list[int]] = defaultdict(list)
    for place, title in enumerate(titles):
        by_letters[letters(title)].append(place)
    found = {}
    for column in columns:
        choices = []
        for name in (column.name, *column.aliases):
            if places := by_letters.get(letters(name)):
                places = [at for at in places if _words(titles[at]) == _words(name)] or places
                choices.append(("#" in titles[places[0]] and "#" not in name, places))
        if choices:
            found[column.name] = min(choices, key=lambda choice: choice[0])[1]
    return found


def _words(title: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", title).lower().split())


@lru_cache(2**12)
def letters(title: str) -> str:
    return re.sub(r"[^\w%]|_", "", _words(title))
