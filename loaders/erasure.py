"""Keeps erased people's details out of raw."""

from dataclasses import dataclass
from typing import Self

from psycopg2 import sql

from loaders.database import Database, compose, listed
from loaders.declarations import Table

# In `keys`, which the archive keeps.
ERASED = sql.Identifier("keys", "erased_people")


@dataclass(frozen=True)
class Erasure:
    """The columns to make null, in the rows that have one of the values in each of `where`."""

    schema: str
    table: str
    columns: tuple[str, ...]
    where: dict[str, list[str]]

    @classmethod
    def in_raw(cls, schema: str, table: Table, codes: list[str]) -> Self | None:
        columns = tuple(column.name for column in table.columns if column.personal)
        if not (table.person and columns and codes):
            return None
        return cls(schema, table.name, columns, {table.person: codes})

    @property
    def relation(self) -> sql.Identifier:
        return sql.Identifier(self.schema, self.table)

    @property
    def condition(self) -> sql.Composed:
        return sql.SQL(" and ").join(
            compose("trim({name}::text) = any({values})", name=sql.Identifier(name), values=values)
            for name, values in self.where.items()
        )

    def apply(
        self, warehouse: Database, relation: sql.Identifier | None = None, tick: int | None = None
    ) -> int:
        """To its own table or another of that shape. Returns how many rows are the person's."""
        relation = relation or self.relation
        held = warehouse.column_types(relation)
        changes = [
            compose("{name} = null", name=sql.Identifier(name))
            for name in self.columns
            if name in held
        ]
        if not changes:
            return 0
        return int(
            warehouse.value(
                """
                with erased as (update {relation} set {changes} where {matches} returning 1)
                select count(*) from erased
                """,
                relation=relation,
                changes=listed(changes + ([compose("_tick = {tick}", tick=tick)] if tick else [])),
                matches=self.condition,
            )
        )


def erased_codes(warehouse: Database, system: str | None = None) -> list[str]:
    """By default, every system's."""
    if not warehouse.column_types(ERASED):
        return []
    query = """
        select person_code from {erased}
        where coalesce(source_system = {system}, true) order by source_system, person_code
    """
    return [code for (code,) in warehouse.rows(query, erased=ERASED, system=system)]


def remember(warehouse: Database, system: str, codes: list[str]) -> None:
    warehouse.run(
        """
        create table if not exists {erased} (source_system text, person_code text);
        insert into {erased} select {system}, unnest({codes}) except table {erased}
        """,
        erased=ERASED,
        system=system,
        codes=codes,
    )
