"""All that a reader can see of a schema of published views."""

import psycopg2

VIEWS = """
    select relname, array_agg(attname::text order by attnum), array_agg(concat_ws(
        ' ', attname, format_type(atttypid, atttypmod), col_description(attrelid, attnum)
    ) order by attnum) || obj_description(attrelid, 'pg_class')
    from pg_class inner join pg_attribute on attrelid = pg_class.oid
    where relnamespace = %s::regnamespace and has_table_privilege(pg_class.oid, 'select')
    group by relname, attrelid
"""
DIGEST = "select count(*), sum(hashtextextended(row({})::text, 0)) from {}.{}"
# These list the editions, so they change when one is named, published or rolled back.
OF_EDITIONS = ("edition", "news")


def seen_by(site, readers, schema="warehouse", but=()):
    """For each reader and view: its columns, their types and comments, and a digest of its rows."""
    seen = {}
    for reader in readers:
        with site.connect(reader) as cursor:
            cursor.execute(VIEWS, [schema])
            for view, columns, described in cursor.fetchall():
                if view not in but:
                    cursor.execute(DIGEST.format(", ".join(columns), schema, view))
                    seen[reader, view] = (columns, described, cursor.fetchone())
    return seen


def read_with_set(site, name, seen):
    """Each view's digest under `set quad.edition`, in the columns of `seen`, or else its error."""
    found = {}
    for reader in {reader for reader, _ in seen}:
        with site.connect(reader) as cursor:
            cursor.execute("set quad.edition = %s", [name])
            for view in (view for its_reader, view in seen if its_reader == reader):
                try:
                    columns = ", ".join(seen[reader, view][0])
                    cursor.execute(DIGEST.format(columns, "warehouse", view))
                    found[reader, view] = cursor.fetchone()
                except psycopg2.Error as error:
                    found[reader, view] = error
    return found


def schema_of(site, name):
    return site.value("select schema_name from warehouse.edition where edition_name = %s", name)
