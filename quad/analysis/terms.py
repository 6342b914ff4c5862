"""Expressions whose columns are still to be chosen, and the sets of rows that they describe."""

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

_NUMBERS = itertools.count(1)
# PostgreSQL's text can hold no NUL, so no user's literal looks like a hole.
_HOLE = re.compile("\0([0-9]+)\0")

# The alias of the changed rows in a trace's query.
CHANGED = "changed"


@dataclass(eq=False)
class Variable:
    """A column at one place in a query. A view that is read twice has two of each."""

    # A table's column has the first three, and any other has a definition or alternatives.
    relation: str | None = None
    name: str | None = None
    type: str | None = None
    definition: "Term | None" = None
    alternatives: tuple["Variable", ...] = ()
    number: int = field(default_factory=lambda: next(_NUMBERS))

    @property
    def hole(self) -> str:
        return f"\0{self.number}\0"

    @cached_property
    def obstacle(self) -> str | None:
        """The SQL that keeps its value from being worked out from single rows."""
        if self.definition:
            return self.definition.any_obstacle
        return next(filter(None, (each.obstacle for each in self.alternatives)), None)

    @cached_property
    def null(self) -> str:
        """A null of its type, since an untyped one could choose another operator."""
        if self.definition:
            sample = self.definition.bound({v: Term(v.null) for v in self.definition.variables})
            return f"(case when false then {sample.text} end)"
        if self.alternatives:
            nulls = dict.fromkeys(each.null for each in self.alternatives)
            return f"coalesce({', '.join(nulls)})"
        return f"null::{self.type}" if self.type else "null"

    def copied_from(self) -> list[tuple[str, str]]:
        """The tables and columns that it is an unchanged copy of."""
        if self.relation and self.name:
            return [(self.relation, self.name)]
        return [origin for each in self.alternatives for origin in each.copied_from()]


@dataclass(frozen=True)
class Term:
    # With a hole for each variable. Empty if there is an obstacle.
    text: str = ""
    variables: frozenset[Variable] = frozenset()
    # The (alias, column) pairs that have filled its holes.
    columns: frozenset[tuple[str, str]] = frozenset()
    # An aggregate, a window, a subquery or a function that gives several rows.
    obstacle: str | None = None
    # Whether it is null if all of its variables are. With none, it is simply null.
    keeps_null: bool = False
    # Of `a = b`.
    sides: tuple["Term", ...] = ()
    # Of `case when a is null then ... else b end`.
    unless_null: tuple[Variable, "Term"] | None = None

    @classmethod
    def of(cls, variable: Variable) -> "Term":
        return cls(variable.hole, frozenset([variable]))

    @property
    def plain(self) -> Variable | None:
        """The variable that it is, if it is no more than that."""
        return next((each for each in self.variables if each.hole == self.text), None)

    @property
    def any_obstacle(self) -> str | None:
        in_order = sorted(self.variables, key=lambda each: each.number)
        return self.obstacle or next(filter(None, (each.obstacle for each in in_order)), None)

    @property
    def aliases(self) -> set[str]:
        return {alias for alias, _ in self.columns}

    @property
    def is_never_true(self) -> bool:
        return any(side.keeps_null and not side.variables for side in self.sides)

    def bound(self, values: Mapping[Variable, "Term"]) -> "Term":
        """With those of its holes filled that there are values for."""
        known = {each.number: values[each] for each in self.variables if each in values}
        if not known:
            return self
        if self.plain:
            return values[self.plain]
        return Term(
            _HOLE.sub(lambda m: known[n].text if (n := int(m[1])) in known else m[0], self.text),
            frozenset(each for each in self.variables if each not in values).union(
                *(value.variables for value in known.values())
            ),
            self.columns.union(*(value.columns for value in known.values())),
            keeps_null=self.keeps_null and all(value.keeps_null for value in known.values()),
            sides=tuple(side.bound(values) for side in self.sides),
        )


@dataclass(frozen=True)
class Table:
    """An input. One of the kind `table` keeps no record of its changes."""

    relation: str
    kind: Literal["raw", "versioned", "table"]
    types: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Change:
    """The old and new rows of a table that pass its filters, less those that cancel out."""

    table: Table
    filters: tuple[str, ...]
    compared: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """A table's rows as they are now, and with `has_past` also as they were at the last build."""

    table: Table
    has_past: bool


@dataclass(frozen=True)
class Rows:
    """A join that gives at least the rows in question. Leaving anything out only makes it wider."""

    # By alias, in the order of their joining. A term is a function or a VALUES list.
    items: Mapping[str, Reading | Term] = field(default_factory=dict)
    conditions: tuple[Term, ...] = ()
    values: Mapping[Variable, Term] = field(default_factory=dict)
    change: Change | None = None
    # The last piece of SQL that could carry the change to any row.
    spread_by: str | None = None
    # The last join that it came into from the right.
    joined_by: str | None = None

    def beside(self, other: "Rows") -> "Rows":
        """Joined to rows that may refer to these."""
        items = {
            alias: item.bound(self.values) if isinstance(item, Term) else item
            for alias, item in other.items.items()
        }
        values = {each: value.bound(self.values) for each, value in other.values.items()}
        return Rows(
            {**self.items, **items},
            self.conditions + tuple(each.bound(self.values) for each in other.conditions),
            {**self.values, **values},
            self.change or other.change,
            self.spread_by or other.spread_by,
            self.joined_by or other.joined_by,
        )

    def keeping(self, variables: Iterable[Variable]) -> "Rows":
        return replace(self, values={v: self.values[v] for v in variables if v in self.values})

    @property
    def can_exist(self) -> bool:
        return not any(condition.is_never_true for condition in self.conditions)


def new_alias() -> str:
    return f"t{next(_NUMBERS)}"


def variables_in(terms: Iterable[Term]) -> frozenset[Variable]:
    return frozenset[Variable]().union(*(term.variables for term in terms))
