"""What raw's changed rows were before, so that a build can find the rows that they used to feed.

`_was_<table>` has the raw table's columns, and in `_retired` the tick that replaced the row. Its
comment gives the tick after which no image is missing. A build that needs earlier ones compares
its model whole, so images can always be discarded.
"""

from psycopg2 import sql

from loaders.database import Database, column_list, compose
from loaders.declarations import Table

# No build looks for so many rows one by one, and they would double the table.
MOST_IN_A_LOAD = 1_000_000

_TABLES = """
    select nspname, relname from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
    where starts_with(relname, '_was_') and pg_get_userbyid(relowner) = current_user
        and substring(obj_description(pg_class.oid, 'pg_class') from {pattern})::integer < {tick}
"""
_COMMENT = "Before-images, complete after tick "


def keep(
    warehouse: Database, schema: str, table: Table, addresses: sql.Composable, tick: int
) -> None:
    """Of the rows whose `ctid` that query gives, which are about to be written at `tick`."""
    raw, images = sql.Identifier(schema, table.name), _images(schema, table.name)
    is_too_many = warehouse.count(compose("({rows}) as rows", rows=addresses)) > MOST_IN_A_LOAD
    if is_too_many:
        discard(warehouse, schema, table.name)
    if not warehouse.column_types(images):
        # An earlier round of this load may have written rows with no image.
        written = warehouse.rows("select from {raw} where _tick = {at} limit 1", raw=raw, at=tick)
        warehouse.run(
            "create table {images} (like {raw}, _retired integer)", images=images, raw=raw
        )
        # A build looks rows up in both tables alike.
        for names in filter(None, [table.key, *table.indexes]):
            warehouse.run("create index on {images} ({by})", images=images, by=column_list(names))
        _mark(warehouse, images, tick if is_too_many or written else tick - 1)
    if not is_too_many:
        warehouse.run(
            """
            insert into {images} select *, {tick} from {raw} where ctid = any(array({addresses}));
            analyze {images} (_tick, _retired)
            """,
            images=images,
            raw=raw,
            addresses=addresses,
            tick=tick,
        )


def discard(warehouse: Database, schema: str, table: str) -> None:
    warehouse.run("drop table if exists {images}", images=_images(schema, table))


def forget_through(warehouse: Database, tick: int) -> None:
    for name in warehouse.rows(_TABLES, pattern=rf"^{_COMMENT}(\d+)$", tick=tick):
        images = sql.Identifier(*name)
        with warehouse.transaction():
            warehouse.run("delete from {images} where _retired <= {tick}", images=images, tick=tick)
            _mark(warehouse, images, tick)


def _mark(warehouse: Database, images: sql.Identifier, complete_after: int) -> None:
    text = f"{_COMMENT}{complete_after}"
    warehouse.run("comment on table {images} is {text}", images=images, text=text)


def name_of(table: str) -> str:
    return f"_was_{table}"


def _images(schema: str, table: str) -> sql.Identifier:
    return sql.Identifier(schema, name_of(table))
