"""Ways for a reader to reach a value that a view hides."""

COLUMNS = """
    select table_name, column_name from information_schema.columns where table_schema = 'warehouse'
"""
# A view that reads only others can reach nothing that they hide.
STORED_COLUMNS = f"""{COLUMNS} and exists (
    select from control.view_reads
    where view = to_regclass(format('warehouse.%I', table_name))
        and control.name_of(relation) !~ '^warehouse'
)"""
SPY = """
    create function pg_temp.spy(value text, known text[]) returns boolean
    language plpgsql strict cost 0.0001 as $$ begin
        if value <> all(known) then raise exception 'saw %', value; end if;
        return true;
    end $$
"""
PROBES = (
    "pg_temp.spy({0}::text, %s)",
    "case when {0}::text <> all(%s) then ('x' || {0})::integer = 1 end",
)


def probe(cursor, columns):
    """Raises if a function or a cast meets a hidden value. Returns all that the reader is shown."""
    shown = {}
    for view, column in columns:
        cursor.execute(f'select distinct "{column}"::text from {view} where "{column}" is not null')
        shown[view, column] = {value for (value,) in cursor}
    cursor.execute(SPY)
    for view, column in columns:
        # A filter may meet a dimension's row before the join has dropped it.
        alike = (shown[place] for place in shown if column.endswith(place[1]))
        known = list(set().union(*alike))
        for condition in PROBES:
            cursor.execute(
                f"select from {view} where {condition.format(f'{view}.{column}')}", [known]
            )
    cursor.execute("drop function pg_temp.spy")
    return set().union(*shown.values())
