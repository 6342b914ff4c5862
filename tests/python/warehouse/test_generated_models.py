"""Whatever SQL a model has, the rows that its plan recomputes give its whole result."""

import itertools
import json
import random
import re
from collections import Counter
from dataclasses import replace

import generated_models
import pytest
import yaml
from generated_models import COLUMNS, SHAPES, TABLES, Models

from loaders.control import take_writer_token
from loaders.declarations import System
from loaders.load import load_system
from quad.analysis import operators, plans, queries, syntax
from quad.analysis.operators import Join, Kind, Partitioned, Step, Union
from quad.run.plans import described_database

DECLARED = [
    {
        "name": name,
        "key": [] if name == "keyless" else ["id"],
        "shrink_limit": 1,
        "columns": [{"name": each, "data_type": "integer"} for each in ("id", *COLUMNS)],
    }
    for name in TABLES
]
SHAPE = {"key": COLUMNS[:2], "not_compared": [], "is_versioned": True, "has_key_map": False}


class Source:
    def __init__(self, site, draw):
        self.site, self.draw = site, draw
        self.url = f"postgresql://quad@/campus_demo_banner?host={site.host}"
        with site.connect(database="campus_demo_banner") as cursor:
            generated_models.fill(cursor, draw)

    def change(self, count):
        with self.site.connect(database="campus_demo_banner") as cursor:
            generated_models.change(cursor, self.draw, count)

    def load(self):
        url = f"postgresql://quad@/campus?host={self.site.host}"
        result = load_system(
            System.model_validate({"name": "erp", "raw_schema": "raw_erp", "tables": DECLARED}),
            warehouse_url=url,
            token=take_writer_token(url),
            work_folder=self.site.folder / ".quad/work",
            source_url=self.url,
            confirmed=TABLES,
        )
        assert result.error is None


class Trials:
    """Runs plans as a build does, but writes nothing, so that one change can try many."""

    def __init__(self, site, cursor, seed, count):
        self.cursor, draw = cursor, random.Random(seed)
        self.source = Source(site, draw)
        self.source.load()
        numbers = itertools.count()

        def view(query):
            cursor.execute(f"create view public.{(name := f'v{next(numbers)}')} as {query}")
            return f"public.{name}"

        models = Models(draw, "raw_erp.{}".format, view)
        self.queries = [models.query(depth=1 + number % 3) for number in range(count)]
        self.logic = []
        for number, query in enumerate(self.queries):
            self.run(f"create table public.m{number} as {query}")
            self.run(f"create or replace temp view model as {query}")
            self.run("select control.state_of(%s, '', %s)", f"public.m{number}", json.dumps(SHAPE))
            stored = self.run(
                f"select logic from control.plans where relation = 'public.m{number}'"
            )
            self.logic.append(stored[0][0])
        self.database = described_database(cursor)

    def run(self, statement, *values):
        self.cursor.execute(statement, values or None)
        return self.cursor.fetchall() if self.cursor.description else None

    def derive(self):
        named = enumerate(self.logic)
        return [plans.derive(f"public.m{n}", logic, self.database) for n, logic in named]

    def night(self, loads):
        """Gives each model whose result has changed, as its number and its whole result."""
        [(self.since,)] = self.run("select max(tick) from control.loads")
        for _ in range(loads):
            self.source.change(4)
            self.source.load()
        for number, query in enumerate(self.queries):
            self.run(f"create or replace temp view model as {query}")
            whole = Counter(self.run("table model"))
            if whole != Counter(self.run(f"table public.m{number}")):
                yield number, whole
                self.run(f"delete from public.m{number}; insert into public.m{number} table model")

    def by_plan(self, number, plan):
        """The model's rows after an incremental build, or else why it was compared whole."""
        name = f"public.m{number}"
        inputs = [each for each in self.logic[number]["inputs"] if each["kind"] == "raw"]
        self.run("begin")
        try:
            self.run(
                "update control.plans set plan = %s where relation = %s", json.dumps(plan), name
            )
            find = "select control.find_stale(%s, %s, %s, 10000)"
            [(stale,)] = self.run(find, name, json.dumps(inputs), self.since)
            if "whole" in stale:
                return stale["whole"]
            rows, unlisted = [], "true"
            for part in stale["lists"]:
                rows += self.run(f"select * from ({part['rows']}) as stored where {unlisted}")
                unlisted += f" and not {part['has_row']}"
            return Counter(rows + self.run(f"select * from {name} as stored where {unlisted}"))
        finally:
            self.run("rollback")


@pytest.mark.long_seeds(6)
@pytest.mark.also_on_18
def test_the_incremental_result_is_the_whole_one(site, seed):
    with site.connect() as cursor:
        trials = Trials(site, cursor, seed, count=3 * len(SHAPES))
        derived, outcomes = trials.derive(), Counter()
        for loads in (1, 1, 2, 1):
            for number, whole in trials.night(loads):
                rows = trials.by_plan(number, derived[number])
                assert isinstance(rows, str) or rows == whole, trials.queries[number]
                outcomes[rows.split()[-1] if isinstance(rows, str) else "incremental"] += 1

    refused = (plan["whole"] for plan in derived if "whole" in plan)
    assert [reason for reason in refused if "cannot read" in reason] == []
    assert outcomes.keys() == {"incremental", "changed"}
    assert outcomes["incremental"] > 50


def breakages():
    join_changed, union_changed = Join.changed, Union.changed
    needed_below, rows_of = Step.needed_below, queries.rows_of

    def skipping_subqueries(self, needed, wanted):
        if self.kind is Kind.VALUE:
            return self.left.changed(needed | self.right.outer, wanted)
        return join_changed(self, needed, wanted)

    def not_widening(self, needed, wanted):
        return self.child.changed(needed.union(*(each.reads for each in self.partitions)), wanted)

    return {
        "no before-images": (queries, "_images", lambda table: f"{nothing_of(table)} as none"),
        "no row of nulls": (Join, "_with_and_without_right", lambda _, rows, __: [rows]),
        "no widening to a partition": (Partitioned, "changed", not_widening),
        "no subqueries": (Join, "changed", skipping_subqueries),
        "NOT IN taken for IN": (syntax, "takes_null_as_false", lambda _: True),
        "a condition reads nothing": (
            Step,
            "needed_below",
            lambda self, needed: needed_below(replace(self, conditions=()), needed),
        ),
        "no old rows in a join": (
            queries,
            "rows_of",
            lambda reading: rows_of(replace(reading, has_past=False)),
        ),
        "no nulls in a partition": (operators, "_alike", without_last(operators._alike)),
        "only a union's first branch": (
            Union,
            "changed",
            lambda self, *asked: union_changed(replace(self, branches=self.branches[:1]), *asked),
        ),
    }


def nothing_of(table):
    return f"(select *, 0 as _retired from {table.relation} where false)"


def without_last(function):
    return lambda pairs: function(pairs)[:1]


def test_each_way_of_breaking_the_analyser_is_caught(site, monkeypatch):
    with site.connect() as cursor:
        trials = Trials(site, cursor, seed=1, count=3 * len(SHAPES))
        sound, uncaught = trials.derive(), {}
        for name, patch in breakages().items():
            with monkeypatch.context() as broken:
                broken.setattr(*patch)
                uncaught[name] = trials.derive()
        for _ in range(40):
            for number, whole in trials.night(loads=1):
                for name, derived in list(uncaught.items()):
                    if derived[number] != sound[number]:
                        rows = trials.by_plan(number, derived[number])
                        if not isinstance(rows, str) and rows != whole:
                            del uncaught[name]
            if not uncaught:
                break
    assert list(uncaught) == []


DIMENSION = """
{{ config(unique_key='id') }}
select id, id * 10 + coalesce(z, 0) as thing_key, x as code, y as low, y + 2 as high, z as label
from {{ source('erp', 'b') }} where not _deleted and x is not null
    and not exists (
        select from {{ source('erp', 'b') }} as other
        where (other.x, true) = (b.x, other.id < b.id) and not other._deleted
            and abs(other.y - b.y) <= 2
    )
"""
LOOKING_UP = """
{{{{ config(unique_key='id') }}}}
select lines.id, {key} as thing_key, {shown}
from {{{{ source('erp', 'a') }}}} as lines
left join {{{{ ref('things') }}}} as things
    on things.code = lines.x and lines.y between things.low and things.high {more}
where not lines._deleted {filter}
"""
KEYS = (
    "things.thing_key",
    "coalesce(things.thing_key, 0)",
    "case when lines.x is null then -1 else coalesce(things.thing_key, 0) end",
)
GROUPED = """
{{{{ config(unique_key='k') }}}}
select coalesce(x, -9) as k, count(*) as rows, sum(hashtext(concat(y, '|', z))) as content
from ({}) as generated group by 1
"""


def write_models(site, draw):
    folder = site.folder / "models/stars/generated"
    folder.mkdir()
    models, numbers = {"things": DIMENSION}, itertools.count()

    def view(query):
        models[name := f"v{next(numbers)}"] = "{{ config(materialized='view') }} " + query
        return f"{{{{ ref('{name}') }}}}"

    generator = Models(draw, "{{{{ source('erp', '{}') }}}}".format, view)
    for number in range(8):
        models[f"grouped_{number}"] = GROUPED.format(generator.query(depth=2))
    for number, key in enumerate(KEYS * 2):
        models[f"looking_up_{number}"] = LOOKING_UP.format(
            key=key,
            shown=draw.choice(["lines.y", "lines.y, things.label", "things.high"]),
            more=draw.choice(["", "and things.label <> 3", "and things.label <> lines.z"]),
            filter="and things.label is distinct from 1" if number == 5 else "",
        )
    for name, text in models.items():
        (folder / f"{name}.sql").write_text(text)
    tables = [{"name": name} for name in TABLES]
    sources = {"sources": [{"name": "erp", "schema": "raw_erp", "tables": tables}]}
    (folder / "sources.yml").write_text(yaml.safe_dump(sources))
    return [name for name in models if not name.startswith("v")]


@pytest.mark.long_seeds(3)
def test_built_models_equal_their_sql(site, seed):
    draw = random.Random(seed)
    source, stars = Source(site, draw), write_models(site, draw)
    source.load()
    build = ("run", "--select", "stars.generated")
    site.dbt(*build)
    assert "incremental" in site.quad("explain", "looking_up_0")
    output = ""
    for _ in range(4):
        source.change(14)
        source.load()
        output += site.dbt(*build)
        for name in stars:
            compiled = site.folder / f"target/compiled/quad/models/stars/generated/{name}.sql"
            expected = site.rows(compiled.read_text())
            assert Counter(site.rows(f"table stars.{name}")) == Counter(expected), name
    assert "its plan failed" not in output
    assert len(re.findall(r"\[compared \d+ slices", output)) > 2 * len(stars)
