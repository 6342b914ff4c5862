"""`quad diff`: compares each star and front-room view, built with and without a change.

Both sides are built from the same raw rows on the same day, so a load is in both or in neither.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from quad import additivity
from quad.development import Change, Node
from quad.display import plain_text, print_table
from quad.errors import QuadError

PRODUCTION_STATE = "select max(tick), control.today(), current_date from control.writes"
EDITION = "select edition from control.published"
# Equal rows cancel out. Of the rest, one from each side with the same key is a changed row.
ROW_DIFFERENCES = """
    select
        coalesce(sum(gained - least(gained, lost)), 0),
        coalesce(sum(least(gained, lost)), 0),
        coalesce(sum(lost - least(gained, lost)), 0)
    from (
        select sum(greatest(net, 0)) as gained, sum(greatest(-net, 0)) as lost
        from (
            select key, sum(side) as net
            from (
                select {key} as key, {content} as content, -1 as side from {before}
                union all
                select {new_key}, {new_content}, 1 from {after}
            ) as both_sides
            group by key, content
            having sum(side) <> 0
        ) as unmatched
        group by key
    ) as keys
"""
TOTALS = """
    , coalesce(sum(nullif({0}::numeric, 'NaN')), 0)
    , coalesce(sum(nullif({0}::numeric, 'NaN')) filter (where {0} > 0), 0)
"""
FRACTIONS = ("numeric", "double precision", "real")
WHOLE_NUMBERS = ("smallint", "integer", "bigint")
# A whole number is mostly a key, a year or a level, and no measure.
COUNT = re.compile(r"count$|amount$|total|quantity")


@dataclass(frozen=True)
class Side:
    """A relation before or after the change. One that is absent has no columns."""

    relation: sql.Identifier
    types: dict[str, str]
    rows: int
    totals: dict[str, Decimal]
    # A ledger's debits and credits add up to nothing, whatever they are.
    positive_totals: dict[str, Decimal]

    def digest(self, names: list[str]) -> sql.Composable:
        values = (sql.SQL(_as_compared(self.types[n])).format(sql.Identifier(n)) for n in names)
        return sql.SQL("md5(row({})::text)::uuid").format(sql.SQL(", ").join(values))


@dataclass(frozen=True)
class Difference:
    name: str
    before: Side
    after: Side
    added: int
    changed: int
    removed: int

    @property
    def is_none(self) -> bool:
        has_same_columns = self.before.types == self.after.types
        return has_same_columns and not (self.added or self.changed or self.removed)


def show(change: Change) -> None:
    project = change.project
    state = project.rows(PRODUCTION_STATE)
    nodes, built = change.build_both_sides()
    old_nodes = change.nodes_before
    every_node = old_nodes | nodes
    differences = []
    with project.transaction() as cursor:
        for name in built | (old_nodes.keys() - nodes.keys()):
            if _is_published(node := every_node[name]):
                old = old_nodes.get(name, node)
                schema = f"{change.schema}__before" if name in nodes else old["schema"]
                adds_up = partial(_adds_up_on_both_sides, name, old_nodes, nodes)
                before = _read(cursor, schema, old["alias"], adds_up, exists=name in old_nodes)
                after = _read(cursor, change.schema, node["alias"], adds_up, exists=name in nodes)
                differences.append(_compare(cursor, node, every_node, before, after))
    if project.rows(PRODUCTION_STATE) != state:
        raise QuadError("Production loaded or built, or a day began, meanwhile. Run it again.")

    if change.is_out_of_step:
        print(
            f"Edition {project.rows(EDITION)[0][0]} lacks some of the data that production holds. "
            "Both sides have it, so `before` may differ from what readers see.\n"
        )
    differing = [each for each in differences if not each.is_none]
    for difference in sorted(differing, key=lambda each: each.name):
        _print(difference)
    print(
        f"The change alters {len(differing)} of the {len(differences)} stars and views it reaches."
    )


def _is_published(node: Node) -> bool:
    kind = node["config"]["materialized"]
    is_star = node["config"]["schema"] == "stars" or "readers" in node["config"]["meta"]
    return bool(kind == "front_room" or (kind == "versioned" and is_star))


def _adds_up_on_both_sides(
    name: str, old_nodes: dict[str, Node], nodes: dict[str, Node], column: str
) -> bool:
    return all(
        additivity.adds_up(side[name], column, side) for side in (old_nodes, nodes) if name in side
    )


def _read(
    cursor: Cursor, schema: str, name: str, adds_up: Callable[[str], bool], *, exists: bool
) -> Side:
    relation = sql.Identifier(schema, name)
    columns = "select * from control.columns_of(to_regclass(%s)) where %s"
    cursor.execute(columns, [relation.as_string(cursor), exists])
    types = dict(cursor.fetchall())
    if not types:
        return Side(relation, {}, 0, {}, {})
    amounts = [name for name, type_ in types.items() if _is_measure(name, type_) and adds_up(name)]
    totals = sql.Composed(sql.SQL(TOTALS).format(sql.Identifier(name)) for name in amounts)
    cursor.execute(sql.SQL("select count(*) {} from {}").format(totals, relation))
    rows, *sums = cursor.fetchall()[0]
    whole, positive = (dict(zip(amounts, sums[start::2], strict=True)) for start in (0, 1))
    return Side(relation, types, rows, whole, positive)


def _is_measure(name: str, type_: str) -> bool:
    is_count = type_ == "bigint" or (type_ in WHOLE_NUMBERS and COUNT.search(name))
    return bool(is_count or type_.partition("(")[0] in FRACTIONS) and not name.endswith("_key")


def _as_compared(type_: str) -> str:
    """1.0 is 1.00, and a float's last digits depend on the order in which it was added up."""
    forms = {"numeric": "trim_scale({})", "double precision": "round({}::numeric, 6)"}
    return forms.get(type_.partition("(")[0], "{}")


def _compare(
    cursor: Cursor, node: Node, nodes: dict[str, Node], before: Side, after: Side
) -> Difference:
    name = f"{node['config']['schema']}.{node['alias']}"
    if not (before.types and after.types):
        return Difference(name, before, after, after.rows, 0, before.rows)
    ignored = _as_list(node["config"]["meta"].get("not_compared"))
    shared = [column for column in after.types if column in before.types and column not in ignored]
    labels = [column for column in shared if not _is_measure(column, after.types[column])]
    key = _key(node, nodes, shared) or labels
    cursor.execute(
        sql.SQL(ROW_DIFFERENCES).format(
            key=before.digest(key),
            content=before.digest(shared),
            before=before.relation,
            new_key=after.digest(key),
            new_content=after.digest(shared),
            after=after.relation,
        )
    )
    return Difference(name, before, after, *map(int, cursor.fetchall()[0]))


def _key(node: Node, nodes: dict[str, Node], columns: list[str]) -> list[str]:
    """A star's own. A view has the longest of its stars' keys that it shows, if any."""
    parents = [nodes[name] for name in node["depends_on"]["nodes"] if name in nodes]
    stars = [node] if node["config"]["unique_key"] else parents
    keys = [_as_list(star["config"].get("unique_key")) for star in stars]
    return max((key for key in keys if set(key) <= set(columns)), key=len, default=[])


def _as_list(one_or_many: str | list[str] | None) -> list[str]:
    return [one_or_many] if isinstance(one_or_many, str) else one_or_many or []


def _moved(old: Decimal | None, new: Decimal | None) -> list[Decimal | None]:
    return [old, new, (new or Decimal()) - (old or Decimal())]


def _print(difference: Difference) -> None:
    before, after = difference.before, difference.after
    fate = " (new)" if not before.types else " (dropped)" if not after.types else ""
    print(plain_text(difference.name) + fate)
    print(
        f"rows: {difference.added:,} added, {difference.changed:,} changed, "
        f"{difference.removed:,} removed; {before.rows:,} before, {after.rows:,} after"
    )
    columns = {
        "added": [name for name in after.types if name not in before.types],
        "dropped": [name for name in before.types if name not in after.types],
        "retyped": [
            f"{name} ({before.types[name]} to {type_})"
            for name, type_ in after.types.items()
            if before.types.get(name, type_) != type_
        ],
    }
    for what, names in columns.items():
        if names and not fate:
            print(plain_text(f"columns {what}: {', '.join(names)}"))
    totals = []
    for name in before.totals | after.totals:
        whole = _moved(before.totals.get(name), after.totals.get(name))
        positive = _moved(before.positive_totals.get(name), after.positive_totals.get(name))
        totals.append([name, *whole])
        if positive[-1] != whole[-1]:
            totals.append(["  where positive", *positive])
    if totals:
        print_table(["total of", "before", "after", "difference"], totals)
    print()
