"""Rewrites what one department's clerk may not see, and leaves all else in its place."""

import random
from collections import defaultdict

from psycopg2.extras import execute_values

from quad.demo import PHYSICS_DEPARTMENT

CLERK, SUBJECTS = "physics_clerk", ("finance", "personnel", "student")
GRANTS = "".join(f"{CLERK},{each},banner,department,{PHYSICS_DEPARTMENT},,\n" for each in SUBJECTS)
SECURED = "select relation, readers from control.stars where readers not in ('everyone', 'owner')"
CALENDAR_KEYS = {"time_month_key", "date_key", "term_key"}
DATES = """
    select attname from pg_attribute
    where attrelid = %s::regclass and atttypid = 'date'::regtype order by attnum
"""
WITHHOLD = """
    delete from control.confidential_people where person_key = any(%s);
    insert into control.confidential_people select unnest(%s)
"""
PLACES = ("cost_collector", "department")


class HiddenValues:
    def __init__(self, site):
        self.site = site
        # By table: its columns, its rows as text, and for each column the rows that hide it.
        self.tables = {}
        people = set()
        for table, subject in site.rows(SECURED):
            columns, rows = self.read(table)
            place = next(place for place in PLACES if f"{place}_key" in columns)
            granted = self.keys_granted(place) if subject in SUBJECTS else set()
            kept = {"_added", "_retired", "source_system", f"{place}_key"} | CALENDAR_KEYS
            self.hide(table, set(columns) - kept, f"{place}_key", granted)
            people |= {row.get("person_key") for row in rows if row[f"{place}_key"] in granted}
        self.hide("store.fct_appointment", {"annual_salary", "hourly_rate"}, "source_system", ())
        self.hide_pay_lines()
        self.read("store.dim_person")
        details = {"person_name", "login", "person_code", "campus_id"}
        self.hide("store.dim_person", details, "person_key", people | {"0", "-1"})
        keys = {row["person_key"] for row in self.tables["store.dim_person"][1]}
        self.strangers = sorted(map(int, keys - people - {"0", "-1"}))
        # They are few, and only values of one length change places.
        site.rows("update store.dim_vendor set vendor_name = md5(vendor_name) where is_person")
        self.read("store.dim_vendor")
        self.hide("store.dim_vendor", {"vendor_name"}, "is_person", {"false"})

    def read(self, table):
        with self.site.connect() as cursor:
            cursor.execute(f"select * from {table} limit 0")
            columns = [column.name for column in cursor.description]
            cursor.execute(f"select {', '.join(f'{name}::text' for name in columns)} from {table}")
            rows = [dict(zip(columns, row, strict=True)) for row in cursor]
        self.tables[table] = (columns, rows, defaultdict(set))
        return columns, rows

    def keys_granted(self, place):
        query = f"select {place}_key::text from store.{place}_scopes where code = %s"
        return {key for (key,) in self.site.rows(query, PHYSICS_DEPARTMENT)}

    def hide(self, table, columns, unless, is_one_of):
        _, rows, hidden = self.tables[table]
        for column in columns:
            hidden[column] |= {at for at, row in enumerate(rows) if row[unless] not in is_one_of}

    def hide_pay_lines(self):
        _, rows, hidden = self.tables["store.fct_financial_detail"]
        for column in ("document_number", "payroll_description"):
            hidden[column] |= {at for at, row in enumerate(rows) if row["description"] == "Payroll"}

    def rewrite(self, seed):
        draw = random.Random(seed)
        with self.site.connect() as cursor:
            for table, (columns, rows, hidden) in sorted(self.tables.items()):
                rows = [dict(row) for row in rows]
                # A row's dates move together, so that no period ends before it starts.
                dates = [name for (name,) in self.site.rows(DATES, table) if name in hidden]
                groups = [dates] * bool(dates) + [[name] for name in sorted(hidden.keys() - dates)]
                for group in groups:
                    places = [rows[at] for at in sorted(hidden[group[0]])]
                    values = redrawn([tuple(row[name] for name in group) for row in places], draw)
                    for row, value in zip(places, values, strict=True):
                        row.update(zip(group, value, strict=True))
                drop_unique_indexes(cursor, table)
                cursor.execute(f"truncate {table}")
                values = [[row[column] for column in columns] for row in rows]
                execute_values(cursor, f"insert into {table} values %s", values, page_size=5000)
                cursor.execute(f"vacuum analyze {table}")
            cursor.execute(WITHHOLD, [self.strangers, draw.sample(self.strangers, 100)])
            cursor.execute("vacuum full analyze control.confidential_people")
            cursor.execute("delete from control.sights; select control.keep_sights()")


def lengths(value):
    return tuple(len(part or "") for part in value)


def redrawn(values, draw):
    """Every value stays at least once, since the planner knows how many there are."""
    distinct = list(dict.fromkeys(values))
    # Of one length, or the table's size would differ.
    favourites = {lengths(value): value for value in draw.sample(distinct, len(distinct))}
    first = {value: at for at, value in reversed(list(enumerate(values)))}
    places = defaultdict(list)
    for at, value in enumerate(values):
        places[lengths(value)].append(at)
    result = list(values)
    for length, alike in places.items():
        drawn = [
            values[at] if first[values[at]] == at or draw.random() < 0.5 else favourites[length]
            for at in alike
        ]
        draw.shuffle(drawn)
        for at, value in zip(alike, drawn, strict=True):
            result[at] = value
    return result


def drop_unique_indexes(cursor, table):
    """They are of unretired rows, so no reader's query can use them."""
    unique = (
        "select indexrelid::regclass from pg_index where indisunique and indrelid = %s::regclass"
    )
    cursor.execute(unique, [table])
    for (index,) in cursor.fetchall():
        cursor.execute(f"drop index {index}")
