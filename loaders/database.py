"""A PostgreSQL connection that composes its statements safely."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import psycopg2
import sqlalchemy as sa
from psycopg2 import sql

# A value's text, and so its hash, depends on these.
EXACT_TEXT_SETTINGS = """
    set local datestyle = 'ISO, YMD';
    set local intervalstyle = 'postgres';
    set local timezone = 'UTC';
    set local extra_float_digits = 3;
    set local bytea_output = 'hex';
"""
DELIMITERS = {"csv": ",", "text": "\t"}
_DIALECT = sa.make_url("postgresql+psycopg2://").get_dialect()()


class Database:
    """Each `{name}` in a statement takes a keyword argument: SQL as it is, else a quoted value."""

    def __init__(self, connection: psycopg2.extensions.connection) -> None:
        self._cursor = connection.cursor()

    def run(self, statement: str, /, **parts: object) -> None:
        self._cursor.execute(compose(statement, **parts))

    def rows(self, query: str, /, **parts: object) -> list[tuple[Any, ...]]:
        self.run(query, **parts)
        return self._cursor.fetchall()

    def value(self, query: str, /, **parts: object) -> Any:
        return self.rows(query, **parts)[0][0]

    def stream(self, query: sql.Composable, rows_at_once: int) -> Iterator[tuple[Any, ...]]:
        """Needs a transaction, and must be read to its end."""
        self.run("declare streamed no scroll cursor for {query}", query=query)
        while rows := self.rows("fetch {count} from streamed", count=rows_at_once):
            yield from rows
        self.run("close streamed")

    def sql_of(self, clause: sa.ClauseElement | None) -> sql.Composable:
        """SQLAlchemy's clause in PostgreSQL's words. No clause is true."""
        if clause is None:
            return sql.SQL("true")
        compiled = clause.compile(dialect=_DIALECT, compile_kwargs={"render_postcompile": True})
        return sql.SQL(self._cursor.mogrify(str(compiled), compiled.params).decode())

    def count(self, relation: sql.Composable) -> int:
        return int(self.value("select count(*) from {relation}", relation=relation))

    def column_types(self, relation: sql.Identifier) -> dict[str, str]:
        """Empty if there is no such relation."""
        return dict(
            self.rows(
                """
                select attname, format_type(atttypid, atttypmod) from pg_attribute
                where attrelid = to_regclass({name}) and attnum > 0 and not attisdropped
                order by attnum
                """,
                name=self.quoted(relation),
            )
        )

    def quoted(self, composed: sql.Composable) -> str:
        return composed.as_string(self._cursor)

    def export_rows(self, query: sql.Composable, names: Iterable[str], path: Path) -> int:
        """The path ends in `.csv` or `.text`. Only PostgreSQL 15 would write the latter's names."""
        form = path.suffix[1:]
        statement = compose("copy ({query}) to stdout (format {form})", query=query, form=form)
        with path.open("wb", buffering=2**20) as file:
            file.write(f"{DELIMITERS[form].join(names)}\n".encode())
            self._cursor.copy_expert(statement, file)
        return self._cursor.rowcount

    def import_rows(
        self,
        rows: BinaryIO,
        relation: sql.Identifier,
        names: Iterable[str],
        form: str = "csv",
        *,
        freeze: bool = False,
    ) -> int:
        statement = compose(
            "copy {relation} ({names}) from stdin (format {form}, freeze {freeze})",
            relation=relation,
            names=column_list(names),
            form=form,
            freeze=freeze,
        )
        self._cursor.copy_expert(statement, rows, size=2**20)
        return self._cursor.rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._cursor.connection:
            yield


@contextmanager
def connect(url: str) -> Iterator[Database]:
    """Outside `transaction()`, each statement commits by itself."""
    with closing(psycopg2.connect(url, client_encoding="utf8")) as connection:
        connection.autocommit = True
        yield Database(connection)


def compose(template: str, /, **parts: object) -> sql.Composed:
    return sql.SQL(template).format(
        **{
            name: part if isinstance(part, sql.Composable) else sql.Literal(part)
            for name, part in parts.items()
        }
    )


def listed(parts: Iterable[sql.Composable]) -> sql.Composed:
    return sql.SQL(", ").join(parts)


def column_list(names: Iterable[str], *qualifier: str) -> sql.Composed:
    return listed(sql.Identifier(*qualifier, name) for name in names)
