"""Random trees, grants and dates: every view shows each login what an oracle says it should."""

import json
import random
from dataclasses import dataclass
from datetime import timedelta

import pytest
from psycopg2 import sql

pytestmark = pytest.mark.also_on_18

FEED = ".quad/demo_roles/authorizations.csv"
DIGEST = "select count(*), sum(hashtextextended(v::text, 0)) from ({}) as v"
VIEWS = """
    select relname, pg_get_viewdef(oid), not exists (
        select from control.view_reads
        where view = pg_class.oid and control.name_of(relation) !~ '^warehouse'
    )
    from pg_class where relnamespace = 'warehouse'::regnamespace order by 3, oid
"""
# Labour accounts begin with 6 in the demo, and `quad demo spoil` makes 7310 one.
PAY_LINES = """
    select fgbtrnd_surrogate_id::text from fimsmgr.fgbtrnd
    where fgbtrnd_acct_code ~ '^(6|7310)' or fgbtrnd_rucl_code = 'HGRS'
        or fgbtrnd_acct_code not in (select ftvacct_acct_code from fimsmgr.ftvacct)
        or (fgbtrnd_doc_code, fgbtrnd_item_num, fgbtrnd_seq_num, fgbtrnd_serial_num) in (
            select fgbtrnh_doc_code, fgbtrnh_item_num, fgbtrnh_seq_num, fgbtrnh_serial_num
            from fimsmgr.fgbtrnh
            where fgbtrnh_acct_code ~ '^(6|7310)'
        )
"""
WITHHOLD = """
    update financial_detail set description = 'Payroll', document_number = null, line_id = null
    where line_id = any(%s) and cost_collector_key <> all(%s)
"""


@dataclass
class Grant:
    user: str
    subject: str
    # Each scope and code that a collector must be in.
    limits: dict
    starts: int | None = None
    ends: int | None = None

    def holds(self, day):
        return (self.starts is None or self.starts <= day) and (
            self.ends is None or day <= self.ends
        )


class University:
    def __init__(self, site, seed):
        self.site, self.draw = site, random.Random(seed)
        self.today = site.value("select control.grant_day()")
        organisations = site.erp("select distinct ftvorgn_orgn_code from fimsmgr.ftvorgn")
        self.organisations = sorted(code for (code,) in organisations)
        self.fund_types = dict(
            site.erp("""select ftvfund_fund_code, ftvfund_ftyp_code from fimsmgr.ftvfund
                order by ftvfund_eff_date""")
        )
        self.parents = self.plant_tree(days_from_now=-1)
        self.plant_tree(days_from_now=30)
        self.grants = []

    def plant_tree(self, days_from_now):
        codes = self.draw.sample(self.organisations, len(self.organisations))
        parents = {code: self.draw.choice(codes[:at] or [None]) for at, code in enumerate(codes)}
        self.site.erp(
            """insert into fimsmgr.ftvorgn
                (ftvorgn_orgn_code, ftvorgn_orgn_code_pred, ftvorgn_eff_date, ftvorgn_title,
                ftvorgn_activity_date)
            select code, parent, %s, code, now() from unnest(%s, %s) as tree (code, parent)""",
            self.today + timedelta(days_from_now),
            list(parents),
            list(parents.values()),
        )
        return parents

    def scopes_of(self, collector):
        _, fund, organisation = [*collector.split("-"), None][:3]
        scopes = {("cost_collector", collector), ("fund", f"U-{fund}")}
        scopes.add(("fund_type", f"U-{self.fund_types.get(fund)}"))
        while organisation:
            scopes.add(("department", f"U-{organisation}"))
            organisation = self.parents.get(organisation)
        return scopes

    def some_scope(self, collectors, *kinds):
        scopes = set().union(*map(self.scopes_of, self.draw.sample(collectors, 3)))
        return self.draw.choice(sorted(scope for scope in scopes if scope[0] in kinds))

    def fill_feed(self, users, collectors):
        lines = ["username,subject,source_system,scope,code,starts_on,ends_on"]
        for user in users * 5:
            scope, code = self.some_scope(collectors, "department", "cost_collector", "fund_type")
            limits = {scope: code}
            if self.draw.random() < 0.12:
                scope, code, limits = "all", "", {}
            subject = self.draw.choice(["finance", "finance", "finance", "payroll", "student"])
            days = [self.draw.choice([None, None, -1, 0, 1, 2]) for _ in range(2)]
            self.grants.append(Grant(user, subject, limits, *days))
            dates = ("" if day is None else str(self.today + timedelta(day)) for day in days)
            lines.append(",".join([user, subject, "banner", scope, code, *dates]))
        self.site.write(FEED, "\n".join(lines) + "\n")

    def fill_banner(self, users, collectors):
        for user in users:
            masters = [self.draw.choice([None, None, "P", "Q", "B"]) for _ in range(2)]
            self.site.erp("insert into fimsmgr.fobprof values (%s, %s, %s)", user.upper(), *masters)
            funds, departments = ([{}] if flag in ("Q", "B") else [] for flag in masters)
            for access in self.draw.choices("QBP", k=4):
                scope, code = self.some_scope(collectors, "fund", "fund_type")
                columns = (code[2:], None) if scope == "fund" else (None, code[2:])
                insert = "insert into fimsmgr.forusfn values (%s, 'U', %s, %s, %s)"
                self.site.erp(insert, user.upper(), *columns, access)
                organisation = self.draw.choice(list(self.parents)[:8])
                insert = "insert into fimsmgr.forusor values (%s, 'U', %s, %s)"
                self.site.erp(insert, user.upper(), organisation, access)
                if access != "P":
                    funds.append({scope: code})
                    departments.append({"department": f"U-{organisation}"})
            self.grants += [Grant(user, "finance", f | d) for f in funds for d in departments]

    def keys(self, collectors, user, subject, day):
        held = [g for g in self.grants if (g.user, g.subject) == (user, subject) and g.holds(day)]
        return [
            key
            for key, code in collectors
            if any(
                not grant.limits or (key > 0 and set(grant.limits.items()) <= self.scopes_of(code))
                for grant in held
            )
        ]


def expected_digests(site, finance_keys, payroll_keys, pay_lines):
    """Filters the owner's rows into tables that stand in for the views, and runs the reports."""
    nodes = json.loads((site.folder / "target/manifest.json").read_text())["nodes"]
    digests = {}
    with site.connect() as cursor:
        cursor.execute("set search_path = warehouse")
        cursor.execute(VIEWS)
        for name, text, is_report in cursor.fetchall():
            if name in ("my_access", "news"):
                continue
            query = text if is_report else f"select * from warehouse.{name}"
            if (
                nodes[f"model.quad.{name}"]["config"]["meta"]["access"] == "secured"
                and not is_report
            ):
                query += f" where cost_collector_key = any(array{finance_keys}::integer[])"
            cursor.execute(f"create temp table {name} as {query}")
            if name == "financial_detail":
                cursor.execute(WITHHOLD, [pay_lines, payroll_keys])
            cursor.execute(DIGEST.format(comparable(name)))
            digests[name] = cursor.fetchall()
    return digests


def comparable(view):
    """A scrambled id is as good as none."""
    if view not in ("financial_detail", "ledger_transactions"):
        return f"table {view}"
    return (
        f"select to_jsonb(v) - 'line_id', substring(line_id from '^\\d{{1,9}}$') from {view} as v"
    )


@pytest.mark.long_seeds(2)
def test_every_view_equals_the_oracle(site, seed, is_long):
    site.edit(
        "dbt_project.yml", "systems: [banner, roles]", "systems: [banner, roles, banner_security]"
    )
    site.quad("demo", "spoil")
    university = University(site, seed)
    query = "select cost_collector_key, cost_collector_code from warehouse.cost_collector"
    codes = sorted({code for key, code in site.rows(query) if key > 0})
    users = [f"drawn_{number}" for number in range(7)]
    university.fill_feed(users[:5], codes)
    university.fill_banner(users[3:], codes)
    site.quad("run")
    collectors, pay_lines = site.rows(query), [line for (line,) in site.erp(PAY_LINES)]
    readers = {name for (name,) in site.rows("select username from control.readers")}
    assert set(users) - readers <= set(users) - {grant.user for grant in university.grants}

    sizes = set()
    for day in range(3):
        # The days pass, with no run.
        site.rows(f"""create or replace function control.grant_day() returns date language sql
            stable parallel safe return date '{university.today}' + {day}""")
        for user in sorted(readers.intersection(users))[: None if is_long or not day else 3]:
            finance, payroll = (
                university.keys(collectors, user, subject, day)
                for subject in ("finance", "payroll")
            )
            expected = expected_digests(site, finance, payroll, pay_lines)
            with site.connect(user) as cursor:
                for view, digest in expected.items():
                    cursor.execute(sql.SQL(DIGEST.format(comparable(view))))
                    assert cursor.fetchall() == digest, (user, day, view)
                cursor.execute(
                    "select count(*) from my_access where is_in_force and reason ~ 'feed'"
                )
                in_feed = {
                    repr(grant)
                    for grant in university.grants[:25]
                    if grant.user == user and grant.holds(day)
                }
                assert cursor.fetchall() == [(len(in_feed),)]
            sizes.add(expected["financial_detail"][0][0])
    assert len(sizes) > 3
