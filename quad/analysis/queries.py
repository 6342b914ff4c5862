"""Writes rows as the queries that control.find_stale() runs, where $1 is the last build's tick."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from quad.analysis.syntax import quoted
from quad.analysis.terms import CHANGED, Change, Reading, Rows, Table, Term, Variable

# Stands for the temporary table of a change's rows, until that has a name.
CHANGED_ROWS = "\0changed\0"
_IMAGES = re.compile("\0images of ([^\0]*)\0")


@dataclass(frozen=True)
class Rule:
    """One way in which a change reaches the model."""

    change: Change
    query: str
    # The changed rows' columns that the query reads.
    reads: frozenset[str]
    # The model's columns that it gives. With none, any row of it compares the model whole,
    columns: tuple[str, ...]
    # and this is the SQL to blame.
    obstacle: str | None = None
    # Each table that it looks rows up in, with the columns that it has values for.
    searches: tuple[tuple[str, tuple[str, ...]], ...] = ()


def rule_of(rows: Rows, slices: Mapping[str, Variable], types: Mapping[str, str]) -> Rule:
    assert rows.change
    reached = _reached(rows)

    def is_usable(term: Term) -> bool:
        return not term.variables and term.aliases <= reached.keys()

    values = {
        name: value
        for name, variable in slices.items()
        if (value := rows.values.get(variable)) and is_usable(value)
    }
    obstacle = None
    if not any(value.columns for value in values.values()):
        in_key = [variable.obstacle for variable in slices.values()]
        suspects = [rows.spread_by, *in_key, rows.joined_by, "its unique_key"]
        values, obstacle = {}, next(filter(None, suspects))

    items = {alias: item for alias, item in rows.items.items() if alias in reached}
    calls = [item for item in items.values() if isinstance(item, Term)]
    conditions = [each for each in rows.conditions if is_usable(each)]
    reads = changed_columns([*calls, *conditions, *values.values()])
    # Many changed rows may lead to one partition, which is then read only once.
    distinct = f"(select distinct {', '.join(map(quoted, sorted(reads)))} from {CHANGED_ROWS})"
    sources = [f"{distinct if reads and items else CHANGED_ROWS} as {CHANGED}"] + [
        f"lateral {item.text}" if isinstance(item, Term) else f"{rows_of(item)} as {alias}"
        for alias, item in items.items()
    ]
    selected = ", ".join(f"({v.text})::{types[n]} as {quoted(n)}" for n, v in values.items())
    return Rule(
        rows.change,
        f"select {selected} from {', '.join(sources)} where {all_of(conditions)}",
        reads,
        tuple(values),
        obstacle,
        tuple(
            (item.table.relation, reached[alias])
            for alias, item in items.items()
            if isinstance(item, Reading)
        ),
    )


def _reached(rows: Rows) -> dict[str, tuple[str, ...]]:
    """The aliases that conditions tie to the changed rows, each with its columns that do so."""
    links = [each for each in rows.conditions if not each.variables]
    calls = {alias: item for alias, item in rows.items.items() if isinstance(item, Term)}
    reached: dict[str, tuple[str, ...]] = {CHANGED: ()}

    def ways_to(alias: str) -> list[Term]:
        return [c for c in links if c.aliases - reached.keys() == {alias} and len(c.aliases) > 1]

    def can_reach(alias: str) -> bool:
        if call := calls.get(alias):
            return not call.variables and call.aliases <= reached.keys()
        return bool(ways_to(alias))

    # The table that was joined last is the nearest to the change.
    nearest_first = list(rows.items)[::-1]
    while alias := next((a for a in nearest_first if a not in reached and can_reach(a)), None):
        sides = [side for each in ways_to(alias) for side in each.sides]
        plain = (n for s in sides for own, n in s.columns if s.text == f"{alias}.{quoted(n)}")
        reached[alias] = tuple(dict.fromkeys(plain))
    return reached


def rows_of(reading: Reading) -> str:
    table = reading.table
    if table.kind == "versioned":
        past = " or _retired > $1" if reading.has_past else ""
        return f"(select * from {table.relation} where _retired is null{past})"
    if table.kind == "raw" and reading.has_past:
        # With no WHERE in either half, a join can use the indexes of both.
        now = f"select *, 0 as _retired from {table.relation}"
        return f"({now} union all select * from {_images(table)})"
    return table.relation


def changed_rows(change: Change, wanted: Collection[str]) -> str:
    """`_sign` is positive for a new row, and negative for an old one."""
    table, kept = change.table, [quoted(name) for name in change.compared if name in wanted]
    if table.kind == "raw":
        signed = f"""
            select *, 0 as _retired, 1 as _sign from {table.relation} where _tick > $1
            union all
            select *, -1 from {_images(table)} where _tick <= $1 and _retired > $1"""
    else:
        signed = f"""
            select *, 1 as _sign from {table.relation} where _added > $1 and _retired is null
            union all
            select *, -1 from {table.relation} where _added <= $1 and _retired > $1"""
    content = f'row({", ".join(map(quoted, change.compared))})::text collate "C"'
    return (
        f"select {', '.join([*kept, 'sum(_sign) as _sign'])} from ({signed}) as {CHANGED}"
        f" where {' and '.join(change.filters) or 'true'}"
        f" group by {', '.join([*kept, content])} having sum(_sign) <> 0"
    )


def as_template(query: str, changed: str, raw_tables: list[str]) -> str:
    """For format(), whose arguments are the before-images of those tables."""
    text = query.replace("%", "%%").replace(CHANGED_ROWS, changed)
    return _IMAGES.sub(lambda m: f"%{raw_tables.index(m[1].replace('%%', '%')) + 1}$s", text)


def all_of(conditions: Iterable[Term]) -> str:
    return " and ".join(dict.fromkeys(each.text for each in conditions)) or "true"


def changed_columns(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset(name for term in terms for alias, name in term.columns if alias == CHANGED)


def _images(table: Table) -> str:
    return f"\0images of {table.relation}\0"
