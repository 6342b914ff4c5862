"""Writes rows as a folder of files with a manifest, whole or not at all."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from psycopg2.extensions import cursor as Cursor

from quad.errors import QuadError
from quad.extracts.csv_file import write_csv
from quad.extracts.file_format import Format
from quad.extracts.parquet_file import arrow_type, write_parquet
from quad.extracts.survey import Rows, fix_text_forms, survey
from quad.extracts.xlsx_file import write_xlsx

MANIFEST = "manifest.json"
UNFINISHED = ".unfinished-"
WRITERS = {Format.CSV: write_csv, Format.XLSX: write_xlsx, Format.PARQUET: write_parquet}


def write_files(
    cursor: Cursor,
    contents: Mapping[str, str | Rows],
    folder: Path,
    file_format: Format,
    about: Mapping[str, Any] | None = None,
    *,
    group_may_read: bool = False,
) -> dict[str, Any]:
    """Makes the folder, with a file for each named query, and returns its manifest.

    The manifest is `about`, with `files`. Each query is run twice, to count and to copy, so read
    one edition or one snapshot. The cursor must be in a transaction, which is left in UTC.
    """
    if folder.exists():
        raise QuadError(f"{folder} is there already. Choose a new folder.")
    fix_text_forms(cursor)
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder.parent) as work:
        draft = Path(work, "draft")
        draft.mkdir()
        files = []
        for name, content in contents.items():
            rows = survey(cursor, content) if isinstance(content, str) else content
            path = draft / f"{name}.{file_format}"
            WRITERS[file_format](cursor, rows, path)
            files.append(_entry(path, rows, file_format))
        manifest = {**(about or {}), "files": files}
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")

        for path in [*draft.iterdir(), draft]:
            mode = 0o750 if path == draft else 0o640
            path.chmod(mode if group_may_read else mode & 0o700)
            _flush(path)
        draft.rename(folder)
        _flush(folder.parent)
    return manifest


def column_entries(rows: Rows, file_format: Format) -> list[dict[str, str]]:
    return [
        {"name": column.name, "type": column.type}
        | ({"parquet_type": str(arrow_type(column))} if file_format is Format.PARQUET else {})
        for column in rows.columns
    ]


def _entry(path: Path, rows: Rows, file_format: Format) -> dict[str, Any]:
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return {
        "name": path.name,
        "rows": rows.count,
        "bytes": path.stat().st_size,
        "sha256": sha256,
        "totals": rows.totals,
        "columns": column_entries(rows, file_format),
    }


def _flush(path: Path) -> None:
    """After a power cut, a folder must not be there without its contents."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
