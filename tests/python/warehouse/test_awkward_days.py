"""Seeded days of awkward changes to the tree, against an oracle in plain Python."""

import random
import re
from collections import defaultdict
from datetime import date, datetime, timedelta

from harness import Site

FIRST_DAY = date(2026, 3, 16)
TREE = """select ftvorgn_orgn_code, ftvorgn_eff_date, ftvorgn_title, ftvorgn_orgn_code_pred
          from fimsmgr.ftvorgn order by 1, 2"""
SPENDING = """
    select fgbtrnd_orgn_code, fgbtrnh_trans_date::date, 2000 + fgbtrnd_fsyr_code::integer,
        least(fgbtrnd_posting_period::integer, 12), fgbtrnd_trans_amt
    from fimsmgr.fgbtrnd join fimsmgr.fgbtrnh on
        (fgbtrnh_doc_code, fgbtrnh_doc_seq_code, fgbtrnh_item_num, fgbtrnh_seq_num,
            fgbtrnh_serial_num, fgbtrnh_reversal_ind)
        = (fgbtrnd_doc_code, fgbtrnd_doc_seq_code, fgbtrnd_item_num, fgbtrnd_seq_num,
            fgbtrnd_serial_num, fgbtrnd_reversal_ind)
    where (fgbtrnd_ledger_ind, fgbtrnd_field_code) = ('O', '03') and fgbtrnd_acct_code >= '6'
"""
BY_PATH = """
    select department_path, sum(actual_amount) from warehouse.financial_balance as balances
    join warehouse.gl_account using (gl_account_key)
    join warehouse.cost_collector as collectors on collectors.cost_collector_key = balances.{}
    where account_category = 'Expense' and balances.source_system = 'banner'
    group by 1 having sum(actual_amount) <> 0
"""
BROKEN_TIMELINES = """
    select cost_collector_code from warehouse.cost_collector where not is_withdrawn group by 1
    having range_agg(daterange(valid_from, valid_to, '[]')) <> '{[1900-01-01,9999-12-31]}'
        or sum(valid_to - valid_from + 1) <> date '9999-12-31' - date '1900-01-01' + 1
        or count(*) filter (where is_current) <> 1
"""
KEYS = "select cost_collector_key, cost_collector_code, valid_from from warehouse.cost_collector"


class Oracle:
    """Remembers what the ERP said each night, and answers as the manual says a dimension does."""

    def __init__(self):
        # By unit and effective time: each night on which the row appeared or changed, and to what.
        self.sightings = defaultdict(lambda: defaultdict(list))
        self.last_seen = {}
        self.yesterday = {}

    def see(self, rows, today):
        for unit, effective, *said in rows:
            if self.yesterday.get((unit, effective)) != said:
                self.sightings[unit][effective].append((today, said))
            self.last_seen[unit, effective] = today
        self.yesterday = {(unit, effective): said for unit, effective, *said in rows}

    def path(self, unit, day):
        title, parent = self._said_of(unit, day)
        return f"{self.path(parent, day)} > {title}" if parent else title

    def _said_of(self, unit, day):
        rows = self.sightings[unit]
        latest = max(self.last_seen[unit, effective] for effective in rows)
        standing = sorted(each for each in rows if self.last_seen[unit, each] == latest)
        day = max(day, standing[0].date())
        begun = [each for each in standing if each.date() <= day]
        following = standing[len(begun) : len(begun) + 1]
        (_, said), *edits = rows[begun[-1]]
        for night, edited in edits:
            was_past = any(max(n.date(), rows[n][0][0]) <= night for n in following)
            if was_past or night <= day:
                said = edited
        return said

    def totals(self, lines, day_of):
        amounts, totals = defaultdict(int), defaultdict(int)
        for unit, posted_on, year, period, amount in lines:
            amounts[unit, day_of(posted_on, year, period)] += amount
        for (unit, day), amount in amounts.items():
            totals[self.path(unit, day)] += amount
        return {path: total for path, total in totals.items() if total}


def period_end(year, period):
    months = year * 12 + period - 6
    return date(months // 12, months % 12 + 1, 1) - timedelta(days=1)


class Reorganiser:
    def __init__(self, site, seed):
        self.site, self.chance, self.bin = site, random.Random(seed), []
        parents = {unit: parent for unit, _, _, parent in site.erp(TREE)}
        self.top = next(unit for unit, parent in parents.items() if parent is None)
        self.schools = sorted(unit for unit in parents if parents[unit] == self.top)[:3]
        spenders = {unit for unit, *_ in site.erp(SPENDING)}
        # Few, so that changes pile up on the same units.
        self.departments = sorted(u for u in spenders if parents[u] in self.schools)[:4]

    def play(self, today):
        chance = self.chance
        for days in (-chance.randint(1, 500), 0, 0, chance.randint(1, 3)):
            if chance.random() < 0.6:
                unit = chance.choice([*self.departments, *self.schools, self.top])
                at = datetime.combine(today, datetime.min.time())
                self._put(unit, at + timedelta(days, chance.randrange(86400)), *self._new(unit))
        rows = [row for row in self.site.erp(TREE) if row[0] in self.departments + self.schools]
        for unit, effective, *_ in chance.sample(rows, 2):
            self._put(unit, effective, *self._new(unit))
        if self.bin and chance.random() < 0.6:
            self._put(*self.bin.pop(chance.randrange(len(self.bin))))
        unit, effective, *_ = chance.choice(rows)
        self.bin += self._delete(unit, effective if chance.random() < 0.7 else None)

    def _new(self, unit):
        parent = self.chance.choice(self.schools) if unit in self.departments else self.top
        return f"{unit} as {self.chance.randrange(1000)}", None if unit == self.top else parent

    def _delete(self, unit, effective):
        return self.site.erp(
            """delete from fimsmgr.ftvorgn
               where ftvorgn_orgn_code = %s and coalesce(ftvorgn_eff_date = %s, true)
               returning ftvorgn_orgn_code, ftvorgn_eff_date, ftvorgn_title,
                   ftvorgn_orgn_code_pred""",
            unit,
            effective,
        )

    def _put(self, *row):
        self._delete(*row[:2])
        self.site.erp(
            """insert into fimsmgr.ftvorgn (ftvorgn_orgn_code, ftvorgn_eff_date, ftvorgn_title,
                   ftvorgn_orgn_code_pred, ftvorgn_data_entry_ind, ftvorgn_activity_date)
               values (%s, %s, %s, %s, 'Y', '2001-01-01')""",
            *row,
        )


def test_totals_as_they_were_and_as_they_are_equal_the_oracles(
    server, new_database, tmp_path, is_long
):
    """With more days it has every subject. Every star must also equal its whole recomputation."""
    database = new_database().partition("@/")[2].partition("?")[0]
    parts = (["banner", "sap", "roles", "telephone"], ()) if is_long else (["banner", "roles"],)
    site = Site.on_server(tmp_path / "project", server, database, *parts)
    oracle, keys, reorganiser = Oracle(), set(), None
    for number in range(31 if is_long else 5):
        today = FIRST_DAY + timedelta(days=number)
        # The connection's zone must make no difference.
        zone = ["Pacific/Kiritimati", "Pacific/Pago_Pago"][number % 2]
        site.environment = {"QUAD_CLOCK": f"{today} 12:00Z", "PGTZ": zone}
        if reorganiser:
            site.quad("demo", "advance", "--changes", 60, "--no-reorganise")
            reorganiser.play(today)
            output = site.quad("verify" if number % 5 == 0 or number == 4 else "run")
            assert re.search(r"fct_financial_detail \.+ \[compared \d+ slices", output)
        else:
            site.quad("demo", "--lines", 12_000)
            reorganiser = Reorganiser(site, seed=1)

        oracle.see(site.erp(TREE), today)
        lines = site.erp(SPENDING)
        for key, day_of in {
            "cost_collector_key": lambda posted_on, *_: posted_on,
            "current_cost_collector_key": lambda *_, today=today: today,
            "period_end_cost_collector_key": lambda _, year, period: period_end(year, period),
            "year_end_cost_collector_key": lambda _, year, __: period_end(year, 12),
        }.items():
            assert dict(site.rows(BY_PATH.format(key))) == oracle.totals(lines, day_of), (
                today,
                key,
            )
        assert site.rows(BROKEN_TIMELINES) == []
        assert keys <= (keys := set(site.rows(KEYS)))

    assert site.value("select count(*) from warehouse.cost_collector where is_withdrawn")
    assert "the clock is not past that" in site.dbt("snapshot", fails=True)
