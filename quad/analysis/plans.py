"""Derives a model's plan: for a change in each input, the queries that name its stale slices."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from quad.analysis import queries
from quad.analysis.expressions import Functions
from quad.analysis.operators import Operator
from quad.analysis.queries import Rule
from quad.analysis.reading import Catalog
from quad.analysis.stored_lookups import covered, stored_lookups
from quad.analysis.syntax import NotUnderstood, shortened
from quad.analysis.terms import Change, Table, Variable

MODEL = "pg_temp.model"
# Those that can be hashed, listed and compared.
_SLICE_TYPE = re.compile(
    r"(text|character varying|smallint|integer|bigint|numeric|boolean|date|uuid|timestamp)[^\[]*"
)
# Planning more queries takes longer than comparing most models whole.
MOST_RULES_FOR_A_CHANGE = 24

Json = dict[str, Any]


@dataclass(frozen=True)
class Database:
    """What a plan takes from the catalog, beside the model's own logic."""

    functions: Functions
    # Each as its table and its columns.
    indexes: list[tuple[str, list[str]]]

    def indexed_prefix(self, columns: list[Variable], skipping: str | None = None) -> int:
        """How many of those, from the first on, are copies of the leading columns of one index."""
        origins = [each.copied_from() for each in columns]
        matches = (
            [(table, name) in own for name, own in zip(names, origins, strict=False)]
            for table, names in self.indexes
            if table.partition(".")[0] != skipping
        )
        return max(([*each, False].index(False) for each in matches), default=0)


def derive(stored: str, logic: Json, database: Database) -> Json:
    """`logic` is a row of control.plans. Any failure gives a plan that compares the model whole."""
    try:
        return _plan(stored, logic, database)
    except NotUnderstood as piece:
        return {"whole": shortened(str(piece))}
    except Exception as error:
        return {"whole": shortened(f"SQL that Quad cannot read ({error})")}


def _plan(stored: str, logic: Json, database: Database) -> Json:
    if logic["has_key_map"]:
        raise NotUnderstood("its surrogate_key, which keeps the members that it no longer gives")
    inputs = logic["inputs"]
    tables = {
        each["name"]: Table(each["relation"], each["kind"], tuple(map(tuple, each["columns"])))
        for each in inputs
        if each["kind"] != "view"
    }
    views = {each["name"]: each["query"] for each in inputs if each["kind"] == "view"}
    model = Catalog(views, tables, database.functions).read(MODEL)
    [types] = [dict(each["columns"]) for each in inputs if each["name"] == MODEL]
    outputs = {
        name: variable
        for name, (_, variable) in zip(types, model.columns, strict=True)
        if name not in logic["not_compared"]
    }
    usable = {name: each for name, each in outputs.items() if _SLICE_TYPE.fullmatch(types[name])}
    names = _slice_columns(model.operator, usable, logic, database)

    is_stored = names and logic["is_versioned"]
    lookups = stored_lookups(model.operator, outputs, names) if is_stored else []
    rules = [rule for each in lookups for rule in each.rules(stored, outputs, names)]
    slices = {name: outputs[name] for name in names}
    traces = covered(model.operator, lookups).changed(
        frozenset(outputs.values()), frozenset(slices.values())
    )
    rules += [queries.rule_of(rows, slices, types) for rows in traces]
    raw_tables = [each.relation for each in tables.values() if each.kind == "raw"]
    by_change = defaultdict(list)
    for rule in dict.fromkeys(rules):
        by_change[rule.change].append(rule)
    changes = [
        _written(change, own, f"pg_temp.changed_{number}", raw_tables)
        for number, (change, own) in enumerate(by_change.items(), start=1)
    ]
    return {"columns": names, "raw_tables": raw_tables, "changes": changes}


def _slice_columns(
    rows: Operator, outputs: Mapping[str, Variable], logic: Json, database: Database
) -> list[str]:
    """Any columns would be right. These let indexes find a slice, and take the fewest joins."""
    key = [name for name in logic["key"] if name in outputs]
    # The first of a key finds the stored rows. An accumulated model has none to find, and
    # whatever it selects beside its key is there to tell its rows apart.
    leading = key[:1] if logic["is_versioned"] else [name for name in outputs if name not in key]
    copies = [name for name, each in outputs.items() if database.indexed_prefix([each])]
    # Slices that are finer than an index of raw would each read the same range of it again.
    prefix = database.indexed_prefix([outputs[name] for name in key], skipping="store")
    finest = key[:prefix] if prefix > 1 else key
    cheap = [name for name in [*finest, *copies] if not rows.lookups([outputs[name]])]
    return list(dict.fromkeys([*leading, *cheap])) or key


def _written(change: Change, rules: list[Rule], name: str, raw_tables: list[str]) -> Json:
    if len(rules) > MOST_RULES_FOR_A_CHANGE:
        obstacle = "its windows and outer joins, which take too many queries to follow"
        rules = [Rule(change, f"select from {queries.CHANGED_ROWS}", frozenset(), (), obstacle)]
    read = frozenset[str]().union(*(rule.reads for rule in rules))
    return {
        "input": change.table.relation,
        "name": name,
        "query": queries.as_template(queries.changed_rows(change, read), name, raw_tables),
        "rules": [
            {
                "query": queries.as_template(rule.query, name, raw_tables),
                "columns": rule.columns,
                "obstacle": rule.obstacle,
                "searches": rule.searches,
            }
            for rule in rules
        ],
    }
