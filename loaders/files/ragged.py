"""Rows with more or fewer fields than the rest. One is read only if no value can have moved."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import InvalidRow

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.header import Header
from loaders.files.sheet import Rows, is_blank, matches, places_of
from loaders.files.totals import is_total_label

END_OF_FILE = "\x1a"
# A date or an amount.
FIGURE = r"[\W\d]*\d[\W\d]*"


def split(text: str, header: Header, table: Table) -> list[str]:
    if table.files.quoted and not table.files.terminated:
        return next(csv.reader([text], delimiter=header.delimiter), [])
    return text.rstrip("\r\n").split(header.delimiter)


def has_spare_delimiters(fields: Sequence[str], header: Header, table: Table) -> bool:
    """Whether a long row ends in nothing, and has no number that a comma may have parted."""
    numbers = (
        place
        for name, place in header.places.items()
        if header.delimiter == "," and table.column_types[name].startswith("numeric")
    )
    return not "".join(fields[len(header.titles) :]).strip() and not any(
        re.fullmatch(r"\D*\d+,\d{1,3}(\.\d+)?\D?", ",".join(fields[place : place + 2]))
        for place in numbers
    )


@dataclass(frozen=True)
class RaggedRows:
    header: Header
    table: Table
    width: int
    # The file's last characters.
    ending: str

    def merged(self, rows: Rows, odd: Sequence[InvalidRow], *, is_last: bool) -> Rows:
        """The regular rows with the odd ones in their places."""
        if not odd:
            return rows
        # An extra delimiter within a row would push an empty last value out of the table.
        last_named = max(place for place, title in enumerate(self.header.titles) if title.strip())
        blanks = [np.asarray(is_blank(column)) for column in rows.columns]
        may_shift = bool((blanks[last_named] & ~np.all(blanks, axis=0)).any())
        last = max(odd[-1].number + self.header.row, rows.numbers.max(initial=0))
        is_open_ended = is_last and not self.ending.endswith(("\n", "\r"))
        numbers = [row.number + self.header.row for row in odd]
        mended = [
            self._fields(row.text, number, may_shift, is_open_ended and number == last)
            for row, number in zip(odd, numbers, strict=True)
        ]
        columns = [
            pa.concat_arrays([column, pa.array(more, pa.string())])
            for column, more in zip(rows.columns, zip(*mended, strict=True), strict=True)
        ]
        together = Rows(columns, np.concatenate([rows.numbers, numbers]))
        together = together.take(np.argsort(together.numbers))
        self._refuse_parted_numbers(together)
        return together

    def _refuse_parted_numbers(self, rows: Rows) -> None:
        """Where rows may be short, 1,234.50 with no quotes can fill one out."""
        header = self.header
        texts = header.places_of_kind("text", self.table) if header.delimiter == "," else []
        for place in header.places_of_kind("number", self.table):
            if place + 1 in texts:
                is_parted = pc.and_(
                    matches(rows.columns[place], r"^\W*\d{1,3}$"),
                    matches(rows.columns[place + 1], r"^\d{3}\.\d\d\)?$"),
                )
                if len(found := places_of(is_parted)):
                    raise LoadError(
                        f"row {rows.numbers[found[0]]} seems to have a number that its own comma "
                        "parts in two. Put quotes around it."
                    )

    def _fields(
        self, text: str, number: int, may_shift: bool, may_be_cut: bool
    ) -> list[str | None]:
        form, delimiter = self.table.files, self.header.delimiter
        if not text.replace(delimiter, "").strip() or text == END_OF_FILE:
            return [None] * self.width
        fields = split(text, self.header, self.table)
        if form.ragged == "keep":
            return self._whole(text)
        if len(fields) > self.width:
            is_safe = not may_shift and has_spare_delimiters(fields, self.header, self.table)
        else:
            is_safe = self._may_be_short(fields, may_be_cut)
        if form.terminated or not is_safe:
            raise LoadError(
                f"row {number} has {len(fields)} fields, "
                f"but the header has {len(self.header.titles)}."
            )
        return [field or None for field in (fields + [""] * self.width)[: self.width]]

    def _may_be_short(self, fields: list[str], may_be_cut: bool) -> bool:
        if not any(map(str.strip, self.header.titles[len(fields) :])):
            return True
        filled = [field for field in fields if field.strip()]
        is_remark = len(filled) == 1 and not re.fullmatch(FIGURE, filled[0])
        if may_be_cut:
            return False
        if is_remark and self.table.files.remarks == "skip":
            return True
        if len(filled) <= 2 and any(map(is_total_label, filled)) and self.table.summed_columns:
            return True
        return all(
            column.optional or self.header.places[column.name] < len(fields)
            for column in self.table.file_columns
        )

    def _whole(self, text: str) -> list[str | None]:
        first = self.header.places.get(self.table.file_columns[0].name, 0)
        return [text if place == first else None for place in range(self.width)]
