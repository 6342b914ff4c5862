"""Reads a table's files into the files that COPY takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from loaders.declarations import Table
from loaders.files import repeats
from loaders.files.formats import failing_as_file, sheets_in, unpacked
from loaders.files.lines import read_lines
from loaders.sources import RowFile
from loaders.sources.row_files import Writer, write_row_files


@dataclass(frozen=True)
class _Part:
    """A file, a member of an archive, or one of a workbook's sheets."""

    name: str
    lines: Callable[[], Iterator[pa.RecordBatch]]
    is_alone: bool


def read_files(
    files: Mapping[str, Path], table: Table, work_folder: Path, write: Writer = write_row_files
) -> Iterator[RowFile]:
    """`files` are by name, oldest first. A refusal may come after some rows have been given."""
    held: dict[str, list[RowFile]] = {}
    hashes: dict[str, repeats.Hashes] = {}
    for part in _parts(files, table, work_folder):
        with failing_as_file(part.name):
            if part.is_alone or table.files.repeats == "load":
                yield from write(part.lines(), work_folder)
                continue
            seen = [np.zeros(0, np.uint64)]
            written = write(_hashing(part, table, seen), work_folder)
            held[part.name] = [RowFile(file.path, file.rows) for file in written]
            hashes[part.name] = np.concatenate(seen)
    left_out = repeats.sent_again(hashes) if hashes else set()
    for name, row_files in held.items():
        if name not in left_out:
            yield from row_files


def _parts(files: Mapping[str, Path], table: Table, work_folder: Path) -> Iterator[_Part]:
    for delivered, packed in files.items():
        members = unpacked(packed, delivered, work_folder)
        for path, name in members:
            is_alone = len(files) == len(members) == 1
            with failing_as_file(name):
                sheets = sheets_in(path, name, table, work_folder)
            for sheet in sheets:
                whole_name = f"{name}/{sheet.name}" if sheet.name else name
                lines = partial(read_lines, sheet, whole_name, table)
                yield _Part(whole_name, lines, is_alone and len(sheets) == 1)
            if path != packed:
                path.unlink()


def _hashing(part: _Part, table: Table, seen: list[repeats.Hashes]) -> Iterator[pa.RecordBatch]:
    for batch in part.lines():
        seen.append(repeats.row_hashes(batch, table))
        yield batch
