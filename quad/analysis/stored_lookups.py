"""Finds a dimension's facts by their stored keys. In raw, their codes have no index."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from quad.analysis.operators import NONE, Join, Kind, Operator, Scan, Step, Variables
from quad.analysis.queries import CHANGED_ROWS, Rule, all_of, rows_of
from quad.analysis.syntax import quoted
from quad.analysis.terms import CHANGED, Reading, Term, Variable, variables_in


@dataclass(frozen=True)
class Lookup:
    """A left join to a versioned table, which decides neither a row's slice nor that it is there.

    So each row that a change in that table affects is stored already, and in the same slice.
    """

    scan: Scan
    conditions: tuple[Term, ...]
    # The table's columns that the model takes from it.
    taken: Variables
    # The model's column that tells which row was joined, and how it is worked out from that row.
    key_column: str
    key: Term

    def rules(self, stored: str, outputs: Mapping[str, Variable], slices: list[str]) -> list[Rule]:
        """For the stored rows that had joined a row of the same code, and those with none."""
        [rows] = self.scan.changed(self.taken | variables_in(self.conditions), NONE)
        assert rows.change
        in_store = {each: Term(f"stored.{quoted(name)}") for name, each in outputs.items()}
        codes = _equated(self.conditions, self.scan)
        known = [c for c in self.conditions if not c.obstacle and self._is_given(c, in_store)]

        def of(alias: str, terms: list[Term]) -> list[Term]:
            return [each.bound({**in_store, **self.scan.values(alias)}) for each in terms]

        own_codes = [each.text for each in of(CHANGED, list(codes.values()))]
        taken = ", ".join(v.text for each, v in rows.values.items() if each in self.taken)
        alike = ", ".join([*own_codes, f"row({taken})::text"])
        # A version that is only cut short has a twin, and a row that joins both has not changed.
        is_exact = all(each in known or each in codes for each in self.conditions)
        twins = f"""
            select *, dense_rank() over (order by {alike}) as _pair,
                {is_exact} and count(*) over pair = 2 and sum(_sign) over pair = 0 as _has_twin
            from {CHANGED_ROWS} as {CHANGED} window pair as (partition by {alike})"""
        [key, *their_codes] = of("joined", [self.key, *codes.values()])
        same_code = (f"{a} = joined.c{place}" for place, a in enumerate(own_codes))
        selected = ", ".join(f"stored.{quoted(name)}" for name in slices)
        stored_key = f"stored.{quoted(self.key_column)}"
        matched = f"""
            select {selected} from ({twins}) as {CHANGED}
            left join ({twins}) as twin
                on twin._has_twin and twin._pair = {CHANGED}._pair and twin._sign <> {CHANGED}._sign
            inner join (
                select distinct {key.text} as key,
                    {", ".join(f"{each.text} as c{n}" for n, each in enumerate(their_codes))}
                from {rows_of(Reading(self.scan.table, has_past=True))} as joined
            ) as joined on {" and ".join(same_code)}
            inner join {stored} as stored on {stored_key} = joined.key and stored._retired is null
            where {all_of(of(CHANGED, known))}
                and (twin._has_twin and {all_of(of("twin", known))}) is not true"""
        no_key = self.key.bound({each: Term(each.null) for each in self.key.variables})
        unmatched = f"""
            select {selected} from {stored} as stored
            where _retired is null and ({stored_key} = {no_key.text} or {stored_key} is null)
                and exists (
                    select from {CHANGED_ROWS} as {CHANGED}
                    where _sign > 0 and {all_of(of(CHANGED, known))}
                )"""
        reads, searches = frozenset(rows.change.compared), ((stored, (self.key_column,)),)
        return [
            Rule(rows.change, query, reads, tuple(slices), searches=searches)
            for query in (matched, unmatched)
        ]

    def _is_given(self, condition: Term, in_store: Mapping[Variable, Term]) -> bool:
        return condition.variables - self.scan.provides <= in_store.keys()


def stored_lookups(
    root: Operator, outputs: Mapping[str, Variable], slices: list[str]
) -> list[Lookup]:
    found, deciding = [], root.lookups(outputs[name] for name in slices)
    for operator, needed in _spine(root, frozenset(outputs.values())):
        if isinstance(operator, Step):
            deciding |= operator.lookups(variables_in(operator.conditions))
        elif operator.kind is Kind.INNER:
            deciding |= operator.lookups(operator.right.outer)
        elif operator.kind is Kind.LEFT and operator not in deciding:
            found += _as_lookup(operator.right, needed, outputs)
    return found


def covered(operator: Operator, lookups: list[Lookup]) -> Operator:
    """The same query, in which those tables' changes are not followed again."""
    if isinstance(operator, Scan) and any(each.scan is operator for each in lookups):
        return replace(operator, is_covered=True)
    if isinstance(operator, Step):
        return replace(operator, child=covered(operator.child, lookups))
    if isinstance(operator, Join):
        left, right = covered(operator.left, lookups), covered(operator.right, lookups)
        return replace(operator, left=left, right=right)
    return operator


def _spine(operator: Operator, needed: Variables) -> Iterator[tuple[Step | Join, Variables]]:
    """From the top, for as long as each row of the model comes from one row below."""
    if isinstance(operator, Join):
        yield operator, needed
        yield from _spine(operator.left, needed | operator.right.outer)
    elif isinstance(operator, Step) and operator.reads is None:
        yield operator, needed
        yield from _spine(operator.child, operator.needed_below(needed))


def _as_lookup(rows: Operator, needed: Variables, outputs: Mapping[str, Variable]) -> list[Lookup]:
    conditions: tuple[Term, ...] = ()
    while isinstance(rows, Step) and not rows.defined and rows.reads is None:
        conditions += rows.conditions
        rows = rows.child
    if not (isinstance(rows, Scan) and rows.table.kind == "versioned"):
        return []
    codes = _equated(conditions, rows)
    looked_up = {side.plain for each in codes for side in each.sides} - rows.provides
    for name, variable in outputs.items() if codes else ():
        key = Term.of(variable) if variable in rows.provides else variable.definition
        # A row whose code is null joins nothing, so the key that it is given does not matter.
        if key and key.unless_null and key.unless_null[0] in looked_up:
            key = key.unless_null[1]
        is_own = key and not key.obstacle and key.variables and key.variables <= rows.provides
        if key and is_own and all(str(each.name).endswith("_key") for each in key.variables):
            return [Lookup(rows, conditions, needed & rows.provides, name, key)]
    return []


def _equated(conditions: tuple[Term, ...], scan: Scan) -> dict[Term, Term]:
    """The conditions that equate the table's side with the row that looks it up, and that side."""
    return {
        condition: own
        for condition in conditions
        if condition.sides
        for own, other in (condition.sides, condition.sides[::-1])
        if own.variables and own.variables <= scan.provides and not other.variables & scan.provides
    }
