"""Writes the releases as files, for a member that cannot reach the authority's database."""

import hashlib
import json
import tempfile
from pathlib import Path

from psycopg2 import sql

from loaders.database import Database, compose, connect, listed
from quad.project import Project

CHECKSUMS = "SHA256SUMS"
MANIFEST = "manifest.json"
# What a member made by `quad init --member` reads.
LOGS = ("dimension_release", "released_row")
LATEST = """
    select dimension, major, minor, release, column_types
    from warehouse.dimension_release where is_latest order by dimension
"""


def export(project: Project, folder: Path) -> dict[str, str]:
    """Gives each dimension's version. The checksums come last, so a reader can tell a part."""
    folder.mkdir(parents=True, exist_ok=True)
    with (
        connect(project.url) as warehouse,
        warehouse.transaction(),
        tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch,
    ):
        warehouse.run("set transaction isolation level repeatable read; set local datestyle = iso")
        draft, dimensions = Path(scratch), {}
        for name in LOGS:
            log = sql.Identifier("warehouse", name)
            query = compose("table {log} order by dimension, release", log=log)
            warehouse.export_rows(query, warehouse.column_types(log), draft / f"{name}.csv")
        for name, major, minor, release, types in warehouse.rows(LATEST):
            rows = _write_dimension(warehouse, name, types, draft / f"{name}.csv")
            dimensions[name] = {"major": major, "minor": minor, "release": release}
            dimensions[name] |= {"file": f"{name}.csv", "rows": rows, "columns": types}
        (draft / MANIFEST).write_text(json.dumps({"dimensions": dimensions}, indent=2) + "\n")
        files = sorted(draft.iterdir())
        (draft / CHECKSUMS).write_text("".join(f"{_sha256(file)}  {file.name}\n" for file in files))
        for file in [*files, draft / CHECKSUMS]:
            file.replace(folder / file.name)
    return {name: f"{each['major']}.{each['minor']}" for name, each in dimensions.items()}


def _write_dimension(warehouse: Database, name: str, types: dict[str, str], path: Path) -> int:
    columns = sorted(types, key=lambda column: (column != f"{name}_key", column))
    query = compose(
        """
        select {values}, release, change, changed_attributes from warehouse.released_row
        where dimension = {name} and superseded_by is null order by row_key
        """,
        values=listed(compose("attributes ->> {column}", column=column) for column in columns),
        name=name,
    )
    return warehouse.export_rows(query, [*columns, "release", "change", "changed_attributes"], path)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
