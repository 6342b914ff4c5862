"""Reading one edition. A named one is read from its own schema, with the views that it had."""

from dataclasses import dataclass, field
from typing import Self

import sqlparse
from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor
from sqlparse.tokens import Literal

from quad.errors import QuadError
from quad.project import Project

CHOSEN = """
    select (control.find_edition(coalesce(%s, edition::text))).edition
    from control.published where edition is not null
"""
OWN_VIEWS = """
    select viewname, schemaname from control.edition_schemas
    inner join pg_views on schemaname = schema_name::name
    where edition = %s
"""


@dataclass(frozen=True)
class Edition:
    number: int
    # The schema of each view that a named edition has kept.
    own_views: dict[str, str] = field(default_factory=dict)

    @classmethod
    def find(cls, project: Project, which: str | None) -> Self:
        """By its number or name. None asks for the one that is published now."""
        chosen = project.rows(CHOSEN, which)
        if not chosen:
            raise QuadError("No edition has been published yet. Run `quad run`.")
        [(number,)] = chosen
        # A project that has not been upgraded keeps no definitions.
        has_schemas = project.has_relation("control.edition_schemas")
        return cls(number, dict(project.rows(OWN_VIEWS, number)) if has_schemas else {})

    def choose(self, cursor: Cursor) -> None:
        schemas = ["$user", *set(self.own_views.values()), "warehouse", "public"]
        path = sql.SQL(", ").join(map(sql.Identifier, schemas))
        cursor.execute(sql.SQL("set search_path = {}").format(path))
        if self is not PUBLISHED:
            cursor.execute("set quad.edition = %s", [str(self.number)])

    def schema_of(self, view: str) -> str:
        return self.own_views.get(view, "warehouse")

    def redirect(self, statement: str) -> str:
        """The statement, with each `warehouse.VIEW` read from the edition's own schema."""
        if not self.own_views:
            return statement
        tokens = list(sqlparse.lexer.tokenize(statement))  # type: ignore[no-untyped-call]
        texts = [text for _, text in tokens]
        words = [
            (place, text[1:-1] if kind is Literal.String.Symbol else text.lower())
            for place, (kind, text) in enumerate(tokens)
            if not text.isspace()
        ]
        for (place, schema), (_, dot), (_, view) in zip(words, words[1:], words[2:], strict=False):
            if (schema, dot) == ("warehouse", ".") and view in self.own_views:
                texts[place] = self.own_views[view]
        return "".join(texts)


# Whichever edition is published when each query runs.
PUBLISHED = Edition(0)
