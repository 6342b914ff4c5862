"""A query's rows in one edition, held still in a temporary table, and how two readings differ."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad.extracts.survey import describe

READ = """
    create temp table {table} as
    select *, substr(sha256(convert_to(row({places})::text, 'utf8')), 1, 16) as hash
    from ({query}) as result ({places})
"""
# A sum takes no notice of order, and counts a repeated row each time.
SUM_OF_HASHES = """
    select count(*), sum(('x' || encode(substr(hash, 1, 8), 'hex'))::bit(64)::bigint) from {}
"""
COUNT_DIFFERENCES = """
    create temp table quad_differences as
    select hash, sum(copies) as gained
    from (select hash, 1 as copies from {now} union all select hash, -1 from {before}) as each
    group by hash having sum(copies) <> 0;
    analyze quad_differences
"""
PICK_ROWS = """
    create temp table {table} as
    select * from (
        select *, row_number() over (partition by hash) as copy
        from {reading} inner join pg_temp.quad_differences using (hash)
        where sign(gained) = {sign}
    ) as differing
    where copy <= abs(gained)
"""


@dataclass(frozen=True)
class Reading:
    cursor: Cursor
    edition: int
    table: sql.Identifier
    names: Sequence[str]
    digest: str

    @classmethod
    def take(cls, cursor: Cursor, query: str, edition: int) -> Self:
        """The cursor must be reading that edition."""
        names = [column.name for column in describe(cursor, query)]
        table = sql.Identifier("pg_temp", f"quad_edition_{edition}")
        places = sql.SQL(", ").join(map(_place, range(len(names))))
        cursor.execute(sql.SQL(READ).format(table=table, places=places, query=sql.SQL(query)))
        cursor.execute(sql.SQL(SUM_OF_HASHES).format(table))
        count, total = cursor.fetchall()[0]
        digest = hashlib.sha256(f"{count} {total}".encode()).hexdigest()
        return cls(cursor, edition, table, names, digest)

    @property
    def query(self) -> str:
        return self._select_from(self.table)

    def changes_since(self, before: "Reading") -> dict[str, str]:
        """Queries for the rows lost and gained. A row is there once for each copy of it."""
        if before.digest == self.digest:
            return dict.fromkeys(("deleted", "added"), f"{self.query} limit 0")
        self.cursor.execute(sql.SQL(COUNT_DIFFERENCES).format(now=self.table, before=before.table))
        queries = {}
        for name, reading, sign in (("deleted", before, -1), ("added", self, 1)):
            table = sql.Identifier("pg_temp", f"quad_{name}")
            self.cursor.execute(
                sql.SQL(PICK_ROWS).format(
                    table=table, reading=reading.table, sign=sql.Literal(sign)
                )
            )
            queries[name] = self._select_from(table)
        return queries

    def _select_from(self, table: sql.Identifier) -> str:
        named = sql.SQL(", ").join(
            sql.SQL("{} as {}").format(_place(place), sql.Identifier(name))
            for place, name in enumerate(self.names)
        )
        return sql.SQL("select {} from {}").format(named, table).as_string(self.cursor)


def _place(place: int) -> sql.Identifier:
    """The query's own names could clash with `hash` and the rest."""
    return sql.Identifier(f"column_{place}")
