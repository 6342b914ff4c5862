"""Finds the row that names a table's columns, and the place of each."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from loaders.declarations import Column, Table
from loaders.errors import LoadError
from loaders.files import limits


class NoHeader(LoadError):
    """No row names the columns."""


@dataclass(frozen=True)
class Header:
    titles: list[str]
    # Of each declared column that the file has.
    places: dict[str, int]
    row: int
    delimiter: str = ""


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
    return Header(best.titles, places, best.row, best.delimiter)


def _fullest(candidates: Sequence[Header]) -> Header:
    """A header may leave a column untitled, so a row of words need not be quite the fullest."""

    def filled(header: Header) -> list[str]:
        return [title for title in header.titles if title.strip()]

    most = max(len(filled(each)) for each in candidates)
    return next(
        each
        for each in candidates
        if len(filled(each)) == most
        or (len(filled(each)) > most / 2 and all(title[0].isalpha() for title in filled(each)))
    )


def _places(titles: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """A column's own name wins, then its aliases in order. Punctuation only breaks a tie."""
    by_letters: dict[str, list[int]] = defaultdict(list)
    for place, title in enumerate(titles):
        by_letters[_letters(title)].append(place)
    found = {}
    for column in columns:
        for name in (column.name, *column.aliases):
            if places := by_letters.get(_letters(name)):
                exact = [place for place in places if _words(titles[place]) == _words(name)]
                found[column.name] = exact or places
                break
    return found


def _words(title: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", title).lower().split())


def _letters(title: str) -> str:
    return re.sub(r"[^\w%]|_", "", _words(title))
