"""A declared table as a PostgreSQL source has it, and the SQL that reads it."""

import re
import zlib
from dataclasses import dataclass

from psycopg2 import sql

from loaders import data_types
from loaders.database import Database, column_list, compose, listed
from loaders.declarations import Column, Table
from loaders.hashes import RowHashes
from loaders.postgres_scan import Storage, tid_array
from loaders.sources import source_names

# Each column is hashed with a seed of its own, which takes half the time of hashing the row's text.
# PostgreSQL's own hashes will not all do: numeric's drops the sign, and the others of 64-bit values
# fold them to 32. So an integer goes in as the seed, and a time brings its epoch.
_HASH_OF_TEXT = 'hashtextextended({value}::text collate "C", {seed})'
_HASH_BY_TYPE = {
    **dict.fromkeys(data_types.INTEGER_BITS, "hashint4extended({seed}, {value})"),
    data_types.TIMESTAMP: (
        "timestamp_hash_extended({value}, hashfloat8extended(date_part('epoch', {value}), {seed}))"
    ),
}


@dataclass(frozen=True)
class PostgresTable:
    declared: Table
    relation: sql.Identifier
    # Both by declared column name.
    source_names: dict[str, str]
    source_types: dict[str, str]
    storage: Storage

    @property
    def kinds(self) -> dict[str, str]:
        return {name: data_types.kind(type_) for name, type_ in self.source_types.items()}

    @property
    def doubtful_columns(self) -> list[Column]:
        """Those whose values must be checked one by one against the declared type."""
        return [
            column
            for column in self.declared.columns
            if not data_types.is_lossless(self.source_types[column.name], column.data_type)
        ]

    def rows_where(self, condition: sql.Composable) -> sql.Composed:
        """A FROM, and a WHERE that may be added to. The planner drops the columns that go unused.

        A column is there twice: by its place, as it leaves; by its name, as raw would compare it.
        """
        columns = self.declared.columns
        return compose(
            """
            (select {comparable}, {values}, {hash}, {address} from {relation})
            as source ({names}, {value_names}, _hash, _address)
            where ({condition})
            """,
            comparable=listed(map(self._comparable, columns)),
            values=listed(map(self._value, columns)),
            hash=sql.SQL(" # ").join(map(self._hash, columns)),
            address=sql.SQL("ctid" if self.storage.has_addresses else "null::tid"),
            relation=self.relation,
            names=column_list(self.declared.column_names),
            value_names=self._value_names,
            condition=condition,
        )

    def select_rows(self, rows: sql.Composable) -> sql.Composed:
        return compose("select {values}, _hash from {rows}", values=self._value_names, rows=rows)

    def only(self, wanted: RowHashes) -> sql.Composed:
        # Addresses alone will not do, since each partition has the same ones.
        return compose(
            "_hash = any({hashes}::bigint[])"
            + (" and _address = any({addresses}::tid[])" if self.storage.has_addresses else ""),
            hashes="{" + ",".join(map(str, wanted.hashes.tolist())) + "}",
            addresses=tid_array(wanted.addresses),
        )

    @property
    def _value_names(self) -> sql.Composed:
        return column_list(f"_{place}" for place in range(len(self.declared.columns)))

    def _hash(self, column: Column) -> sql.Composed:
        template = _HASH_BY_TYPE.get(self.source_types[column.name], _HASH_OF_TEXT)
        return compose(
            f"coalesce({template}, 0)",
            value=sql.Identifier(self.source_names[column.name]),
            seed=zlib.crc32(column.name.encode()) >> 1,
        )

    def _value(self, column: Column) -> sql.Composed:
        source = sql.Identifier(self.source_names[column.name])
        return compose(
            "{source}::text" if column.data_type == "text" else "{source}", source=source
        )

    def _comparable(self, column: Column) -> sql.Composed:
        # A needless cast would hide the column from its indexes and partitions.
        if data_types.kind(column.data_type) in ("text", self.kinds[column.name]):
            return self._value(column)
        return compose(
            "nullif(trim({value}::text), '')::{type}",
            value=self._value(column),
            type=sql.SQL(column.data_type),
        )


def describe(database: Database, table: Table) -> PostgresTable | None:
    """None if the table is optional and absent."""
    relation = sql.Identifier(*filter(None, [table.source_schema, table.name]))
    types = database.column_types(relation)
    names = source_names(table, types)
    if names is None:
        return None
    # Takes a lock that keeps TRUNCATE, which no snapshot hides, away until the load has read all.
    database.run("select from {relation} limit 0", relation=relation)
    return PostgresTable(
        table,
        relation,
        names,
        {name: re.sub(r"^timestamp\(\d\)", "timestamp", types[names[name]]) for name in names},
        Storage.of(database, relation),
    )
