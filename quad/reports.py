"""The reports: the SQL files under models/warehouse/reports whose views have been built."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import sqlparse
import yaml
from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad.editions import Edition
from quad.errors import QuadError
from quad.project import Project

FOLDER = "models/warehouse/reports"
FILTER = re.compile(r"(\w+)(>=|<=|=)(.*)", re.DOTALL)
FIRST_SENTENCE = re.compile(r".*?[.?](?= |$)|.*")
COMMENT = re.compile(r"(?m)(?:^--.*\n)+")
# Booleans, dates, numbers and text can be sorted; JSON, for one, cannot.
COLUMNS = """
    select attname, typcategory in ('B', 'D', 'N', 'S')
    from pg_attribute inner join pg_type on pg_type.oid = atttypid
    where attrelid = format('%%I.%%I', %s::text, %s::text)::regclass and attnum > 0
    order by attnum
"""


def built(project: Project) -> dict[str, Path]:
    """Each report that readers have, with its file."""
    files = {path.stem: path for path in (project.folder / FOLDER).rglob("*.sql")}
    return {name: files[name] for name in _views(project) if name in files}


def find(project: Project, name: str) -> Path:
    reports = built(project)
    if name not in reports:
        choices = f"Choose from {', '.join(reports)}." if reports else "It has none at all."
        raise QuadError(f"The warehouse has no report {name!r}. {choices}")
    return reports[name]


def questions(project: Project) -> dict[str, str]:
    """The first sentence of each report's description or, if it has none, of its first comment."""
    descriptions = _descriptions(project.folder / FOLDER)
    found = {}
    for name, path in built(project).items():
        text = descriptions.get(name) or _first_comment(path)
        found[name] = FIRST_SENTENCE.findall(" ".join(text.split()))[0]
    return found


def statement(cursor: Cursor, report: Path, filters: Sequence[str], edition: Edition) -> str:
    """The query for a report's rows that pass the filters."""
    return _filtered(cursor, report.stem, filters, edition, sort=not _has_its_own_order(report))


def view_statement(
    project: Project, cursor: Cursor, name: str, filters: Sequence[str], edition: Edition
) -> str:
    """The same for any front-room view. Only a report is sorted."""
    if report := built(project).get(name):
        return statement(cursor, report, filters, edition)
    if name not in (views := sorted({*_views(project), *edition.own_views})):
        raise QuadError(f"The warehouse has no view {name!r}. Choose from {', '.join(views)}.")
    return _filtered(cursor, name, filters, edition, sort=False)


def _views(project: Project) -> list[str]:
    views = project.rows("""
        select viewname from pg_views, control.roles
        where schemaname = 'warehouse'
            and has_table_privilege(reader, format('%I.%I', schemaname, viewname), 'select')
    """)
    return sorted(name for (name,) in views)


def _filtered(
    cursor: Cursor, view: str, filters: Sequence[str], edition: Edition, *, sort: bool
) -> str:
    schema = edition.schema_of(view)
    cursor.execute(COLUMNS, [schema, view])
    can_be_sorted: dict[str, bool] = dict(cursor.fetchall())
    query = sql.SQL("select * from {} where {}").format(
        sql.Identifier(schema, view),
        sql.SQL(" and ").join([sql.SQL("true"), *_conditions(filters, can_be_sorted)]),
    )
    order = [sql.Identifier(name) for name in can_be_sorted if can_be_sorted[name]]
    if order and sort:
        query += sql.SQL(" order by ") + sql.SQL(", ").join(order)
    return query.as_string(cursor)


def _conditions(filters: Sequence[str], columns: Collection[str]) -> list[sql.Composable]:
    """Several values for one column and operator are alternatives."""
    alternatives: dict[tuple[str, str], list[sql.Composable]] = defaultdict(list)
    for text in filters:
        parts = FILTER.fullmatch(text)
        if not parts:
            raise QuadError(
                f"{text!r} is not a filter. Write COLUMN=VALUE, or in quotes "
                "'COLUMN>=VALUE' or 'COLUMN<=VALUE'."
            )
        column, operator, value = parts.groups()
        if column not in columns:
            raise QuadError(f"There is no column {column!r}. Choose from {', '.join(columns)}.")
        if not value and operator != "=":
            raise QuadError(f"{text!r} needs a value.")
        test = sql.SQL(f" {operator} ") + sql.Literal(value) if value else sql.SQL(" is null")
        alternatives[column, operator].append(sql.Identifier(column) + test)
    return [sql.SQL("({})").format(sql.SQL(" or ").join(tests)) for tests in alternatives.values()]


def _has_its_own_order(report: Path) -> bool:
    statements = sqlparse.parse(report.read_text(encoding="utf-8"))
    return any(token.normalized == "ORDER BY" for parsed in statements for token in parsed.tokens)


def _first_comment(report: Path) -> str:
    comment = COMMENT.search(report.read_text(encoding="utf-8"))
    return re.sub(r"(?m)^--", "", comment[0]) if comment else ""


def _descriptions(folder: Path) -> dict[str, str]:
    descriptions = {}
    for path in [*folder.rglob("*.yml"), *folder.rglob("*.yaml")]:
        try:
            for model in (yaml.safe_load(path.read_bytes()) or {}).get("models") or []:
                descriptions[model["name"]] = str(model.get("description") or "")
        except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
            raise QuadError(f"Cannot read the models in {path}: {error}") from error
    return descriptions
