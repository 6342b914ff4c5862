"""The steps of a query. Each answers two questions about its own rows.

`changed`: which values of the `wanted` variables are in the rows that differ, between the last
build and now, in any `needed` one? `rows`: which values can they have at all?
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from quad.analysis.syntax import NotUnderstood, quoted
from quad.analysis.terms import (
    CHANGED,
    Change,
    Reading,
    Rows,
    Table,
    Term,
    Variable,
    new_alias,
    variables_in,
)

Variables = frozenset[Variable]
NONE: Variables = frozenset()
# Each optional join doubles the queries, since it also gives its row of nulls.
MOST_LOOKUPS_FOR_A_LINK = 2
MOST_QUERIES = 400


@dataclass(frozen=True, eq=False)
class Operator(ABC):
    _lookups: dict[Variable, frozenset["Operator"]] = field(default_factory=dict, init=False)

    @property
    @abstractmethod
    def provides(self) -> Variables: ...

    @property
    @abstractmethod
    def outer(self) -> Variables:
        """The variables that it takes from the query around it."""

    @abstractmethod
    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]: ...

    @abstractmethod
    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]: ...

    @abstractmethod
    def _lookups_of(self, variable: Variable) -> frozenset["Operator"]: ...

    def rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        wanted &= self.provides
        return self._rows(wanted, has_past) if wanted else [Rows()]

    def lookups(self, variables: Iterable[Variable]) -> frozenset["Operator"]:
        """The outer joins, functions and VALUES lists that those variables depend on."""
        own = self.provides.intersection(variables)
        for variable in own - self._lookups.keys():
            self._lookups[variable] = self._lookups_of(variable)
        return frozenset[Operator]().union(*(self._lookups[each] for each in own))

    def links(self, conditions: Iterable[Term]) -> Variables:
        """Its variables in those conditions that are worth the joins that they take."""
        usable = (each for each in conditions if not each.any_obstacle)
        cheap = (c for c in usable if len(self.lookups(c.variables)) <= MOST_LOOKUPS_FOR_A_LINK)
        return variables_in(cheap) & self.provides

    def where(self, condition: Term) -> "Operator":
        """The condition goes as near to a table as it can, so that more changes cancel out."""
        is_own = condition.variables and condition.variables <= self.provides
        pushed = self._pushed(condition) if is_own and not condition.obstacle else None
        return pushed or Step(self, conditions=(condition,))

    def _pushed(self, condition: Term) -> "Operator | None":
        return None


@dataclass(frozen=True, eq=False)
class Scan(Operator):
    table: Table
    variables: tuple[Variable, ...]
    filters: tuple[Term, ...] = ()
    # Whether something else answers for its changes.
    is_covered: bool = False

    @cached_property
    def provides(self) -> Variables:
        return frozenset(self.variables)

    @property
    def outer(self) -> Variables:
        return NONE

    def values(self, alias: str) -> dict[Variable, Term]:
        return {
            each: Term(f"{alias}.{quoted(each.name)}", columns=frozenset([(alias, each.name)]))
            for each in self.variables
            if each.name
        }

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        if self.table.kind == "table" or self.is_covered:
            return []
        compared = [each for each in self.variables if each in needed]
        if any(
            each.name == "_hash" for each in needed & self.provides | variables_in(self.filters)
        ):
            raise NotUnderstood("_hash, which a load can change with no record")
        values = self.values(CHANGED)
        change = Change(
            self.table,
            tuple(each.bound(values).text for each in self.filters),
            tuple(str(each.name) for each in compared),
        )
        return [Rows(values={each: values[each] for each in compared}, change=change)]

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        alias = new_alias()
        values = self.values(alias)
        filters = tuple(each.bound(values) for each in self.filters)
        return [Rows({alias: Reading(self.table, has_past)}, filters, values)]

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        return frozenset()

    def _pushed(self, condition: Term) -> Operator:
        return replace(self, filters=(*self.filters, condition))


@dataclass(frozen=True, eq=False)
class Generate(Operator):
    """A function or a VALUES list in FROM. With no call, it is the one row of a bare SELECT."""

    call: Term = field(default_factory=Term)
    variables: tuple[Variable, ...] = ()

    @cached_property
    def provides(self) -> Variables:
        return frozenset(self.variables)

    @property
    def outer(self) -> Variables:
        return self.call.variables

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        return []

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        if self.call.any_obstacle:
            return [Rows()]
        alias = new_alias()
        names = {each: f"c{place}" for place, each in enumerate(self.variables)}
        item = replace(self.call, text=f"{self.call.text} as {alias} ({', '.join(names.values())})")
        values = {
            each: Term(f"{alias}.{name}", columns=frozenset([(alias, name)]))
            for each, name in names.items()
        }
        return [Rows({alias: item}, values=values)]

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        return frozenset([self])


@dataclass(frozen=True, eq=False)
class Step(Operator):
    """Filters rows and computes columns. It may also merge or multiply rows, by what it `reads`.

    That covers grouping, since whatever a group shows but its aggregates is the same in each of
    its rows.
    """

    child: Operator
    conditions: tuple[Term, ...] = ()
    defined: tuple[Variable, ...] = ()
    reads: Variables | None = None
    # Its SQL, if a change in any of its child's rows can reach all of its own.
    spreads: str | None = None

    @cached_property
    def provides(self) -> Variables:
        return self.child.provides.union(self.defined)

    @cached_property
    def outer(self) -> Variables:
        return self.needed_below(frozenset(self.defined)) - self.provides | self.child.outer

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        found = self._applied(self.child.changed(self.needed_below(needed), self._below(wanted)))
        return [replace(each, spread_by=self.spreads or each.spread_by) for each in found]

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        return self._applied(self.child.rows(self._below(wanted), has_past))

    def needed_below(self, needed: Variables) -> Variables:
        definitions = (v.definition for v in self.defined if v in needed and v.definition)
        return needed | (self.reads or NONE) | variables_in([*definitions, *self.conditions])

    def _below(self, wanted: Variables) -> Variables:
        known = {each for each in wanted if not each.obstacle}
        definitions = (v.definition for v in self.defined if v in known and v.definition)
        correlated = (each for each in self.conditions if each.variables - self.provides)
        return variables_in(definitions) | known | self.child.links(correlated)

    def _applied(self, found: list[Rows]) -> list[Rows]:
        return [rows for each in found if (rows := self._applied_to(each)).can_exist]

    def _applied_to(self, rows: Rows) -> Rows:
        def is_known(term: Term) -> bool:
            return not term.any_obstacle and term.variables & self.provides <= rows.values.keys()

        values = {
            each: each.definition.bound(rows.values)
            for each in self.defined
            if each.definition and is_known(each.definition)
        }
        conditions = tuple(each.bound(rows.values) for each in self.conditions if is_known(each))
        return replace(
            rows, values={**rows.values, **values}, conditions=rows.conditions + conditions
        )

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        if variable.definition and variable in self.defined:
            return self.child.lookups(variable.definition.variables)
        return self.child.lookups([variable])

    def _pushed(self, condition: Term) -> Operator | None:
        if self.spreads or not condition.variables <= self.child.provides:
            return None
        return replace(self, child=self.child.where(condition))


@dataclass(frozen=True, eq=False)
class Partition:
    """Rows that are worked out together: by a window, by DISTINCT ON, or all of them by LIMIT."""

    keys: tuple[Variable, ...]
    reads: Variables
    sql: str
    # A window's value. Without one, the partition decides which rows there are.
    result: Variable | None = None


@dataclass(frozen=True, eq=False)
class Partitioned(Operator):
    child: Operator
    partitions: tuple[Partition, ...]

    @cached_property
    def provides(self) -> Variables:
        return self.child.provides.union(each.result for each in self.partitions if each.result)

    @cached_property
    def outer(self) -> Variables:
        return self.child.outer.union(*(each.reads for each in self.partitions)) - self.provides

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        live = [each for each in self.partitions if each.result is None or each.result in needed]
        if not live:
            return self.child.changed(needed, wanted)
        needed = needed.union(*(each.reads for each in live))
        wanted &= self.child.provides
        by_keys = {frozenset(each.keys): each for each in live}.values()
        return [
            widened
            for each in by_keys
            for rows in self.child.changed(needed, frozenset(each.keys))
            for widened in self._whole_partition(rows, each, wanted)
        ]

    def _whole_partition(self, rows: Rows, partition: Partition, wanted: Variables) -> list[Rows]:
        rows = rows.keeping(partition.keys)
        if not rows.values:
            rows = replace(rows, spread_by=partition.sql)
        if wanted.issubset(partition.keys):
            return [rows]
        found = []
        for others in self.child.rows(wanted.union(rows.values), has_past=True):
            both = replace(rows.beside(others), values={**rows.values, **others.values})
            pairs = [(rows.values[k], others.values[k]) for k in rows.values if k in others.values]
            for links in _alike(pairs):
                found.append(replace(both, conditions=both.conditions + links))
        return [each for each in found if each.can_exist]

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        return self.child.rows(wanted, has_past)

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        return self.child.lookups([variable])


def _alike(pairs: list[tuple[Term, Term]]) -> list[tuple[Term, ...]]:
    """Equal, or else alike with a null among them. Only the first can use an index."""
    if not pairs:
        return [()]

    def term(text: str, *parts: Term) -> Term:
        columns = frozenset[tuple[str, str]]().union(*(each.columns for each in parts))
        return Term(text, variables_in(parts), columns)

    equal = tuple(replace(term(f"{a.text} = {b.text}", a, b), sides=(a, b)) for a, b in pairs)
    ours = [a for a, _ in pairs]
    has_null = term(f"num_nulls({', '.join(each.text for each in ours)}) > 0", *ours)
    alike = (term(f"array[{a.text}] = array[{b.text}]", a, b) for a, b in pairs)
    return [equal, (has_null, *alike)]


class Kind(Enum):
    INNER = auto()
    LEFT = auto()
    # A subquery in an expression. It adds a value to each row, and no row.
    VALUE = auto()


@dataclass(frozen=True, eq=False)
class Join(Operator):
    """Every join is lateral: its conditions are the right side's, which refer to the left."""

    left: Operator
    right: Operator
    kind: Kind
    sql: str

    @cached_property
    def provides(self) -> Variables:
        return self.left.provides | self.right.provides

    @cached_property
    def outer(self) -> Variables:
        return (self.left.outer | self.right.outer) - self.left.provides

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        if self.kind is Kind.VALUE and not needed & self.right.provides:
            return self.left.changed(needed, wanted)

        def changed_left(variables: Variables) -> list[Rows]:
            return self.left.changed(needed | self.right.outer, variables)

        found = self._to_each_right_row(changed_left, wanted, has_past=True, is_linked=True)
        # A left row that was or is changed is found above, so the present ones are enough here.
        for right in self.right.changed(needed, wanted & self.right.provides):
            right = replace(right, joined_by=self.sql)
            if not variables_in(right.conditions) & self.left.provides:
                right = replace(right, spread_by=right.spread_by or self.sql)
            for rows in self._paired(self._left_rows(False), right, wanted, is_linked=False):
                found += self._with_and_without_right(rows, wanted)
        return _few(found, self.sql)

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        left_rows = self._left_rows(has_past)
        return _few(self._to_each_right_row(left_rows, wanted, has_past, is_linked=False), self.sql)

    def _left_rows(self, has_past: bool) -> Callable[[Variables], list[Rows]]:
        return lambda variables: self.left.rows(variables, has_past)

    def _to_each_right_row(
        self,
        left_rows: Callable[[Variables], list[Rows]],
        wanted: Variables,
        has_past: bool,
        is_linked: bool,
    ) -> list[Rows]:
        of_left, of_right = wanted & self.left.provides, self._of_right(wanted)
        if not of_right:
            return left_rows(of_left)
        found = [
            rows
            for right in self.right.rows(of_right, has_past)
            for rows in self._paired(left_rows, right, wanted, is_linked)
        ]
        if self.kind is Kind.LEFT:
            found += [self._without_right(rows, wanted) for rows in left_rows(of_left)]
        return found

    def _paired(
        self,
        left_rows: Callable[[Variables], list[Rows]],
        right: Rows,
        wanted: Variables,
        is_linked: bool,
    ) -> list[Rows]:
        """The left side is joined only if something is wanted of it, or it has the change."""
        calls = [each for each in right.items.values() if isinstance(each, Term)]
        values = [right.values[each] for each in wanted if each in right.values]
        of_left = (wanted | variables_in([*calls, *values])) & self.left.provides
        if of_left or is_linked:
            of_left |= self.left.links(right.conditions)
        return [rows for left in left_rows(of_left) if (rows := left.beside(right)).can_exist]

    def _with_and_without_right(self, rows: Rows, wanted: Variables) -> list[Rows]:
        """A left row that gains or loses its match also loses or gains a row of nulls."""
        if self.kind is Kind.INNER:
            return [rows]
        alone = self._without_right(rows.keeping(self.left.provides), wanted)
        return [rows, alone] if self._of_right(wanted) else [alone]

    def _without_right(self, rows: Rows, wanted: Variables) -> Rows:
        nulls = {each: Term(each.null, keeps_null=True) for each in self._of_right(wanted)}
        return replace(rows, values={**rows.values, **nulls})

    def _of_right(self, wanted: Variables) -> Variables:
        return frozenset(each for each in wanted & self.right.provides if not each.obstacle)

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        if variable in self.left.provides:
            return self.left.lookups([variable])
        own = frozenset([self] if self.kind is Kind.LEFT else [])
        return self.right.lookups([variable]) | self.left.lookups(self.right.outer) | own

    def _pushed(self, condition: Term) -> Operator | None:
        if condition.variables <= self.left.provides:
            return replace(self, left=self.left.where(condition))
        return replace(self, right=self.right.where(condition)) if self.kind is Kind.INNER else None


@dataclass(frozen=True, eq=False)
class Union(Operator):
    """Any set operation, or the two halves of a full join. Each branch gets its own query."""

    branches: tuple[Operator, ...]
    # Each has one alternative for each branch. A full join has none: its halves share variables.
    variables: tuple[Variable, ...] | None
    compares_rows: bool = False

    @cached_property
    def provides(self) -> Variables:
        return self.branches[0].provides if self.variables is None else frozenset(self.variables)

    @cached_property
    def outer(self) -> Variables:
        given = (each for variable in self.variables or () for each in variable.alternatives)
        inside = NONE.union(*(each.provides for each in self.branches))
        return NONE.union(given, *(each.outer for each in self.branches)) - inside

    def changed(self, needed: Variables, wanted: Variables) -> list[Rows]:
        needed = self.provides if self.compares_rows else needed
        return [
            self._renamed(rows, place)
            for place, branch in enumerate(self.branches)
            for rows in branch.changed(self._in(place, needed), self._in(place, wanted))
        ]

    def _rows(self, wanted: Variables, has_past: bool) -> list[Rows]:
        return [
            self._renamed(rows, place)
            for place, branch in enumerate(self.branches)
            for rows in branch.rows(self._in(place, wanted), has_past)
        ]

    def _in(self, place: int, variables: Iterable[Variable]) -> Variables:
        own = self.provides.intersection(variables)
        return own if self.variables is None else frozenset(v.alternatives[place] for v in own)

    def _renamed(self, rows: Rows, place: int) -> Rows:
        if self.variables is None:
            return rows
        values = {
            each: _in_common_type(rows.values[each.alternatives[place]], each)
            for each in self.variables
            if each.alternatives[place] in rows.values and not each.obstacle
        }
        return replace(rows, values=values)

    def _lookups_of(self, variable: Variable) -> frozenset[Operator]:
        each = (b.lookups(self._in(place, [variable])) for place, b in enumerate(self.branches))
        return frozenset[Operator]().union(*each)


def _in_common_type(value: Term, variable: Variable) -> Term:
    """The planner folds this away, so an index still serves."""
    if len({each.null for each in variable.alternatives}) == 1:
        return value
    return replace(value, text=f"(case when true then {value.text} else {variable.null} end)")


def _few(found: list[Rows], sql: str) -> list[Rows]:
    if len(found) > MOST_QUERIES:
        raise NotUnderstood(f"{sql}, which takes too many queries to follow")
    return found
