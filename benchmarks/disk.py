"""How much disk a warehouse and its source take."""

from dataclasses import dataclass

from benchmarks.erp import Erp
from benchmarks.warehouses import Warehouse, finance_tables
from loaders.database import connect

SCHEMAS = """
    select nspname, sum(pg_total_relation_size(pg_class.oid))::bigint
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relkind in ('r', 'm') and nspname !~ '^(pg_|information_schema$)'
    group by 1 order by 2 desc
"""
SOURCE = """
    select sum(pg_table_size(name))::bigint, sum(pg_total_relation_size(name))::bigint
    from unnest({names}::regclass[]) as name
"""


@dataclass(frozen=True)
class Disk:
    """In bytes."""

    source_tables: int
    source_with_indexes: int
    schemas: dict[str, int]
    archive: int


def used(erp: Erp, warehouse: Warehouse) -> Disk:
    """Of the source, only the tables that are read count, but with all their columns."""
    names = [f"{table.source_schema}.{table.name}" for table in finance_tables()]
    with connect(erp.url) as source, connect(warehouse.url) as database:
        [(tables, with_indexes)] = source.rows(SOURCE, names=names)
        schemas = dict(database.rows(SCHEMAS))
    files = (path for path in (warehouse.folder / "archive").rglob("*") if path.is_file())
    return Disk(tables, with_indexes, schemas, sum(file.stat().st_size for file in files))
