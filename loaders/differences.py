"""Compares landed rows with raw's by value, and writes only the rows that differ."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from psycopg2 import sql

from loaders import before_images
from loaders.database import Database, column_list, compose, listed
from loaders.extract import Extract
from loaders.raw_table import create_key_index
from loaders.results import TableChanges

# With more keys than this to ask the source about, comparing the table whole is quicker.
MOST_VANISHED_KEYS = 50_000

_FIND = """
    create temporary table differences as
    select * from (
        select
            held._address as raw_address,
            landed._address as landed_address,
            case
                when landed._address is null then case when not held._deleted then {absent} end
                when held._address is null or held._deleted then 'added'
                when row({held_values}) is distinct from row({landed_values}) then 'changed'
                when held._hash is distinct from landed._hash then 'rehashed'
            end as kind
        from ({held_rows}) as held
        full join ({landed_rows}) as landed on {same_row}
    ) as compared
    where kind is not null;

    analyze pg_temp.differences;
"""

_REPLACED = sql.SQL("""
    select raw_address from pg_temp.differences
    where kind in ('added', 'changed', 'deleted') and raw_address is not null
""")

# A row that is only rehashed has the same values, so it keeps its tick.
_WRITE = """
    update {raw} as held set _deleted = true, _tick = {tick}
    from pg_temp.differences as difference
    where held.ctid = difference.raw_address and difference.kind = 'deleted';

    update {raw} as held
    set ({columns}, _hash, _deleted, _tick) = (
        {landed_values}, landed._hash, false,
        case when difference.kind = 'rehashed' then held._tick else {tick} end
    )
    from pg_temp.differences as difference
    join {landed} as landed on landed.ctid = difference.landed_address
    where held.ctid = difference.raw_address;

    insert into {raw} ({columns}, _hash, _tick)
    select {landed_values}, landed._hash, {tick}
    from pg_temp.differences as difference
    join {landed} as landed on landed.ctid = difference.landed_address
    where difference.raw_address is null;
"""


_VANISHED_KEYS = """
    select {key} from {raw} as held
    join pg_temp.differences as difference on held.ctid = difference.raw_address
    where difference.kind = 'vanished'
    limit {most} + 1
"""


@dataclass(frozen=True)
class Applied:
    changes: TableChanges
    # Keys that the extract's part of the source no longer has. They may have moved to another.
    vanished: Sequence[tuple[Any, ...]] = ()


def write_differences(
    warehouse: Database, extract: Extract, landed: sql.Identifier, tick: int
) -> Applied:
    """Raises `UniqueViolation` if the source repeats a key."""
    table = extract.raw.table
    names = table.column_names
    warehouse.run("analyze {landed}", landed=landed)
    held_rows = _held_rows(warehouse, extract, landed)
    landed_rows = compose("select ctid as _address, * from {landed}", landed=landed)
    if table.key:
        create_key_index(warehouse, landed, table)
        same_row = _matches_landed(warehouse, landed, table.key)
    else:
        # The nth copy of a row pairs with the nth copy in raw, live ones first.
        held_rows = _numbered_copies(held_rows, names, first_by="_deleted")
        landed_rows = _numbered_copies(landed_rows, names, first_by="_hash")
        same = _matches_landed(warehouse, landed, names)
        same_row = compose("{same} and held._copy = landed._copy", same=same)

    parts = {
        "raw": extract.raw.relation,
        "landed": landed,
        "tick": tick,
        "absent": "deleted" if extract.is_conclusive else "vanished",
        "columns": column_list(names),
        "held_values": column_list(names, "held"),
        "landed_values": column_list(names, "landed"),
    }
    warehouse.run(_FIND, held_rows=held_rows, landed_rows=landed_rows, same_row=same_row, **parts)
    counts = Counter(
        dict(warehouse.rows("select kind, count(*) from pg_temp.differences group by kind"))
    )
    vanished = []
    if counts["vanished"]:
        key = column_list(table.key, "held")
        vanished = warehouse.rows(_VANISHED_KEYS, key=key, most=MOST_VANISHED_KEYS, **parts)
    if counts:
        before_images.keep(warehouse, extract.raw.schema, table, _REPLACED, tick)
        warehouse.run(_WRITE, **parts)
    warehouse.run("drop table pg_temp.differences")
    changes = TableChanges(table.name, counts["added"], counts["changed"], counts["deleted"])
    return Applied(changes, vanished)


def _held_rows(warehouse: Database, extract: Extract, landed: sql.Identifier) -> sql.Composed:
    """The raw rows that the extract replaces, and others that a landed row may take over."""
    held = compose("select ctid as _address, * from {raw}", raw=extract.raw.relation)
    if extract.where is None and extract.stale is None:
        return held
    where = warehouse.sql_of(extract.where)
    is_replaced = (
        compose("ctid = any(array(table {stale}))", stale=extract.stale) if extract.stale else where
    )
    key = extract.raw.table.key
    # A live row inside `where` is never taken over: the source has it still, so its key repeats.
    is_free = "_deleted or ({where}) is not true" if key else "_deleted"
    return compose(
        """
        {held} where not _deleted and ({is_replaced})
        union all
        select * from (
            select * from ({held}) as held
            where exists (select from {landed} as landed where {is_landed})
            -- Else a long list in the filter makes each lookup seem dear, and raw is scanned.
            offset 0
        ) as held
        where {is_free}
        """,
        held=held,
        is_replaced=is_replaced,
        is_free=compose(is_free, where=where),
        landed=landed,
        is_landed=_matches_landed(warehouse, landed, key or ["_hash"]),
    )


def _numbered_copies(rows: sql.Composable, names: Sequence[str], first_by: str) -> sql.Composed:
    return compose(
        """
        select *, row_number() over (partition by {columns} order by {first_by}) as _copy
        from ({rows}) as unnumbered
        """,
        columns=column_list(names),
        first_by=sql.Identifier(first_by),
        rows=rows,
    )


def nullable_columns(
    warehouse: Database, relation: sql.Identifier, names: Sequence[str]
) -> dict[str, bool]:
    """Whether each column has a null."""
    checks = listed(compose("bool_or({name} is null)", name=sql.Identifier(n)) for n in names)
    [has_nulls] = warehouse.rows("select {checks} from {rows}", checks=checks, rows=relation)
    return dict(zip(names, has_nulls, strict=True))


def same_values(alias: str, has_nulls: Mapping[str, bool]) -> sql.Composed:
    """Joins `held` to `alias` on those columns, with null equal to null.

    `is not distinct from` can use neither an index nor a hash. So columns without nulls are
    compared plainly, and the others as arrays, whose nulls are equal.
    """
    return sql.SQL(" and ").join(
        compose(
            "array[{held}] = array[{other}]" if has_null else "{held} = {other}",
            held=sql.Identifier("held", name),
            other=sql.Identifier(alias, name),
        )
        for name, has_null in has_nulls.items()
    )


def _matches_landed(
    warehouse: Database, landed: sql.Identifier, names: Sequence[str]
) -> sql.Composed:
    return same_values("landed", nullable_columns(warehouse, landed, names))
