"""`quad history import`: takes a dimension's past from an earlier warehouse's export."""

import tempfile
from pathlib import Path

from psycopg2 import sql

from loaders import raw_table
from loaders.database import connect
from loaders.declarations import Table
from loaders.errors import failing_as
from loaders.files.reading import read_files
from quad.errors import QuadError
from quad.project import Project
from quad.run.claim import only_writer

SNAPSHOTS = "select tablename from pg_tables where schemaname = 'snapshots' order by 1"
_IMPORTED = sql.Identifier("pg_temp", "imported")


def run(project: Project, snapshot: str, path: Path) -> int:
    """Replaces whatever was imported into the snapshot before, and returns the rows taken."""
    known = [name for (name,) in project.rows(SNAPSHOTS)]
    if snapshot not in known:
        raise QuadError(f"There is no snapshot {snapshot!r}. Choose from {', '.join(known)}.")
    relation = sql.Identifier("snapshots", snapshot)
    with (
        only_writer(project, "quad history import"),
        connect(project.url) as warehouse,
        warehouse.transaction(),
        tempfile.TemporaryDirectory(dir=project.private_folder) as work_folder,
    ):
        table = _file_table(warehouse.column_types(relation))
        raw_table.create_bare_table(warehouse, _IMPORTED, table, is_durable=True)
        warehouse.run("alter table {imported} drop _hash", imported=_IMPORTED)
        for file in read_files({str(path): path}, table, Path(work_folder)):
            with file.path.open("rb") as rows:
                rows.readline()
                warehouse.import_rows(rows, _IMPORTED, table.column_names)
        with failing_as(str(path)):
            return int(
                warehouse.value(
                    "select control.import_history({snapshot}, {code})",
                    snapshot=warehouse.quoted(relation),
                    code=snapshot.removesuffix("_history") + "_code",
                )
            )


def _file_table(snapshot_columns: dict[str, str]) -> Table:
    types = {
        name: data_type
        for name, data_type in snapshot_columns.items()
        if name != "effective_from" and not name.startswith(("_", "dbt_"))
    } | {"valid_from": "date", "valid_to": "date"}
    columns = [{"name": name, "data_type": data_type} for name, data_type in types.items()]
    return Table.model_validate({"name": "imported", "columns": columns})
