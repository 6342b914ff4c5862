"""The warehouses that this one was replayed from. Their folders in the archive hold its data."""

from datetime import datetime

from psycopg2 import sql

from loaders.database import Database

# In `keys`, which the archive keeps, so that a second replay knows of the first.
REPLAYED_FROM = sql.Identifier("keys", "replayed_from")


def remember(warehouse: Database, warehouse_id: str, as_of: datetime) -> None:
    warehouse.run(
        """
        create schema if not exists keys;
        create table if not exists {table} (warehouse_id text, as_of timestamptz);
        insert into {table} values ({id}, {as_of})
        """,
        table=REPLAYED_FROM,
        id=warehouse_id,
        as_of=as_of,
    )


def of(warehouse: Database) -> list[tuple[str, datetime]]:
    """Each one's id, and when it wrote the last entry that was replayed."""
    if not warehouse.column_types(REPLAYED_FROM):
        return []
    return [(name, as_of) for name, as_of in warehouse.rows("table {table}", table=REPLAYED_FROM)]
