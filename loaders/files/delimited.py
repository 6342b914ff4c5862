"""Reads a delimited file with Arrow, as text."""

import codecs
import csv as python_csv
import io
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import delimited_text, notes, text
from loaders.files.header import Header
from loaders.files.ragged import RaggedRows, has_spare_delimiters, split
from loaders.files.sheet import Rows, Sheet, empty_as_null, is_blank, matches
from loaders.sources import new_path
from loaders.sources.row_files import BYTES_PER_BLOCK
from loaders.sources.values import all_bytes, trimmed


def read_delimited(path: Path, name: str, table: Table, work_folder: Path) -> Sheet:
    encoding = table.files.encoding or text.encoding_of(path)
    codec = codecs.lookup(encoding).name
    if not (table.files.encoding or codec.startswith("utf")):
        notes.warning(f"{name}: not UTF-8, so read as {codec}. If not so, declare its `encoding`.")
    try:
        records = _records(path, "utf-8" if codec == "utf-8-sig" else codec, table, work_folder)
    except UnicodeError:
        raise text.not_text(codec) from None
    except python_csv.Error as error:
        raise LoadError(f"the file is not delimited text ({error}).") from None
    if table.files.ragged == "keep" and (number := records.first_ragged_row()):
        notes.warning(f"{name}: row {number} is ragged. Each such row is kept whole, as one value.")
    return Sheet(records.header, records.rows, delimiter=records.header.delimiter)


def _records(path: Path, encoding: str, table: Table, work_folder: Path) -> "_Records":
    with path.open(encoding=encoding, newline="") as file:
        lines = delimited_text.first_lines(file)
        header = delimited_text.read_header(lines, table)
        delimiter, header_line = header.delimiter, lines[header.row - 1].rstrip("\r\n")
        is_padded = header_line.count(delimiter) == header_line.count(f"{delimiter} ") > 0
        first_rows = [line for line in lines[header.row :] if line.strip()]
        start = len("".join(lines[: header.row]).encode())
        records = _Records(path, start, header, table, is_padded, first_rows)
        if encoding == "utf-8" and not (is_padded or table.files.terminated):
            return records

        file.seek(0)
        for _ in range(header.row):
            file.readline()
        blocks = delimited_text.blocks(file)
        if table.files.terminated:
            blocks = delimited_text.with_bare_line_ends_escaped(blocks, delimiter)
        elif is_padded and table.files.quoted:
            blocks = delimited_text.without_padding(file, delimiter)
        rewritten = new_path(work_folder)
        with rewritten.open("w", encoding="utf-8", newline="") as copy:
            copy.writelines(blocks)
        return replace(records, path=rewritten, start=0)


@dataclass
class _Records:
    """The records below one file's header, in UTF-8 from the byte `start`."""

    path: Path
    start: int
    header: Header
    table: Table
    # Whether whoever wrote the file puts a space after every delimiter.
    is_padded: bool
    first_rows: list[str]
    quotes_are_checked: bool = False

    def rows(self) -> Iterator[Rows]:
        ragged = RaggedRows(self.header, self.table, self._width, self._ending)
        odd: deque[csv.InvalidRow] = deque()
        done, held = 0, None
        for columns in self._parsed(odd):
            count = len(columns[0])
            among: list[csv.InvalidRow] = []
            while odd and odd[0].number <= done + count + len(among) + 1:
                among.append(odd.popleft())
            numbers = np.arange(done + 1, done + count + len(among) + 1)
            if among:
                numbers = np.delete(numbers, [row.number - done - 1 for row in among])
            done += count + len(among)
            rows = Rows(columns, numbers + self.header.row)
            self._check_shape(rows, among)
            # One batch is held back, since the last row is judged apart.
            if count or among:
                if held:
                    yield self._tidied(ragged.merged(*held, is_last=False))
                held = rows, among
        if held:
            yield self._tidied(ragged.merged(*held, is_last=True))

    def first_ragged_row(self) -> int | None:
        odd: deque[csv.InvalidRow] = deque()
        for _ in self._parsed(odd):
            while odd:
                if (row := odd.popleft()).text.strip(f" {self.header.delimiter}"):
                    return int(self.header.row + row.number)
        return None

    @cached_property
    def _ending(self) -> str:
        with self.path.open("rb") as file:
            file.seek(max(self.start, self.path.stat().st_size - 1024))
            return file.read().decode(errors="replace")

    @cached_property
    def _width(self) -> int:
        """Every row may end in a delimiter that the header lacks, or the other way about."""
        header, table = self.header, self.table
        if table.files.ragged == "keep" or table.files.terminated or not self.first_rows:
            return len(header.titles)
        rows = [split(row, header, table) for row in self.first_rows]
        width = len(rows[0])
        if any(len(row) != width for row in rows) or any(map(str.strip, header.titles[width:])):
            return len(header.titles)
        is_safe = any(has_spare_delimiters(row, header, table) for row in rows)
        return width if is_safe else len(header.titles)

    def _parsed(self, odd: deque[csv.InvalidRow]) -> Iterator[list[pa.Array]]:
        def set_aside(row: csv.InvalidRow) -> str:
            odd.append(row)
            return "skip"

        if self.path.stat().st_size <= self.start:
            return
        form, names = self.table.files, [str(place) for place in range(self._width)]
        try:
            with pa.OSFile(str(self.path)) as file:
                file.seek(self.start)
                for batch in csv.open_csv(
                    file,
                    # Arrow numbers rows only when it has one thread.
                    csv.ReadOptions(
                        column_names=names, use_threads=False, block_size=BYTES_PER_BLOCK
                    ),
                    csv.ParseOptions(
                        delimiter=self.header.delimiter,
                        quote_char='"' if form.quoted else False,
                        escape_char=delimited_text.ESCAPE if form.terminated else False,
                        newlines_in_values=True,
                        ignore_empty_lines=False,
                        invalid_row_handler=set_aside,
                    ),
                    csv.ConvertOptions(
                        column_types=dict.fromkeys(names, pa.string()),
                        null_values=[""],
                        strings_can_be_null=True,
                    ),
                ):
                    yield batch.columns
        except pa.ArrowInvalid as error:
            if "UTF8" in str(error) or "\ufffd" in str(error):
                raise text.not_text("utf-8") from None
            self._check_quotes()
            if "straddl" in str(error):
                raise LoadError(f"a row is over the limit of {BYTES_PER_BLOCK:,} bytes.") from None
            raise LoadError(f"the file cannot be parsed ({error}).") from None
        if odd:
            yield [pa.nulls(0, pa.string())] * self._width

    def _check_shape(self, rows: Rows, odd: list[csv.InvalidRow]) -> None:
        """Refuses records that have the right number of fields only by chance."""

        def refuse(is_wrong: pa.Array, reason: str) -> None:
            if is_wrong.true_count:
                raise LoadError(f"row {rows.numbers[pc.index(is_wrong, True).as_py()]} {reason}.")

        held = list(map(all_bytes, rows.columns))
        multiline = [at for at, each in enumerate(held) if b"\n" in each or b"\r" in each]
        # Arrow takes \" for the end of a value, and garbles the rest.
        may_have_escapes = any(b"\\" in each and b'"' in each for each in held)
        # An open quote on the last line swallows no line end.
        is_open_at_end = self._ending.rpartition("\n")[2].count('"') % 2
        spans_lines = any("\n" in row.text or "\r" in row.text for row in odd)
        if spans_lines or is_open_at_end or multiline or may_have_escapes:
            self._check_quotes()
        for place in multiline if self.table.files.quoted else []:
            refuse(
                matches(rows.columns[place], self._swallowed_row(place)),
                "has a quote that is closed only in a later row. Remove the quotes, "
                "or declare `quoted: false`",
            )
        titles = self.header.titles
        named = max(place for place, title in enumerate(titles) if title.strip()) + 1
        for column in rows.columns[named:]:
            refuse(pc.invert(is_blank(column)), "has more fields than the header names")
        if self.table.files.terminated:
            refuse(matches(rows.columns[0], r"[\r\n]"), "starts with a line that has no delimiter")

    def _swallowed_row(self, place: int) -> str:
        """What lies between two stray quotes in a column, such as ditto marks: parts of rows."""
        mark = re.escape(self.header.delimiter)
        cell = rf"[^{mark}\r\n]*"
        figures = self.header.places_of_figures(self.table)
        if len(set(figures) - {place}) < 2:  # An address might then look so.
            return r"[^\s\S]"
        figure = rf"[^{mark}\r\n\pL]*\d[^{mark}\r\n\pL]*"
        cells = [figure if at in figures else cell for at in range(self._width)]
        end, start = (
            mark.join(each) for each in ([cell, *cells[place + 1 :]], [*cells[:place], cell])
        )
        return rf"^{end}[\r\n]+(.*[\r\n]+)*{start}$"

    def _check_quotes(self) -> None:
        if self.table.files.quoted and not self.quotes_are_checked:
            with self.path.open("rb") as file:
                file.seek(self.start)
                records = io.TextIOWrapper(file, "utf-8", errors="replace", newline="")
                delimited_text.refuse_stray_quotes(records, self.header)
        self.quotes_are_checked = True

    def _tidied(self, rows: Rows) -> Rows:
        columns = list(map(trimmed, rows.columns)) if self.is_padded else rows.columns
        if self._has_formulas:
            unwrapped = (pc.replace_substring_regex(c, r'^="([^"]*)"$', r"\1") for c in columns)
            columns = list(map(empty_as_null, unwrapped))
        return Rows(columns, rows.numbers)

    @cached_property
    def _has_formulas(self) -> bool:
        """Programs write ="0071" so that a spreadsheet keeps the zeros."""
        rows = (split(row, self.header, self.table) for row in self.first_rows if '="' in row)
        cells = (cell for row in rows for cell in row)
        return self.table.files.quoted and any(re.fullmatch(r'="[^"]*"', cell) for cell in cells)
