"""The text of a delimited file: its header, and its records in a form that Arrow can parse."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import limits
from loaders.files.header import Header, find_header
from loaders.sources.row_files import BYTES_PER_BLOCK

USUAL_DELIMITERS = ",;\t|"
# Put before a line end that is part of a value.
ESCAPE = "\x1b"
_CHARACTERS_PER_BLOCK = 2**20
_LINES_IN_A_HEADER = 8

csv.field_size_limit(BYTES_PER_BLOCK)


def first_lines(file: TextIO) -> list[str]:
    lines: list[str] = []
    while len(lines) <= limits.ROWS_ABOVE_HEADER and (line := file.readline(BYTES_PER_BLOCK + 1)):
        limits.refuse_above(BYTES_PER_BLOCK, len(line), f"the length of line {len(lines) + 1}")
        lines.append(line)
    return lines


def read_header(lines: Sequence[str], table: Table) -> Header:
    """Its `row` is the last of its lines, since a quoted title may be wrapped."""
    lines = [line.removeprefix("\ufeff") for line in lines]

    def candidates() -> Iterator[Header]:
        for start, line in enumerate(lines):
            usual = [each for each in USUAL_DELIMITERS if each in line] or ","
            for delimiter in table.files.delimiter or usual:
                spanned = lines[start : start + (_LINES_IN_A_HEADER if table.files.quoted else 1)]
                records = csv.reader(spanned, delimiter=delimiter, skipinitialspace=True)
                titles = next(records, [])
                yield Header(titles, {}, start + records.line_num, delimiter)

    return find_header(candidates(), table)


def blocks(file: TextIO) -> Iterator[str]:
    while block := file.read(_CHARACTERS_PER_BLOCK):
        yield block


def with_bare_line_ends_escaped(text: Iterator[str], delimiter: str) -> Iterator[str]:
    """Where every field is terminated, only a line end that follows the delimiter ends a record."""
    # The look-behind comes second so that the search can skip ahead to line ends.
    bare_line_ends = re.compile(rf"[\r\n](?<![{re.escape(delimiter)}\r\n][\r\n])[\r\n]*")
    before = delimiter
    for block in text:
        joined = before + block.replace(ESCAPE, ESCAPE * 2)
        yield bare_line_ends.sub(lambda run: ESCAPE + ESCAPE.join(run[0]), joined)[1:]
        before = joined.rstrip("\r\n")[-1]


def without_padding(text: TextIO, delimiter: str) -> Iterator[str]:
    """Arrow sees no quote that follows a space, so the space after each delimiter goes."""
    mark = re.escape(delimiter)
    quoted_or_padding = re.compile(rf'((?:^|{mark})) *("[^"]*(?:""[^"]*)*")|({mark}) +', re.M)
    while block := "".join(text.readlines(_CHARACTERS_PER_BLOCK)):
        for _ in range(_LINES_IN_A_HEADER):
            if block.count('"') % 2:
                block += text.readline()
        yield quoted_or_padding.sub(r"\1\2\3", block)


def refuse_stray_quotes(records: TextIO, header: Header) -> None:
    """Arrow lets a quote that is never closed swallow the records that follow it."""
    reader = csv.reader(records, delimiter=header.delimiter, strict=True)
    last_good_line = 0
    try:
        for _ in reader:
            last_good_line = reader.line_num
    except csv.Error as error:
        line = header.row + last_good_line + 1
        raise LoadError(f"line {line}: a quote is not closed properly ({error}).") from None
