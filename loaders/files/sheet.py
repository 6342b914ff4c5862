"""What every format is read into: a header, and rows of text with their numbers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NoReturn, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders.errors import LoadError
from loaders.files.header import Header

ROWS_PER_BATCH = 50_000
NO_TEXT = pa.scalar(None, pa.string())


@dataclass(frozen=True)
class Rows:
    columns: list[pa.Array]
    # As a spreadsheet would number them.
    numbers: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, places: NDArray[np.int64]) -> Self:
        return type(self)([column.take(places) for column in self.columns], self.numbers[places])

    def without(self, places: NDArray[np.int64]) -> Self:
        return self.take(np.delete(np.arange(len(self)), places)) if len(places) else self


@dataclass(frozen=True)
class Sheet:
    header: Header
    # Starts from the top each time that it is called.
    rows: Callable[[], Iterator[Rows]]
    # Its name, if the file has several that are loaded.
    name: str = ""
    delimiter: str | None = None
    # If the format itself fixes it.
    decimal_mark: str | None = None

    def texts(self, name: str) -> Iterator[tuple[pa.Array, NDArray[np.int64]]]:
        for rows in self.rows():
            yield rows.columns[self.header.places[name]], rows.numbers


class Misfit(LoadError):
    """A value that cannot be read for certain, at that place in its array."""

    def __init__(self, place: int, reason: str) -> None:
        super().__init__(reason)
        self.place = place


def refuse_first(is_wrong: pa.Array, reason: str) -> NoReturn:
    raise Misfit(pc.index(is_wrong, True).as_py(), reason)


def places_of(holds: pa.Array) -> NDArray[np.int64]:
    return np.asarray(pc.indices_nonzero(holds), dtype=np.int64)


def matches(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(texts, pattern).fill_null(False)


def is_blank(texts: pa.Array) -> pa.Array:
    return pc.or_(pc.utf8_is_space(texts), pc.equal(texts, "")).fill_null(True)


def may_have_letters(texts: pa.Array) -> bool:
    """Quick to see. Digits, and the marks in dates and numbers, all come before the letters."""
    return bool(np.frombuffer(texts.buffers()[-1] or b"", np.uint8).max(initial=0) >= ord("A"))


def empty_as_null(texts: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(texts, ""), NO_TEXT, texts)


def each_distinct(texts: pa.Array, convert: Callable[[str], str | None]) -> pa.Array:
    encoded = texts.dictionary_encode()
    converted = pa.array(map(convert, encoded.dictionary.to_pylist()), pa.string())
    return converted.take(encoded.indices)
