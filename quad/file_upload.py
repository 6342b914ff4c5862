"""`quad upload`: puts a reader's own file in their own schema."""

import tempfile
from pathlib import Path

from psycopg2 import errors, sql
from psycopg2.extensions import cursor as Cursor
from pydantic import ValidationError

from loaders.database import column_list, compose, listed
from loaders.declarations import FileFormat, Table
from loaders.files.formats import failing_as_file
from loaders.files.inference import infer, plain_name
from loaders.files.lines import read_lines
from loaders.sources.row_files import write_row_files
from quad.errors import QuadError
from quad.project import Project

OWN_SCHEMA = """
    select current_user, exists (select from pg_namespace where nspname = current_user)
"""
IS_A_READER = "select from control.readers where username = %s and is_enabled"
COLUMNS = """
    select attname, format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped order by attnum
"""


def file_format(**settings: str | None) -> FileFormat:
    try:
        return FileFormat.model_validate(settings | {"tidy": True})
    except ValidationError as error:
        mistake = error.errors()[0]
        raise QuadError(f"--{str(mistake['loc'][0]).replace('_', '-')}: {mistake['msg']}") from None


def run(
    project: Project,
    path: Path,
    form: FileFormat,
    *,
    reader: str | None,
    name: str | None,
    replace: bool,
) -> str:
    """Says what it made. All of it is done as the reader, so it needs no right that they lack."""
    name = plain_name(name or path.name.partition(".")[0], "upload")
    with (
        project.transaction() as cursor,
        tempfile.TemporaryDirectory(prefix="quad-upload-") as folder,
    ):
        owner = _become(cursor, reader)
        sheet, table = infer(path, name, form, Path(folder))
        with failing_as_file(path.name):
            files = list(write_row_files(read_lines(sheet, path.name, table), Path(folder)))
        relation = sql.Identifier(owner, name)
        _make_empty(cursor, relation, table, replace)
        copy = "copy {relation} ({names}) from stdin (format csv, header)"
        for file in files:
            with file.path.open("rb") as rows:
                names = column_list(table.column_names)
                cursor.copy_expert(compose(copy, relation=relation, names=names), rows)
        cursor.execute(compose("analyze {relation}", relation=relation))
    columns = ", ".join(f"{column} {kind}" for column, kind in table.column_types.items())
    return f"{owner}.{name} has {sum(file.rows for file in files):,} rows: {columns}."


def _become(cursor: Cursor, reader: str | None) -> str:
    cursor.execute("select current_user")
    if reader is not None and cursor.fetchall() != [(reader,)]:
        cursor.execute(IS_A_READER, [reader])
        if not cursor.fetchall():
            raise QuadError(f"{reader!r} is not a reader. See `quad users list`.")
        cursor.execute(compose("set local role {reader}", reader=sql.Identifier(reader)))
    cursor.execute(OWN_SCHEMA)
    [(owner, has_schema)] = cursor.fetchall()
    if not has_schema:
        raise QuadError(f"{owner} is not a reader. Say whose the file is with --as USER.")
    return str(owner)


def _make_empty(cursor: Cursor, relation: sql.Identifier, table: Table, replace: bool) -> None:
    cursor.execute(COLUMNS, [relation.as_string(cursor)])
    held = cursor.fetchall()
    if held and not replace:
        raise QuadError(f"There is already a table {table.name}. Use --replace, or --table NAME.")
    if held == list(table.column_types.items()):
        # So that views on it, and grants, stay.
        cursor.execute(compose("delete from {relation}", relation=relation))
        return
    try:
        cursor.execute(compose("drop table if exists {relation}", relation=relation))
    except errors.DependentObjectsStillExist as error:
        raise QuadError(f"The columns have changed, and {error.diag.message_detail}.") from None
    columns = listed(
        compose("{name} {kind}", name=sql.Identifier(name), kind=sql.SQL(kind))
        for name, kind in table.column_types.items()
    )
    cursor.execute(
        compose("create table {relation} ({columns})", relation=relation, columns=columns)
    )
