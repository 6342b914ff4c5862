"""Declares a table for a file that has no declaration, from its titles and all its values."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from loaders.declarations import Column, FileFormat, Table
from loaders.errors import LoadError
from loaders.files.dates import readings
from loaders.files.formats import failing_as_file, sheets_in, unpacked
from loaders.files.numbers import are_numbers
from loaders.files.sheet import Sheet, matches
from loaders.files.totals import TOTAL_LABEL
from loaders.sources.values import trimmed

# The warehouse's codes are text, even where they are all digits.
_CODE_NAME = re.compile(r"(^|_)(code|id|no|number|account|fund|zip|phone|extension)$")
_TIME_OF_DAY = r"(T|,?\s+)\d{1,2}:\d\d[\d:.]* ?(?i:[ap]m)?$"


def infer(path: Path, name: str, form: FileFormat, work_folder: Path) -> tuple[Sheet, Table]:
    members = unpacked(path, path.name, work_folder)
    undeclared = Table.model_construct(name=name, columns=(), files=form)
    with failing_as_file(path.name):
        sheets = [sheet for file in members for sheet in sheets_in(*file, undeclared, work_folder)]
        if len(sheets) > 1:
            raise LoadError("it holds several tables. Upload one at a time.")
        [sheet] = sheets
        batches = list(sheet.rows())
    columns = []
    places: dict[str, int] = {}
    for place, title in enumerate(sheet.header.titles):
        parts = [rows.columns[place] for rows in batches if place < len(rows.columns)]
        values = trimmed(pa.chunked_array(parts, pa.string()).unique()).drop_null()
        if title.strip() or len(values):
            column = _column_name(title, place, places)
            places[column] = place
            columns.append(Column(name=column, data_type=_data_type(column, values)))
    table = Table(name=name, columns=tuple(columns), files=form)
    header = replace(sheet.header, places=places)
    return replace(sheet, header=header, rows=lambda: iter(batches)), table


def plain_name(title: str, prefix: str) -> str:
    """One that needs no quotes, unless it is a reserved word."""
    unaccented = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[a-z0-9]+", unaccented.lower()))
    return (name if name[:1].isalpha() else f"{prefix}_{name}".rstrip("_"))[:50]


def _column_name(title: str, place: int, taken: dict[str, int]) -> str:
    name = plain_name(title, "column")
    while name in (*taken, "column"):
        name = f"{name}_{place + 1}"
    return name


def _data_type(name: str, values: pa.Array) -> str:
    values = values.filter(pc.invert(matches(values, TOTAL_LABEL)))
    if not len(values) or _CODE_NAME.search(name):
        return "text"
    if are_numbers(values):
        is_code = matches(values, r"^0\d|^\d{16,}$|^\+\d{7}|E\+").true_count
        is_whole = not matches(values, r"^-?\d+$").false_count
        if is_code:
            return "text"
        return "bigint" if is_whole and re.search(r"(^|_)(key|year|period)$", name) else "numeric"
    if matches(values, r"^\d\d-\d\d-\d\d$").true_count:  # As likely a code.
        return "text"
    days = pc.replace_substring_regex(values, _TIME_OF_DAY, "").unique()
    if all(any(readings(day)) for day in days.to_pylist()):
        return "timestamp" if matches(values, _TIME_OF_DAY).true_count else "date"
    return "text"
