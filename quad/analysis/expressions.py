"""Reads the expressions of one SELECT, and adds their subqueries to its rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sqlglot import exp

from quad.analysis import syntax
from quad.analysis.operators import Join, Kind, Operator, Partition, Step
from quad.analysis.syntax import NotUnderstood
from quad.analysis.terms import Term, Variable, variables_in

Columns = list[tuple[str, Variable]]


@dataclass(frozen=True)
class Functions:
    """Names, from the database's catalog."""

    aggregates: frozenset[str]
    set_returning: frozenset[str]


@dataclass(frozen=True)
class Relation:
    operator: Operator
    columns: Columns


@dataclass
class Scope:
    """The names that a query's expressions can use."""

    around: "Scope | None" = None
    tables: dict[str, Columns] = field(default_factory=dict)
    # The columns that a full join has merged by USING.
    merged: dict[str, Variable] = field(default_factory=dict)

    def find(self, table: str, name: str) -> list[Variable]:
        """All of the table's columns for a `*`, and otherwise just one."""
        if not table and name in self.merged:
            return [self.merged[name]]
        if table and table not in self.tables:
            found = []
        else:
            searched = [self.tables[table]] if table else self.tables.values()
            found = [v for columns in searched for own, v in columns if name in (own, "*")]
        if len(found) == 1 or (found and name == "*"):
            return found
        if found or table in self.tables or not self.around:
            raise NotUnderstood(f"the column {name}")
        return self.around.find(table, name)


@dataclass
class Expressions:
    text: str
    scope: Scope
    functions: Functions
    read_query: Callable[[exp.Expr], Relation]
    named_windows: dict[str, exp.Expr] = field(default_factory=dict)
    # What the expressions read so far have brought with them.
    subqueries: list[tuple[Operator, str]] = field(default_factory=list)
    windows: list[Partition] = field(default_factory=list)
    window_keys: list[Variable] = field(default_factory=list)
    has_aggregate: bool = False
    multiplying: list[Term] = field(default_factory=list)

    def term(self, node: exp.Expr) -> Term:
        term = self.copy([node], *syntax.span(node))
        inner = syntax.unwrapped(node)
        if term.obstacle or term.plain:
            return term
        term = replace(term, text=f"({term.text})")
        if isinstance(inner, exp.EQ) and not isinstance(inner.right, exp.Any | exp.All):
            return replace(term, sides=(self.term(inner.left), self.term(inner.right)))
        keeps_null = syntax.keeps_null(inner)
        return replace(term, keeps_null=keeps_null, unless_null=self._unless_null(inner))

    def copy(self, nodes: Sequence[exp.Expr], start: int, end: int) -> Term:
        """The text between two places, which is made of those nodes."""
        holes: dict[tuple[int, int], str] = {}
        read: set[Variable] = set()
        is_opaque = multiplies = False
        for node in (each for top in nodes for each in _walk(top)):
            name = syntax.function_name(node)
            if isinstance(node, exp.Column):
                read.update(found := self.scope.find(node.table, node.name))
                holes[syntax.name_span(node)] = found[0].hole
                is_opaque |= node.is_star
            elif isinstance(node, exp.Window):
                read.add(self._window(node))
                is_opaque = True
            elif isinstance(node, exp.Query | exp.Values):
                read.add(self._subquery(node))
                is_opaque = True
            elif name in self.functions.aggregates:
                self.has_aggregate = is_opaque = True
            elif name in self.functions.set_returning:
                multiplies = is_opaque = True
        if is_opaque:
            term = Term(variables=frozenset(read), obstacle=syntax.shortened(self.text[start:end]))
            self.multiplying += [term] if multiplies else []
            return term
        parts = []
        for (first, last), hole in sorted(holes.items()):
            parts += [self.text[start:first], hole]
            start = last
        return Term("".join([*parts, self.text[start:end]]), frozenset(read))

    def variable(self, node: exp.Expr, defined: list[Variable]) -> Variable:
        """A new one is added to `defined`, unless the expression is just a column of these rows."""
        term = self.term(node)
        if term.plain and any(term.plain is v for c in self.scope.tables.values() for _, v in c):
            return term.plain
        defined.append(Variable(definition=term))
        return defined[-1]

    def filtered(self, rows: Operator, condition: exp.Expr | None) -> Operator:
        terms = [self.term(each) for each in syntax.conjuncts(condition)] if condition else []
        rows = self.with_subqueries(rows)
        for term in terms:
            rows = rows.where(term)
        return rows

    def with_subqueries(self, rows: Operator) -> Operator:
        for subquery, sql in self.subqueries:
            rows = Join(rows, subquery, Kind.VALUE, sql)
        self.subqueries = []
        return rows

    def reads(self, nodes: Iterable[exp.Expr | None]) -> frozenset[Variable]:
        return self.copy([each for each in nodes if each], 0, 0).variables

    def sql(self, node: exp.Expr) -> str:
        """The text of the nearest expression around it whose place is known."""
        while "span" not in node.meta and node.parent:
            node = node.parent
        return syntax.shortened(self.text[slice(*syntax.span(node))])

    def _window(self, node: exp.Window) -> Variable:
        definitions: list[exp.Expr] = [node]
        while base := definitions[-1].args.get("alias"):
            definitions.append(self.named_windows[base.name])
        by = [each for window in definitions for each in window.args.get("partition_by") or []]
        keys = tuple(self.variable(each, self.window_keys) for each in by)
        parts = [each for window in definitions for each in window.iter_expressions()]
        had_aggregate, reads = self.has_aggregate, self.reads(parts)
        # The window's own function merges no rows, but an aggregate among its arguments does.
        names = [syntax.function_name(each) for part in parts for each in _walk(part)]
        own = next(filter(None, (syntax.function_name(each) for each in node.this.walk())))
        names.remove(own)
        self.has_aggregate = had_aggregate or bool(self.functions.aggregates.intersection(names))
        result = Variable(definition=Term(obstacle=self.sql(node)))
        self.windows.append(Partition(keys, reads.union(keys), self.sql(node), result))
        return result

    def _subquery(self, node: exp.Expr) -> Variable:
        relation, parent, sql = self.read_query(node), node.parent, self.sql(node.parent or node)
        rows, outputs = relation.operator, [variable for _, variable in relation.columns]
        if isinstance(parent, exp.In) and node.arg_key == "query":
            # Otherwise a null on either side lets any row of the subquery decide.
            if syntax.takes_null_as_false(parent):
                rows = self._matching(rows, outputs, syntax.unwrapped(parent.this))
        elif isinstance(parent, exp.Exists) or syntax.function_name(parent) == "exists":
            outputs = []
        result = Variable(definition=Term(variables=frozenset(outputs), obstacle=sql))
        self.subqueries.append((Step(rows, defined=(result,)), sql))
        return result

    def _matching(self, rows: Operator, outputs: list[Variable], tested: exp.Expr) -> Operator:
        parts = tested.expressions if isinstance(tested, exp.Tuple) else [tested]
        for part, output in zip(parts, outputs, strict=True):
            if not any(isinstance(each, exp.Query | exp.Window) for each in part.walk()):
                sides = self.term(part), Term.of(output)
                text = f"({sides[0].text} = {sides[1].text})"
                equal = Term(text, variables_in(sides), obstacle=sides[0].obstacle, sides=sides)
                rows = rows.where(equal)
        return rows

    def _unless_null(self, node: exp.Expr) -> tuple[Variable, Term] | None:
        if not isinstance(node, exp.Case) or node.this or len(node.args["ifs"]) > 1:
            return None
        test = syntax.unwrapped(node.args["ifs"][0].this)
        if (
            isinstance(test, exp.Is)
            and test.expression == exp.null()
            and not test.args.get("negate")
        ):
            tested = self.term(test.this).plain
            return (tested, self.term(node.args["default"])) if tested else None
        return None


def _walk(node: exp.Expr) -> Iterator[exp.Expr]:
    """It stops at a column, and at what is read by itself."""
    ends = exp.Column | exp.Query | exp.Values | exp.Window
    return node.walk(prune=lambda each: isinstance(each, ends))
