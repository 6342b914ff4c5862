"""Reads a delimited file with Arrow: first as text, then typed."""

import csv as python_csv
import tempfile
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from typing import TextIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from loaders.declarations import FileFormat, Table
from loaders.errors import LoadError
from loaders.sources import delimited_text
from loaders.sources.delimited_text import Header
from loaders.sources.row_files import BYTES_PER_BLOCK
from loaders.sources.values import trimmed, typed_batch


def read_delimited(path: Path, table: Table, work_folder: Path) -> Iterator[pa.RecordBatch]:
    """The declared columns, typed. Rows are numbered in messages as a spreadsheet would."""
    form = table.files
    with (
        path.open(encoding=form.encoding, newline="") as file,
        tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="", dir=work_folder) as records,
    ):
        try:
            header = delimited_text.read_header(file, table)
            text = delimited_text.blocks(file)
            if form.terminated:
                text = delimited_text.with_bare_line_ends_escaped(text, header.delimiter)
            records.writelines(text)
            records.flush()
        except UnicodeError:
            raise LoadError(
                f"the file is not {form.encoding} text. Save it so, or declare its `encoding` "
                "(Windows mostly writes cp1252 or utf-16)."
            ) from None
        except python_csv.Error as error:
            raise LoadError(f"the file is not delimited text ({error}).") from None
        if Path(records.name).stat().st_size:
            yield from _Records(file, header, table).typed(records.name)


class _Records:
    """The records below one file's header."""

    def __init__(self, file: TextIO, header: Header, table: Table) -> None:
        self._file = file
        self._header = header
        self._table = table
        self._skipped: list[int] = []
        self._kept_whole: list[str] = []
        self._ragged: csv.InvalidRow | None = None
        self._quotes_are_in_doubt = table.files.quoted

    def typed(self, path: str) -> Iterator[pa.RecordBatch]:
        names = self._table.column_names
        places = [self._header.names.index(name) for name in names]
        rows_before = 0
        for batch in self._parsed(path):
            self._check_shape(batch, rows_before)
            if self._header.is_padded:
                batch = pa.record_batch(list(map(trimmed, batch.columns)), batch.column_names)
            kept = pc.indices_nonzero(pc.invert(self._is_filler(batch, places)))
            texts = batch.select(places).rename_columns(names)
            yield typed_batch(
                texts if len(kept) == len(texts) else texts.take(kept),
                self._table.columns,
                name_row=partial(self._name_kept_row, rows_before, kept),
                timestamp_format=self._table.files.timestamp_format,
            )
            rows_before += len(batch)
        if self._kept_whole:
            self._check_quotes()
            blanks = pa.nulls(len(self._kept_whole), pa.string())
            columns = [pa.array(self._kept_whole), *[blanks] * (len(names) - 1)]
            whole = pa.record_batch(columns, names)
            yield typed_batch(whole, self._table.columns, name_row=lambda _: "a ragged row")

    def _parsed(self, path: str) -> Iterator[pa.RecordBatch]:
        form: FileFormat = self._table.files
        names = [str(place) for place in range(len(self._header.names))]
        try:
            yield from csv.open_csv(
                path,
                # Arrow numbers rows only when it has one thread.
                csv.ReadOptions(column_names=names, use_threads=False, block_size=BYTES_PER_BLOCK),
                csv.ParseOptions(
                    delimiter=self._header.delimiter,
                    quote_char='"' if form.quoted else False,
                    escape_char=delimited_text.ESCAPE if form.terminated else False,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._handle_ragged,
                ),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                ),
            )
        except pa.ArrowInvalid as error:
            self._check_quotes()
            if self._ragged is None:
                raise LoadError(f"the file cannot be parsed ({error}).") from None
            raise LoadError(
                f"row {self._header.line + self._ragged.number} has {self._ragged.actual_columns} "
                f"fields, but the header has {len(names)}."
            ) from None

    def _handle_ragged(self, row: csv.InvalidRow) -> str:
        if row.text.replace(self._header.delimiter, "").strip():
            if self._table.files.ragged == "refuse":
                self._ragged = self._ragged or row
                return "error"
            self._kept_whole.append(row.text)
        self._skipped.append(row.number)
        return "skip"

    def _check_shape(self, batch: pa.RecordBatch, rows_before: int) -> None:
        """Refuses records that have the right number of fields only by chance."""

        def refuse(is_wrong: pa.Array, reason: str) -> None:
            if is_wrong.true_count:
                row = rows_before + pc.index(is_wrong, True).as_py()
                raise LoadError(f"{self._name_row(row)} {reason}.")

        if self._quotes_are_in_doubt and any(_spans_lines(c).true_count for c in batch.columns):
            self._check_quotes()
        if not self._header.names[-1]:
            refuse(pc.invert(_is_blank(batch.columns[-1])), "has more fields than the header names")
        if self._header.is_padded and self._table.files.quoted:
            for column in batch.columns:
                refuse(pc.starts_with(column, ' "'), "has a space before an opening quote")
        if self._table.files.terminated:
            refuse(_spans_lines(batch.columns[0]), "starts with a line that has no delimiter")

    def _check_quotes(self) -> None:
        if self._quotes_are_in_doubt:
            self._quotes_are_in_doubt = False
            self._file.seek(0)
            delimited_text.refuse_stray_quotes(self._file, self._header)

    def _is_filler(self, batch: pa.RecordBatch, places: list[int]) -> pa.Array:
        """Blank rows, and the header again where files were joined end to end."""
        is_blank = reduce(pc.and_, map(_is_blank, batch.columns))
        if len(places) == 1:
            return is_blank
        titles = self._header.titles
        is_header = reduce(pc.and_, (pc.equal(batch[place], titles[place]) for place in places))
        return pc.or_(is_blank, is_header.fill_null(False))

    def _name_kept_row(self, rows_before: int, kept: pa.Array, row: int) -> str:
        return self._name_row(rows_before + kept[row].as_py())

    def _name_row(self, rows_before: int) -> str:
        number = rows_before + 1
        for skipped in self._skipped:
            number += skipped <= number
        return f"row {self._header.line + number}"


def _is_blank(texts: pa.Array) -> pa.Array:
    return pc.utf8_is_space(texts).fill_null(True)


def _spans_lines(texts: pa.Array) -> pa.Array:
    return pc.match_substring_regex(texts, r"[\r\n]")
