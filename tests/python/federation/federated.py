"""Drives the demo's federation, and works out what one central warehouse would answer."""

import json
import random
from contextlib import contextmanager

from quad import query
from quad.demo.federation.chart import Chart
from quad.demo.federation.sites import CONTROLLER, PHYSICIST
from quad.federation.drill_across import Question

UNRELEASED = "9900"
MEASURES = ["revenue", "expense"]
# Knows nothing of releases: it keys lines by the authority's own front room.
KEYED = """
    insert into central
    select
        %s, coalesce(time_month_key, 0), coalesce(department_key, 0), coalesce(gl_account_key, 0),
        line ->> 4, (line ->> 5)::numeric
    from jsonb_array_elements(%s) as line
    left join time_month
        on (line ->> 1)::date between start_date and end_date and period_type = 'Month'
    left join department
        on department_code = line ->> 2 and (line ->> 1)::date between valid_from and valid_to
    left join gl_account on gl_account_code = line ->> 3
"""
CAMPUS = """
    create temp table central on commit drop as
    select
        'authority' as member, time_month_key, department_key, gl_account_key,
        lower(account_category) as measure,
        case account_category when 'Revenue' then -actual_amount else actual_amount end as amount
    from financial_detail
    inner join cost_collector using (cost_collector_key)
    inner join gl_account using (gl_account_key)
    where account_category in ('Revenue', 'Expense')
"""


class World:
    def __init__(self, sites):
        self.sites, self.campus, self.members = sites, sites.campus, sites.members
        sites.open_campus()
        sites.prepare_members()
        self.chart = Chart(sites.erp_url)
        self.departments = self.chart.units("academic")
        self.lines = {
            name: self.chart.lines(random.Random(name), 300, [*self.departments, UNRELEASED])
            for name in self.members
        }
        # For each member, the lines that it last published and the authority's edition then.
        self.published = {}
        for name in self.members:
            self.run(name)
        sites.link_members([CONTROLLER, PHYSICIST])

    def run(self, name, *options):
        self.members[name].deliver(self.lines[name])
        output = self.members[name].quad("run", *options)
        [(edition,)] = self.campus.project.rows("select edition from control.published")
        self.published[name] = list(self.lines[name]), edition
        return output

    def version(self, dimension):
        latest = "select major, minor from warehouse.dimension_release where is_latest"
        return self.campus.project.rows(f"{latest} and dimension = %s", dimension)[0]

    def drill(self, group_by, person=CONTROLLER, **options):
        """The answer, and its note."""
        with query.session(self.campus.project, person) as cursor:
            cursor.execute(Question(group_by, MEASURES, **options).as_sql(cursor))
            rows = cursor.fetchall()
        return as_answer(row[:-1] for row in rows), rows[0][-1] if rows else None

    def central(self, group_by, where="true", members=None):
        members = members or ["authority", *self.members]
        with query.session(self.campus.project) as cursor:
            cursor.execute(CAMPUS)
            for name, (lines, edition) in self.published.items():
                cursor.execute("set quad.edition = %s", [str(edition)])
                cursor.execute(KEYED, [name, json.dumps(lines, default=str)])
            if "authority" not in members:
                newest = max(self.published[name][1] for name in members)
            cursor.execute("set quad.edition = %s", ["" if "authority" in members else str(newest)])
            sums = [f"sum(amount) filter (where measure = '{name}')" for name in MEASURES]
            cursor.execute(
                f"""
                select {", ".join([*group_by, *sums])} from central
                left join time_month using (time_month_key)
                left join department using (department_key)
                left join gl_account using (gl_account_key)
                where member = any(%s) and {where} group by {", ".join(group_by) or "()"}
                """,
                [members],
            )
            return as_answer(cursor.fetchall())


def as_answer(rows):
    """A group that comes to nothing is as good as none."""
    sums = {tuple(row[:-2]): (row[-2] or 0, row[-1] or 0) for row in rows}
    return {group: figures for group, figures in sums.items() if any(figures)}


@contextmanager
def edited(site, path, old, new):
    file = site.folder / path
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new, 1))
    try:
        yield
    finally:
        file.write_text(text)
