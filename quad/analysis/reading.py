"""Turns a model's SQL into operators, through every view down to the stored tables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from sqlglot import exp

from quad.analysis import syntax
from quad.analysis.expressions import Columns, Expressions, Functions, Relation, Scope
from quad.analysis.operators import (
    NONE,
    Generate,
    Join,
    Kind,
    Operator,
    Partition,
    Partitioned,
    Scan,
    Step,
    Union,
)
from quad.analysis.syntax import NotUnderstood
from quad.analysis.terms import Table, Term, Variable, variables_in

_CLAUSES = {
    *("expressions", "from_", "joins", "where", "group", "having", "windows", "distinct"),
    *("with_", "order", "limit", "offset"),
}


@dataclass
class Catalog:
    """By the names that the views use."""

    views: Mapping[str, str]
    tables: Mapping[str, Table]
    functions: Functions

    def read(self, name: str) -> Relation:
        if table := self.tables.get(name):
            columns = [(own, Variable(table.relation, own, type_)) for own, type_ in table.types]
            return Relation(Scan(table, tuple(each for _, each in columns)), columns)
        if name not in self.views:
            raise NotUnderstood(name)
        text = self.views[name]
        return _Reader(self, text, {}).query(syntax.parse(text), None)


@dataclass(frozen=True)
class _Reader:
    catalog: Catalog
    text: str
    # Each use of a WITH query reads it again, so that it has variables of its own.
    with_queries: Mapping[str, Callable[[], Relation]]

    def query(self, node: exp.Expr, around: Scope | None) -> Relation:
        reader = self._with(node.args.get("with_"), around)
        if isinstance(node, exp.Select) and node.expressions != [exp.Star()]:
            return reader._select(node, around)
        expressions = reader._expressions(Scope(around))
        if node.args.get("joins"):
            raise NotUnderstood("a join with an alias of its own")
        if isinstance(node, exp.Subquery):
            relation = reader.query(node.this, around)
        elif isinstance(node, exp.SetOperation):
            relation = reader._set_operation(node, around)
        else:
            # sqlglot makes a SELECT * of a VALUES list that stands alone.
            values = node.args["from_"].this if isinstance(node, exp.Select) else node
            relation = reader._unknown_values(values, expressions)
        reads = frozenset(each for _, each in relation.columns)
        return replace(relation, operator=_limited(relation.operator, node, reads, expressions))

    def _with(self, clause: exp.With | None, around: Scope | None) -> "_Reader":
        if not clause:
            return self
        known = dict(self.with_queries)
        for each in clause.expressions:
            # Under RECURSIVE, a query sees those that follow it too.
            reader = replace(self, with_queries=known if clause.recursive else dict(known))
            known[each.alias] = partial(reader._with_query, each, around, clause.recursive)
        return replace(self, with_queries=known)

    def _with_query(self, node: exp.CTE, around: Scope | None, may_recurse: bool) -> Relation:
        tables = node.this.find_all(exp.Table)
        if not (may_recurse and any(not t.db and t.name == node.alias for t in tables)):
            return _renamed(self.query(node.this, around), node)
        sql = f"the recursive query {node.alias}"
        names = [name for name, _ in _renamed(self.query(node.this.this, around), node).columns]

        def unknown(rows: Operator, reads: frozenset[Variable]) -> Relation:
            columns = [(name, Variable(definition=Term(obstacle=sql))) for name in names]
            defined = tuple(each for _, each in columns)
            return Relation(Step(rows, defined=defined, reads=reads, spreads=sql), columns)

        inside = dict(self.with_queries)
        inside[node.alias] = partial(unknown, Generate(), NONE)
        body = replace(self, with_queries=inside).query(node.this, around)
        return unknown(body.operator, frozenset(each for _, each in body.columns))

    def _set_operation(self, node: exp.SetOperation, around: Scope | None) -> Relation:
        sides = [self.query(node.left, around), self.query(node.right, around)]
        columns = [
            (name, Variable(alternatives=(first, second)))
            for (name, first), (_, second) in zip(*(each.columns for each in sides), strict=True)
        ]
        compares_rows = not isinstance(node, exp.Union) or bool(node.args.get("distinct"))
        variables = tuple(each for _, each in columns)
        return Relation(Union(tuple(s.operator for s in sides), variables, compares_rows), columns)

    def _select(self, node: exp.Select, around: Scope | None) -> Relation:
        expressions = self._expressions(Scope(around))
        given = {name for name, value in node.args.items() if value}
        if given - _CLAUSES or _has_grouping_sets(node):
            raise NotUnderstood(expressions.sql(node))
        expressions.named_windows = {each.name: each for each in node.args.get("windows") or []}
        rows: Operator = Generate()
        if source := node.args.get("from_"):
            rows = self._joined(*self._item(source.this, expressions), node, expressions)[0]
        rows = expressions.filtered(rows, _clause(node, "where"))

        defined: list[Variable] = []
        columns = [
            (each.alias_or_name, expressions.variable(each.unalias(), defined))
            for each in node.expressions
        ]
        distinct, order = node.args.get("distinct"), node.args.get("order")
        on = distinct.args["on"].expressions if distinct and distinct.args.get("on") else []
        on_keys = tuple(expressions.variable(each, defined) for each in on)
        sorted_by = expressions.reads([order])
        grouped_by = expressions.reads([node.args.get("group")])
        having = _clause(node, "having")
        kept = tuple(map(expressions.term, syntax.conjuncts(having))) if having else ()

        rows = expressions.with_subqueries(rows)
        if "group" in given or having or expressions.has_aggregate:
            spreads = None if "group" in given else expressions.sql(node)
            rows = Step(rows, conditions=kept, reads=grouped_by, spreads=spreads)
        if expressions.windows:
            rows = Step(rows, defined=tuple(expressions.window_keys))
            rows = Partitioned(rows, tuple(expressions.windows))
        multiplied_by = variables_in(expressions.multiplying) if expressions.multiplying else None
        rows = Step(rows, defined=tuple(defined), reads=multiplied_by)
        if on:
            sql = f"DISTINCT ON ({', '.join(map(expressions.sql, on))})"
            rows = Partitioned(rows, (Partition(on_keys, sorted_by.union(on_keys), sql),))
        elif distinct:
            rows = Step(rows, reads=frozenset(each for _, each in columns))
        return Relation(_limited(rows, node, sorted_by, expressions), columns)

    def _item(self, node: exp.Expr, expressions: Expressions) -> tuple[Operator, Columns]:
        """One item of FROM, with its columns as USING sees them."""
        inner = node.this if isinstance(node, exp.Lateral) else node
        if isinstance(inner, exp.Subquery) and not node.alias:
            return self._joined(*self._item(inner.this, expressions), inner.this, expressions)
        if node.args.get("sample") or node.args.get("only") or node.args.get("rows_from"):
            raise NotUnderstood(expressions.sql(node))
        if isinstance(inner, exp.Table) and isinstance(inner.this, exp.Identifier):
            if not inner.db and inner.name in self.with_queries:
                relation = self.with_queries[inner.name]()
            else:
                relation = self.catalog.read(self.text[slice(*syntax.name_span(inner))])
        elif isinstance(inner, exp.Subquery) and not isinstance(inner.this, exp.Values):
            relation = self.query(inner.this, expressions.scope)
        else:
            relation = self._generated(node, expressions)
        relation = _renamed(relation, node)
        expressions.scope.tables[node.alias_or_name] = relation.columns
        return relation.operator, relation.columns

    def _joined(
        self, rows: Operator, columns: Columns, node: exp.Expr, expressions: Expressions
    ) -> tuple[Operator, Columns]:
        for join in node.args.get("joins") or []:
            other, others = self._item(join.this, expressions)
            using = [each.name for each in join.args.get("using") or []]
            pairs = {name: (dict(columns)[name], dict(others)[name]) for name in using}
            halves = {"": [(rows, other)], "LEFT": [(rows, other)], "RIGHT": [(other, rows)]}
            sides = halves.get(join.side) or [(rows, other), (other, rows)]
            joins = [_join(*each, join, list(pairs.values()), expressions) for each in sides]
            rows = joins[0] if len(joins) == 1 else Union(tuple(joins), None)
            merged = {name: pair[join.side == "RIGHT"] for name, pair in pairs.items()}
            if join.side == "FULL" and pairs:
                merged = {name: _first_of(*pair) for name, pair in pairs.items()}
                expressions.scope.merged |= merged
                rows = Step(rows, defined=tuple(merged.values()))
            columns = [*columns, *others, *merged.items()]
        return rows, columns

    def _generated(self, node: exp.Expr, around: Expressions) -> Relation:
        inner = node.this if isinstance(node, exp.Lateral | exp.Table) else node
        inner = inner.this if isinstance(inner, exp.Subquery) else inner
        expressions = self._expressions(Scope(around.scope))
        alias = node.args["alias"]
        start, end = syntax.span(node)[0], alias.this.meta["start"]
        call = expressions.copy(inner.expressions, start, end)
        if expressions.subqueries or any(isinstance(c, exp.ColumnDef) for c in alias.columns):
            call = replace(call, obstacle=syntax.shortened(self.text[start:end]))
        call = replace(call, text=re.sub(r"^LATERAL ", "", call.text))
        # sqlglot takes the name of an ordinality out of the alias.
        last = inner.args.get("offset")
        names = [each.name for each in alias.columns]
        names += [last.name] if isinstance(last, exp.Identifier) else []
        if isinstance(inner, exp.Values):
            names += _value_names(inner)[len(names) :]
        return _generating(call, names, expressions)

    def _unknown_values(self, node: exp.Expr, expressions: Expressions) -> Relation:
        if not isinstance(node, exp.Values):
            raise NotUnderstood(expressions.sql(node))
        call = Term(variables=expressions.reads(node.expressions), obstacle="VALUES")
        return _generating(call, _value_names(node), expressions)

    def _expressions(self, scope: Scope) -> Expressions:
        read = partial(self.query, around=scope)
        return Expressions(self.text, scope, self.catalog.functions, read)


def _generating(call: Term, names: list[str], expressions: Expressions) -> Relation:
    columns = [(name, Variable(definition=call if call.obstacle else None)) for name in names]
    variables = tuple(each for _, each in columns)
    rows = Generate(call, variables)
    if not expressions.subqueries:
        return Relation(rows, columns)
    return Relation(Join(expressions.with_subqueries(Generate()), rows, Kind.INNER, ""), columns)


def _join(
    left: Operator,
    right: Operator,
    node: exp.Join,
    using: list[tuple[Variable, Variable]],
    expressions: Expressions,
) -> Join:
    on = node.args.get("on")
    right = expressions.filtered(right, on)
    for first, second in using:
        sides = Term.of(first), Term.of(second)
        right = right.where(
            Term(f"({first.hole} = {second.hole})", variables_in(sides), sides=sides)
        )
    sql = f"the join of {node.this.alias_or_name or 'tables'}"
    return Join(left, right, Kind.LEFT if node.side else Kind.INNER, sql)


def _limited(
    rows: Operator, node: exp.Expr, sorted_by: frozenset[Variable], expressions: Expressions
) -> Operator:
    limits = [each for name in ("limit", "offset") if (each := node.args.get(name))]
    # OFFSET 0 is a fence for the planner, and drops no row.
    if all(isinstance(e, exp.Offset) and e.expression == exp.Literal.number(0) for e in limits):
        return rows
    reads = sorted_by | expressions.reads(limits)
    partition = Partition((), reads, f"the LIMIT of {expressions.sql(node)}")
    return Partitioned(expressions.with_subqueries(rows), (partition,))


def _renamed(relation: Relation, node: exp.Expr) -> Relation:
    names = node.alias_column_names
    columns = [
        (names[place] if place < len(names) else name, variable)
        for place, (name, variable) in enumerate(relation.columns)
    ]
    return replace(relation, columns=columns)


def _first_of(*variables: Variable) -> Variable:
    holes = ", ".join(each.hole for each in variables)
    return Variable(definition=Term(f"coalesce({holes})", frozenset(variables)))


def _clause(node: exp.Expr, name: str) -> exp.Expr | None:
    clause = node.args.get(name)
    return clause.this if clause else None


def _value_names(node: exp.Values) -> list[str]:
    return [f"column{place + 1}" for place in range(len(node.expressions[0].expressions))]


def _has_grouping_sets(node: exp.Select) -> bool:
    group = node.args.get("group")
    sets = group and group.find(exp.Rollup, exp.Cube, exp.GroupingSets, exp.Tuple)
    return bool(sets)
