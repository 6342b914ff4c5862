"""Random edits, failures, kills and rollbacks. Readers see only what was published."""

import os
import random
import signal
import subprocess
import time
from contextlib import suppress

import psycopg2
import pytest
from published import OF_EDITIONS, read_with_set, schema_of, seen_by

pytestmark = pytest.mark.also_on_18

READERS = ("demo_controller", "demo_physics_admin", "demo_former_staff")
DICTIONARY = ("dictionary_table", "dictionary_column")
STAGING = "models/staging/banner/stg_banner__ledger_lines.sql"
STAR = "models/stars/finance/fct_financial_detail.sql"
VIEW = "models/warehouse/financial_detail.sql"
YAML = "models/warehouse/_finance.yml"
REPORT = "models/warehouse/reports/net.sql"
FAILING_TEST = "tests/dbt/fails.sql"

# Each is a list of (file, text, other text). It is made the first time, and undone the next.
EDITS = {
    "staging view": [(STAGING, "history.fgbtrnh_trans_desc", "lower(history.fgbtrnh_trans_desc)")],
    "seed": [("seeds/site/overhead_rates.csv", ",0.", ",0.0")],
    "star": [(STAR, "    lines.document_type,", "    'x'::text as document_type,")],
    "star's type": [(STAR, "7 as seven", "7::numeric as seven")],
    "view": [(VIEW, "lines.actual_amount,", "100 * lines.actual_amount as actual_amount,")],
    "report": [(REPORT, "sum(actual_amount)", "sum(3 * actual_amount)")],
    "description": [(YAML, "description: Half.", "description: A half.")],
    "new column": [(VIEW, "lines.line_id,", "lines.line_id, 1 as extra,")],
}
# Only ever in a build that fails.
LEAKS = {
    "mask": [(STAR, "'unless_granted': 'payroll'", "'unless_granted': 'finance'")],
    "policy": [(STAR, "'readers': 'finance'", "'readers': 'everyone'")],
    "pay lines": [("dbt_project.yml", 'banner_payroll_rules: "^H"', 'banner_payroll_rules: "."')],
}
STEPS = ["name", "fail", "publish", "kill", "roll back", "publish"]


class Story:
    def __init__(self, site, chance):
        self.site, self.chance = site, chance
        self.made, self.to_make = set(), []
        self.editions, self.named = {}, {}
        self.is_held = False
        # With whole numbers this is 3, and after the star's column is retyped it is 3.5.
        site.edit(STAR, "    lines.line_id,\n", "    lines.line_id,\n    7 as seven,\n")
        site.edit(VIEW, "    lines.program_key,", "    lines.program_key, lines.seven / 2 as half,")
        columns = "      - {name: half, description: Half.}\n      - {name: extra, description: X.}"
        site.edit(YAML, "    columns:\n", f"    columns:\n{columns}\n")
        # The whole ledger's total is zero, and a reader's is not.
        site.write(REPORT, "select sum(actual_amount) as net from {{ ref('financial_balance') }}")
        site.define("net", "net")
        started = time.monotonic()
        site.build()
        self.seconds = time.monotonic() - started
        self.take_as_published()

    def toggle(self, name):
        for path, text, other in (EDITS | LEAKS)[name]:
            self.site.edit(path, *((other, text) if name in self.made else (text, other)))
        self.made ^= {name}

    def edit(self):
        """Goes through all the edits before it repeats one."""
        for _ in range(3):
            self.to_make = self.to_make or self.chance.sample(sorted(EDITS), len(EDITS))
            self.toggle(self.to_make.pop())

    def take_as_published(self):
        self.expected = self.editions[self.site.edition] = seen_by(self.site, READERS)
        for view in ("financial_detail", "unposted_overhead", "net"):
            whole = f"select sum(hashtextextended(v::text, 0)) from warehouse{{}}.{view} as v"
            assert self.site.rows(whole.format("")) == self.site.rows(whole.format("_draft"))

    def publish(self):
        self.edit()
        if self.is_held:
            assert "on hold" in self.site.build()
            self.check()
            self.site.quad("edition", "resume")
            self.is_held = False
        self.site.quad("demo", "advance", "--changes", 20, "--no-reorganise")
        self.site.quad("run")
        self.take_as_published()

    def fail(self):
        self.edit()
        for leak in LEAKS:
            self.toggle(leak)
        self.site.write(FAILING_TEST, "select 1 as fault from {{ ref('net') }}")
        output = self.site.quad("run", fails=True)
        assert "Failure in test fails" in output and "ERROR=1 " in output
        (self.site.folder / FAILING_TEST).unlink()
        for leak in LEAKS:
            self.toggle(leak)

    def kill(self):
        self.edit()
        published = "select count(*) from control.builds where is_published"
        before = self.site.value(published)
        build = self.site.start("dbt", "build", "--exclude-resource-type=unit_test")
        with suppress(subprocess.TimeoutExpired):
            build.communicate(timeout=self.chance.uniform(0.6, 1.3) * self.seconds)
        with suppress(ProcessLookupError):
            os.kill(build.pid, signal.SIGKILL)
        build.communicate()
        # Waits for a commit that was already on its way.
        self.site.rows("select from control.writer for update")
        if self.site.value(published) > before:
            self.take_as_published()

    def name(self):
        name = f"Close {self.site.edition}"
        self.site.quad("edition", "name", self.site.edition, name)
        if name not in self.named:
            self.named[name] = without(self.expected, OF_EDITIONS)
        self.expect_new_list_of_editions()

    def roll_back(self):
        readable = self.site.rows("select edition from warehouse.edition where status = 'readable'")
        others = [
            each for each in self.editions if (each,) in readable and each != self.site.edition
        ]
        target = self.chance.choice(others or [self.site.edition])
        self.site.quad("edition", "rollback", target)
        self.expected, self.is_held = self.editions[target], True
        self.expect_new_list_of_editions()

    def expect_new_list_of_editions(self):
        now = seen_by(self.site, READERS)
        self.expected = now | without(self.expected, OF_EDITIONS)
        assert self.expected.keys() == now.keys()

    def check(self):
        assert seen_by(self.site, READERS) == self.expected
        for name, seen in self.named.items():
            schema = schema_of(self.site, name)
            assert seen_by(self.site, READERS, schema, but=OF_EDITIONS) == seen
            for key, found in read_with_set(self.site, name, without(seen, DICTIONARY)).items():
                if isinstance(found, psycopg2.errors.UndefinedColumn):
                    assert "extra" in str(found)
                elif isinstance(found, psycopg2.Error):
                    assert f"Read {schema}." in str(found)
                else:
                    assert found == seen[key][2], key


def without(seen, views):
    return {key: value for key, value in seen.items() if key[1] not in views}


@pytest.mark.long_seeds(2)
def test_readers_see_the_last_publishing_and_named_editions_never_change(site, seed):
    chance = random.Random(seed)
    story = Story(site, chance)
    steps = STEPS if seed == 1 else ["name", *chance.choices(STEPS, k=7)]
    for step in steps:
        print(step, sorted(story.made))
        getattr(story, step.replace(" ", "_"))()
        story.check()
