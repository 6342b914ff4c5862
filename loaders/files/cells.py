"""Gives each cell of a sheet its column's type."""

import unicodedata
from collections import Counter
from contextlib import suppress
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loaders import data_types
from loaders.declarations import Column, Table
from loaders.errors import LoadError
from loaders.files import limits, notes
from loaders.files.dates import Dates, readings
from loaders.files.numbers import Numbers
from loaders.files.sheet import Misfit, Sheet, each_distinct, refuse_first
from loaders.sources.values import all_bytes, trimmed, typed_batch


class Cells:
    def __init__(self, sheet: Sheet, table: Table) -> None:
        self._form = table.files
        present = [column for column in table.columns if column.name in sheet.header.places]
        numbers = [column for column in present if data_types.kind(column.data_type) == "number"]
        dates = [c for c in present if c.holds == "date" or data_types.kind(c.data_type) == "time"]
        self._numbers = Numbers(sheet, numbers, table.files.decimal_mark)
        self._dates = Dates(sheet, dates, table.files.date_order)
        self._unreadable: Counter[str] = Counter()
        self._first_unreadable: dict[str, int] = {}

    def typed(self, texts: pa.Array, column: Column, rows: NDArray[np.int64]) -> pa.Array:
        try:
            return self._typed(texts, column, rows)
        except Misfit as misfit:
            text = texts[misfit.place].as_py()[:80]
            raise LoadError(
                f"row {rows[misfit.place]}, column {column.name}: {text!r} {misfit}."
            ) from None

    def note_unreadable(self, name: str) -> None:
        for column, count in self._unreadable.items():
            notes.warning(
                f"{name}: {column} is unreadable in {count:,} of the rows, "
                f"first in row {self._first_unreadable[column]}. They are kept without it."
            )

    def _typed(self, texts: pa.Array, column: Column, rows: NDArray[np.int64]) -> pa.Array:
        match data_types.kind(column.data_type):
            case "text":
                return self._text(texts, column)
            case "number" if self._numbers.are_plain(texts, column):
                bits = data_types.INTEGER_BITS.get(column.data_type)
                return texts.cast(f"int{bits}") if bits else texts
            case "number":
                plain = self._numbers.made_plain(trimmed(texts), column)
                values = self._checked(plain, texts, column, rows)
                if column.unreadable == "keep":
                    self._count_unreadable(pc.equal(values, "NaN"), column, rows)
                return values
            case "time" if column.data_type != data_types.TIMESTAMPTZ:
                return self._moments(texts, column, rows)
            case _:
                return self._checked(texts, texts, column, rows)

    def _text(self, texts: pa.Array, column: Column) -> pa.Array:
        held = all_bytes(texts)
        if b"\0" in held and (has_nul := pc.match_substring(texts, "\0")).true_count:
            refuse_first(has_nul, "does not fit text, which cannot hold a NUL character")
        if (is_long := pc.greater(pc.binary_length(texts), limits.CELL_BYTES)).true_count:
            refuse_first(is_long, f"is over the limit of {limits.CELL_BYTES:,} bytes for a cell")
        if self._form.tidy:
            texts = trimmed(texts if held.isascii() else each_distinct(texts, _composed))
        if column.holds == "date":
            return pc.coalesce(self._dates.made_iso(trimmed(texts), column), texts)
        return texts

    def _moments(self, texts: pa.Array, column: Column, rows: NDArray[np.int64]) -> pa.Array:
        written = self._form.timestamp_format
        # A cast that fails is slow, so it is tried on a few first.
        with suppress(pa.ArrowInvalid):
            if not written:
                wanted = pa.date32() if column.data_type == "date" else pa.timestamp("us")
                texts[:20].cast(wanted)
                moments = texts.cast(wanted)
                # Arrow has a year 0, and PostgreSQL has not.
                if not pc.starts_with(texts, "0000").true_count:
                    return moments
        texts = trimmed(texts)
        if not written:
            readable = self._dates.made_iso(texts, column)
        elif column.unreadable == "keep":
            readable = each_distinct(texts, lambda text: text if _is_date(text, written) else None)
        else:
            readable = texts
        if column.unreadable == "keep":
            self._count_unreadable(pc.and_(readable.is_null(), texts.is_valid()), column, rows)
        else:
            readable = pc.coalesce(readable, texts)
        if column.time_of_day == "drop":
            timed = column.model_copy(update={"data_type": data_types.TIMESTAMP})
            return self._checked(readable, texts, timed, rows).cast(pa.date32())
        return self._checked(readable, texts, column, rows)

    def _checked(
        self, plain: pa.Array, written: pa.Array, column: Column, rows: NDArray[np.int64]
    ) -> pa.Array:
        return typed_batch(
            pa.record_batch([plain], [column.name]),
            [column],
            name_row=lambda place: f"row {rows[place]}",
            timestamp_format=self._form.timestamp_format,
            as_written=pa.record_batch([written], [column.name]),
        )[0]

    def _count_unreadable(self, is_so: pa.Array, column: Column, rows: NDArray[np.int64]) -> None:
        if is_so.true_count:
            self._unreadable[column.name] += is_so.true_count
            self._first_unreadable.setdefault(column.name, rows[pc.index(is_so, True).as_py()])


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _is_date(text: str, timestamp_format: str) -> bool:
    """In another format too: that is a contradiction, and not one bad value."""
    with suppress(ValueError):
        return bool(datetime.strptime(text, timestamp_format))
    return any(readings(text))
