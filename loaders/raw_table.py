"""A raw table's shape: what it is, and how it is brought in line with its declaration."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from psycopg2 import errors, sql

from loaders import control
from loaders.database import Database, column_list, compose, listed
from loaders.declarations import Column, System, Table
from loaders.erasure import Erasure, erased_codes
from loaders.errors import LoadError

OWN_COLUMNS = {"_hash": "bigint", "_tick": "integer", "_deleted": "boolean"}
_KEY_INDEX, _TICK_INDEX, _EXTRA_INDEX = _INDEX_PREFIXES = ("_key_", "_new_", "_by_")


@dataclass(frozen=True)
class RawTable:
    """A declared table, and what raw held of it when the load began."""

    schema: str
    table: Table
    column_types: dict[str, str]
    index_names: frozenset[str]
    has_rows: bool
    state: control.TableState
    was_edited_by_hand: bool
    # What to take out of any rows that arrive.
    erasure: Erasure | None

    @classmethod
    def inspect(cls, warehouse: Database, system: System, table: Table) -> Self:
        schema = system.raw_schema
        relation = sql.Identifier(schema, table.name)
        types = warehouse.column_types(relation)
        name = f"{schema}.{table.name}"
        has_rows = bool(types and warehouse.rows("select from {raw} limit 1", raw=relation))
        was_edited_by_hand = control.was_edited_by_hand(warehouse, name, system.name)
        recorded = control.read_state(warehouse, name)
        state = recorded if recorded and has_rows else control.TableState()
        if has_rows and (was_edited_by_hand or not recorded):
            live_rows = warehouse.count(compose("{raw} where not _deleted", raw=relation))
            state = replace(state, live_rows=live_rows)
        return cls(
            schema,
            table,
            {name: type_ for name, type_ in types.items() if name not in OWN_COLUMNS},
            frozenset(_own_index_names(warehouse, relation)),
            has_rows,
            state,
            was_edited_by_hand,
            Erasure.in_raw(
                schema, table, erased_codes(warehouse, system.name) if table.person else []
            ),
        )

    @property
    def live_rows(self) -> int:
        return self.state.live_rows

    @property
    def name(self) -> str:
        return f"{self.schema}.{self.table.name}"

    @property
    def relation(self) -> sql.Identifier:
        return sql.Identifier(self.schema, self.table.name)

    @property
    def exists(self) -> bool:
        return bool(self.column_types)

    @property
    def has_declared_columns(self) -> bool:
        return self.column_types == self.table.column_types

    @property
    def retyped_columns(self) -> list[Column]:
        return [
            column
            for column in self.table.columns
            if self.column_types.get(column.name, column.data_type) != column.data_type
        ]

    @property
    def is_comparable(self) -> bool:
        """Whether it has rows, held under the key and the types that are declared now."""
        held = {name for name in self.index_names if name.startswith(_KEY_INDEX)}
        declared = (
            {_index_name(_KEY_INDEX, self.table, self.table.key)} if self.table.key else set()
        )
        return self.has_rows and held == declared and not self.retyped_columns

    @property
    def is_as_loaded(self) -> bool:
        """Whether its hashes and cursors still speak for its rows."""
        return self.is_comparable and self.has_declared_columns and not self.was_edited_by_hand


def create_bare_table(
    warehouse: Database, relation: sql.Identifier, table: Table, *, is_durable: bool
) -> None:
    """A table of the declared columns and `_hash`, which is what an extract holds."""
    warehouse.run(
        "create {kind} {relation} ({columns}, _hash bigint)",
        kind=sql.SQL("table" if is_durable else "unlogged table"),
        relation=relation,
        columns=listed(map(_definition, table.columns)),
    )


def adopt(warehouse: Database, raw: RawTable, bare_table: sql.Identifier, tick: int) -> None:
    """Makes a bare table the raw table, without copying or rewriting a row."""
    schema = _ensure_schema(warehouse, raw)
    warehouse.run("alter table {bare} set schema {schema}", bare=bare_table, schema=schema)
    _add_bookkeeping(warehouse, raw, tick)


def create_unindexed(warehouse: Database, raw: RawTable) -> None:
    _ensure_schema(warehouse, raw)
    create_bare_table(warehouse, raw.relation, raw.table, is_durable=True)
    _add_bookkeeping(warehouse, raw, tick=0)


def _ensure_schema(warehouse: Database, raw: RawTable) -> sql.Identifier:
    schema = sql.Identifier(raw.schema)
    warehouse.run("create schema if not exists {schema}", schema=schema)
    return schema


def _add_bookkeeping(warehouse: Database, raw: RawTable, tick: int) -> None:
    # Rows that are already there take a new column's first default, which stays in the catalog.
    warehouse.run(
        """
        alter table {raw}
            add _tick integer not null default {tick},
            add _deleted boolean not null default false;
        alter table {raw} alter _tick set default 0;
        create trigger record_hand_edit
            before insert or update or delete or truncate on {raw}
            for each statement execute function control.record_hand_edit();
        """,
        raw=raw.relation,
        tick=tick,
    )


def align_columns(warehouse: Database, raw: RawTable) -> None:
    """Adds, drops and retypes columns. A retyped column loses its values."""
    actions = [
        compose("drop {name}", name=sql.Identifier(name))
        for name in raw.column_types
        if name not in raw.table.column_names
    ]
    actions += [
        compose("add {definition}", definition=_definition(column))
        for column in raw.table.columns
        if column.name not in raw.column_types
    ]
    actions += [
        compose("alter {name} type {type} using null", **_name_and_type(column))
        for column in raw.retyped_columns
    ]
    if not actions:
        return
    kept = raw.column_types.items() <= raw.table.column_types.items()
    _make_way(warehouse, raw, loses_columns=not kept)
    try:
        warehouse.run("alter table {raw} {actions}", raw=raw.relation, actions=listed(actions))
    except (errors.DependentObjectsStillExist, errors.FeatureNotSupported) as error:
        dependent = (error.diag.message_detail or "").partition("\n")[0]
        raise LoadError(
            f"a column was retyped or removed in the YAML, but {dependent}. "
            "Drop that view with CASCADE and load again; the next build makes it anew."
        ) from error


def _make_way(warehouse: Database, raw: RawTable, *, loses_columns: bool = False) -> None:
    """Clears analysts' queries and views away. There are none until a build has installed this."""
    if warehouse.value("select to_regproc('control.make_way') is not null"):
        name = warehouse.quoted(raw.relation)
        warehouse.run("select control.make_way({name}, {loses})", name=name, loses=loses_columns)


def align_indexes(warehouse: Database, raw: RawTable, tick: int) -> None:
    """An index's name stands for its definition. Indexes that others made are left alone."""
    table = raw.table
    wanted = {
        _index_name(_EXTRA_INDEX, table, columns): compose("({names})", names=column_list(columns))
        for columns in table.indexes
    }
    # Rows of the first load are left out: whoever asks for them wants the whole table.
    wanted[_index_name(_TICK_INDEX, table, ())] = compose("(_tick) where _tick > {tick}", tick=tick)
    key_index = _index_name(_KEY_INDEX, table, table.key)
    held = _own_index_names(warehouse, raw.relation)
    _drop_indexes(warehouse, raw, held - {key_index, *wanted})
    if table.key and key_index not in held:
        create_key_index(warehouse, raw.relation, table, sql.Identifier(key_index))
    for name in wanted.keys() - held:
        warehouse.run(
            "create index {name} on {raw} {definition}",
            name=sql.Identifier(name),
            raw=raw.relation,
            definition=wanted[name],
        )


def create_key_index(
    warehouse: Database, relation: sql.Identifier, table: Table, name: sql.Identifier | None = None
) -> None:
    warehouse.run(
        "create unique index {name} on {relation} ({key}) nulls not distinct",
        name=name or sql.SQL(""),
        relation=relation,
        key=column_list(table.key),
    )


def clear(warehouse: Database, raw: RawTable) -> None:
    """Removes rows and indexes: filling a table and then indexing it is the faster order."""
    _make_way(warehouse, raw)
    warehouse.run("truncate {raw}", raw=raw.relation)
    _drop_indexes(warehouse, raw, set(raw.index_names))


def _drop_indexes(warehouse: Database, raw: RawTable, names: set[str]) -> None:
    for name in names:
        _make_way(warehouse, raw)
        warehouse.run("drop index {index}", index=sql.Identifier(raw.schema, name))


def _own_index_names(warehouse: Database, relation: sql.Identifier) -> set[str]:
    indexes = warehouse.rows(
        """
        select relname from pg_index join pg_class on pg_class.oid = indexrelid
        where indrelid = to_regclass({name})
        """,
        name=warehouse.quoted(relation),
    )
    return {name for (name,) in indexes if name.startswith(_INDEX_PREFIXES)}


def _index_name(prefix: str, table: Table, columns: tuple[str, ...]) -> str:
    digest = hashlib.sha256(" ".join(columns).encode()).hexdigest()[:7]
    return f"{prefix}{table.name}_{digest}"


def _definition(column: Column) -> sql.Composed:
    return compose("{name} {type}", **_name_and_type(column))


def _name_and_type(column: Column) -> dict[str, sql.Composable]:
    # A declaration admits only a fixed set of types.
    return {"name": sql.Identifier(column.name), "type": sql.SQL(column.data_type)}
