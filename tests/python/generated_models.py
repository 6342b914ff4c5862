"""Random SQL over a few small tables, and random changes to those tables.

Every query gives three integer columns, x, y and z, and no result depends on the order of rows.
"""

import itertools

TABLES = ("a", "b", "c", "keyless")
COLUMNS = ("x", "y", "z")
VALUES = (None, *range(6))

ON = (
    "l.{0} = r.{1}",
    "l.{0} = r.{1}",
    "l.{0} = r.{1} and r.{2} > 1",
    "l.{0} = r.{1} and l.{2} < r.{0}",
    "l.{0} + 1 = r.{1}",
    "coalesce(l.{0}, 0) = r.{1}",
    "l.{0} is not distinct from r.{1}",
    "(l.{0} = r.{1} or l.{2} = r.{2})",
)
OF_BOTH = (
    "l.{0} as x, r.{1} as y, r.{2} as z",
    "l.{0} as x, l.{1} as y, coalesce(r.{2}, -1) as z",
    "r.{0} as x, l.{1} as y, l.{2} as z",
    "coalesce(r.{0}, l.{1}) as x, l.{2} as y, r.{1} as z",
    "l.{0} + coalesce(r.{1}, 9) as x, l.{1} as y, r.{2} as z",
)
FILTERS = ("true", "true", "l.{0} > 0", "r.{1} is null", "coalesce(r.{0}, 0) <> l.{2}")
SHAPES = {
    "inner join": "select {both} from {l} inner join {r} on {on} where {filter}",
    "left join": "select {both} from {l} left join {r} on {on} where {filter}",
    "right join": "select {both} from {l} right join {r} on {on} where {filter}",
    "full join": "select {both} from {l} full join {r} on l.{0} = r.{1} where {filter}",
    "using": "select x, l.y, r.z from {l} {side} join {r} using (x)",
    "self join": "select {both} from {l} left join {same} on {on}",
    "comma join": "select {both} from {l}, {r} where {on}",
    "lateral limit": """select {both} from {l} left join lateral (
        select * from {r} where {on} order by {2}, x, y, z limit 1) as r on true""",
    "lateral aggregate": """select l.x, r.y, l.z from {l}
        cross join lateral (select sum(r.{2})::integer as y from {r} where {on}) as r""",
    "lateral values": """select v.x, l.y, v.z from {l}
        cross join lateral (values (l.{0}, 1), (l.{1}, l.{2})) as v (x, z)""",
    "lateral function": """select l.x, n as y, l.z from {l}
        {side_of_function} join generate_series(3, l.{1}) as n on true""",
    "correlated": "select l.x, (select max(r.{2}) from {r} where {on}) as y, l.z from {l}",
    "uncorrelated": "select l.x, l.y, (select min(r.{2}) from {r}) as z from {l}",
    "exists": "select * from {l} where {negation} exists (select from {r} where {on})",
    "in": "select * from {l} where l.{0} in (select r.{1} from {r})",
    "not in": "select * from {l} where l.{0} not in (select r.{1} from {r} where r.{2} = 1)",
    "in as a value": """select l.x, l.y, (l.{0} in (select r.{1} from {r} where r.{2} < 2))::integer
        as z from {l}""",
    "all": "select * from {l} where l.{0} > all (select r.{1} from {r} where l.{2} = r.{2})",
    "window": """select x, y, (sum({2}) over (partition by {0} order by {1}))::integer as z
        from {l}""",
    "named window": """select x, (rank() over w)::integer as y, z from {l}
        window w as (partition by {0} % 3 order by {1})""",
    "whole window": "select x, y, (count({2}) over ())::integer as z from {l}",
    "distinct on": "select distinct on ({0}) * from {l} order by {0}, {1} desc, x, y, z",
    "distinct": "select distinct {0} as x, {1} as y, 0 as z from {l}",
    "limit": "select * from {l} order by {0}, x, y, z limit 4",
    "grouping": """select {0} as x, sum({1})::integer as y, count(*)::integer as z from {l}
        group by {0}""",
    "having": """select {0} / 2 as x, {1} as y, min({2}) as z from {l}
        group by 1, 2 having count(*) > 1""",
    "rollup": "select {0} as x, max({1}) as y, 0 as z from {l} group by rollup ({0})",
    "union all": "select * from {l} union all select {0}, {1}, 7 from {r}",
    "set operation": "select * from {l} {set_operation} select {0}, {1}, {2} from {r}",
    "unnest": "select x, unnest(array[y, z]) as y, 0 as z from {l}",
    "case": "select case when {0} is null then -1 else {1} end as x, y, z from {l} where {2} <> 2",
    "with": """with w as (select * from {l})
        select {both} from w as l inner join w as r on {on}""",
    "recursion": """with recursive walk as (
            select * from {l} where {0} < 2
            union select r.x, r.y, walk.z from walk inner join {r} on r.x = walk.y
        ) select * from walk""",
}


class Models:
    """`table` gives a table's name in FROM, and `view` makes a view of a query and names it."""

    def __init__(self, draw, table, view):
        self.draw, self.table, self.view = draw, table, view
        self.shapes = itertools.cycle(draw.sample(sorted(SHAPES), len(SHAPES)))

    def query(self, depth, shape=None):
        """The outermost shapes take turns, so that each is tried."""
        draw = self.draw
        columns = draw.sample(COLUMNS, 3)
        left = self._relation(depth - 1)
        return SHAPES[shape or next(self.shapes)].format(
            *columns,
            l=f"{left} as l",
            same=f"{left} as r",
            r=f"{self._relation(depth - 1)} as r",
            on=draw.choice(ON).format(*columns),
            both=draw.choice(OF_BOTH).format(*draw.sample(COLUMNS, 3)),
            filter=draw.choice(FILTERS).format(*draw.sample(COLUMNS, 3)),
            side=draw.choice(["inner", "left", "right", "full"]),
            side_of_function=draw.choice(["inner", "left"]),
            negation=draw.choice(["", "not"]),
            set_operation=draw.choice(["union", "except", "intersect", "except all"]),
        )

    def _relation(self, depth):
        if depth <= 0 or self.draw.random() < 0.4:
            name = self.table(self.draw.choice(TABLES))
            return f"(select x, y, z from {name} where not _deleted)"
        query = self.query(depth, self.draw.choice(sorted(SHAPES)))
        return self.view(query) if self.draw.random() < 0.4 else f"({query})"


def fill(cursor, draw):
    for table in TABLES:
        cursor.execute(f"create table {table} (id integer, x integer, y integer, z integer)")
        for number in range(9):
            cursor.execute(f"insert into {table} values %s", [(number, *draw.choices(VALUES, k=3))])


def change(cursor, draw, count):
    """Inserts, deletes, revivals, and edits of values and of keys."""
    for _ in range(count):
        table, number = draw.choice(TABLES), draw.randrange(11)
        cursor.execute(f"select id from {table}")
        held = {each for (each,) in cursor}
        if number not in held:
            cursor.execute(f"insert into {table} values %s", [(number, *draw.choices(VALUES, k=3))])
            continue
        edit = f"update {table} set {draw.choice(COLUMNS)} = %(value)s"
        new_key = f"update {table} set id = {max(held) + 1}"
        statement = draw.choice([edit, edit, edit, new_key, f"delete from {table}"])
        cursor.execute(f"{statement} where id = {number}", {"value": draw.choice(VALUES)})
