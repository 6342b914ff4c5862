"""Opens a file by what it holds, whatever it is called, and unpacks it first if it is packed."""

import gzip
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO

import pyarrow as pa

from loaders.declarations import Table
from loaders.errors import LoadError, failing_as
from loaders.files import limits
from loaders.files.arrivals import is_data
from loaders.files.sheet import Sheet
from loaders.sources import new_path

_ZIP, _GZIP, _OLD_WORKBOOK, _PARQUET = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"PAR1"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_JSON = rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"'
_JSON_NAMES = (".json", ".jsonl", ".ndjson")
_NOT_TABLES = {
    "a PDF": rb"%PDF-",
    "HTML or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|head|meta|style|table)\b",
    "a tar archive": rb"(?s).{257}ustar(\0|  \0)",
}
_MOST_LAYERS = 2
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, pa.ArrowException)


@contextmanager
def failing_as_file(name: str) -> Iterator[None]:
    with failing_as(name):
        try:
            yield
        except _DAMAGE as error:
            raise LoadError(f"the file is damaged or cut short ({error}).") from None


def unpacked(path: Path, name: str, work_folder: Path, layers: int = 0) -> list[tuple[Path, str]]:
    """The files in an archive, with their names; or else the file itself."""
    with failing_as_file(name):
        size, start = path.stat().st_size, _start(path)
        limits.refuse_above(limits.FILE_BYTES, size, "bytes")
        most = max(size * limits.UNPACKED_RATIO, limits.ALWAYS_UNPACKED_BYTES)
        most = min(most, limits.UNPACKED_BYTES)
        if not start.startswith((_ZIP, _GZIP)) or _is_new_workbook(path, most):
            return [(path, name)]
        limits.refuse_above(_MOST_LAYERS, layers + 1, "archives within archives")
        if start.startswith(_GZIP):
            with gzip.open(path) as packed:
                inner = [(_copy(packed, work_folder, most), name)]
        else:
            inner = list(_members(path, name, work_folder, most))
    return [each for file in inner for each in unpacked(*file, work_folder, layers + 1)]


def sheets_in(path: Path, name: str, table: Table, work_folder: Path) -> list[Sheet]:
    """Imports are late, since a load needs only the readers of its own files."""
    if table.files.copybook:
        from loaders.files.mainframe import read_extract

        return [read_extract(path, table.files.copybook, table)]
    start = _start(path)
    if start.startswith((_ZIP, _OLD_WORKBOOK)):
        from loaders.files.workbook import read_workbook

        limits.refuse_above(limits.WORKBOOK_BYTES, path.stat().st_size, "a workbook's bytes")
        return read_workbook(path, name, table)
    if start.startswith(_PARQUET):
        from loaders.files.parquet import read_parquet

        return [read_parquet(path, table)]
    for kind, pattern in _NOT_TABLES.items():
        if re.match(pattern, start):
            raise LoadError(f"the file is {kind}. Save its table as CSV or xlsx, or remove it.")
    if re.match(_JSON, start) or PurePath(name.lower().removesuffix(".gz")).suffix in _JSON_NAMES:
        from loaders.files.json_lines import read_json_lines

        return [read_json_lines(path, table)]
    from loaders.files.delimited import read_delimited

    return [read_delimited(path, name, table, work_folder)]


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)


def _is_new_workbook(path: Path, most_bytes: int) -> bool:
    if not _start(path).startswith(_ZIP):
        return False
    with zipfile.ZipFile(path) as archive:
        is_workbook = bool(_WORKBOOK_PARTS.intersection(archive.namelist()))
        size = sum(member.file_size for member in archive.infolist())
    most = min(most_bytes, limits.WORKBOOK_BYTES) if is_workbook else most_bytes
    limits.refuse_above(most, size, "bytes when unpacked")
    return is_workbook


def _members(path: Path, name: str, work_folder: Path, most: int) -> Iterator[tuple[Path, str]]:
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if m.filename[-1:] != "/" and is_data(m.filename)]
        limits.refuse_above(limits.FILES_IN_ZIP, len(members), "files")
        if not members:
            raise LoadError("the archive holds no file.")
        [(commonest, times)] = Counter(member.filename for member in members).most_common(1)
        if times > 1:
            raise LoadError(f"the archive holds {times} files called {commonest}. Rename one.")
        for member in members:
            try:
                packed = archive.open(member)
            except RuntimeError:
                raise LoadError("the archive needs a password, or is not deflated.") from None
            with packed:
                yield _copy(packed, work_folder, most), f"{name}/{member.filename}"


def _copy(packed: IO[bytes] | gzip.GzipFile, work_folder: Path, most_bytes: int) -> Path:
    path = new_path(work_folder, "unpacked")
    with path.open("wb") as file:
        while block := packed.read(2**22):
            file.write(block)
            limits.refuse_above(most_bytes, file.tell(), "bytes when unpacked")
    return path
