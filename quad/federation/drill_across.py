"""`quad drill-across`: writes the call to `federation.drill_across` that a SQL client would."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from loaders.database import compose, listed

PLAN = """
    select federation.on_member(
        'explain (analyze, verbose, timing off, format json) '
        || federation.member_query(%s, %s::text[], %s::text[], %s)
    ) -> 0 -> 'Plan'
"""


@dataclass(frozen=True)
class Question:
    group_by: Sequence[str]
    measures: Sequence[str]
    # Each attribute, with the values that it may have.
    filters: dict[str, list[str]] = field(default_factory=dict)
    # None is all of them.
    members: Sequence[str] | None = None

    def as_sql(self, cursor: Cursor) -> str:
        short = [name.rpartition(".")[2] for name in self.group_by]
        columns = [
            compose(
                "{name} {type}",
                name=sql.Identifier(own if short.count(own) == 1 else name),
                type=sql.SQL(_type_of(cursor, name)),
            )
            for name, own in zip(self.group_by, short, strict=True)
        ]
        columns += [compose("{name} numeric", name=sql.Identifier(name)) for name in self.measures]
        return compose(
            """
            select * from federation.drill_across({group_by}, {measures}, {filters}, {members})
            as ({columns}, notes text)
            """,
            group_by=list(self.group_by),
            measures=list(self.measures),
            filters=json.dumps(self.filters),
            members=list(self.members) if self.members else None,
            columns=listed(columns),
        ).as_string(cursor)

    def plans(self, cursor: Cursor) -> Iterator[tuple[str, str, int, str]]:
        """For each member: the plan's top step, the rows that crossed, and what it was sent."""
        everyone = "select distinct member from federation.versions(%s) order by 1"
        cursor.execute(everyone, [list(self.members) if self.members else None])
        for (member,) in cursor.fetchall():
            if member != "authority":
                asked = [list(self.group_by), list(self.measures), json.dumps(self.filters)]
                cursor.execute(PLAN, [member, *asked])
                [(plan,)] = cursor.fetchall()
                yield member, plan["Node Type"], plan["Actual Rows"], plan.get("Remote SQL", "")


def _type_of(cursor: Cursor, attribute: str) -> str:
    if attribute == "member":
        return "text"
    cursor.execute("select type::text from federation.attribute(%s)", [attribute])
    return str(cursor.fetchall()[0][0])
