"""Whether a model's column can be added up over its rows. In doubt, it cannot."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from sqlglot import exp, parse_one
from sqlglot.errors import SqlglotError

# A node of dbt's manifest.
Model = Mapping[str, Any]
FOLLOWED = ("front_room", "versioned")


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|_)(?:{'|'.join(words.split())})s?(?:_|$)", re.IGNORECASE)


NOT_ADDITIVE = _any_word("""
    rate ratio percent percentage pct percentile share fraction proportion factor weight index
    average avg mean median typical per unit price min minimum max maximum deviation stddev
    score gpa rank running cumulative key
""")
ADDITIVE = _any_word("""
    amount total count headcount quantity hour minute fte balance cost expense revenue
""")
# These give back one of their operands, or their sum, whatever else they are told.
LIKE_THEIR_OPERAND = (exp.Paren, exp.Cast, exp.Neg, exp.Abs, exp.Round, exp.Filter, exp.Nullif)
LIKE_ALL_OPERANDS = (exp.Add, exp.Sub, exp.Coalesce, exp.Greatest, exp.Least)


def adds_up(model: Model, column: str, models: Mapping[str, Model]) -> bool:
    """Goes by the column's name, and by the SQL of the model and of the stars and views that it
    reads, where dbt has compiled that."""
    definitions = _definitions(model.get("compiled_code") or "select")
    if definitions is None:
        return False
    parents = [
        models[name]
        for name in model["depends_on"].get("nodes", [])
        if name in models and models[name]["config"]["materialized"] in FOLLOWED
    ]

    def named(name: str, within: frozenset[int]) -> bool:
        if NOT_ADDITIVE.search(name):
            return False
        # In `sum(amount) as amount`, the inner name is not the outer one.
        own = [each for each in definitions.get(name, ()) if id(each) not in within]
        if varying := [each for each in own if not _is_constant(each)]:
            return all(value(each, within.union(map(id, own))) for each in varying)
        return bool(ADDITIVE.search(name)) and all(adds_up(each, name, models) for each in parents)

    def value(node: exp.Expr, within: frozenset[int]) -> bool:
        if _is_constant(node):
            return True
        if isinstance(node, exp.Column):
            return named(node.name, within)
        if isinstance(node, exp.Count):
            return not isinstance(node.this, exp.Distinct)
        if isinstance(node, (exp.Sum, *LIKE_THEIR_OPERAND)):
            return value(node.this, within)
        if isinstance(node, exp.Div):
            return _is_constant(node.right) and value(node.left, within)
        if isinstance(node, exp.Mul):
            factors = [each for each in (node.left, node.right) if not _is_constant(each)]
            is_ratio = any(not _is_constant(each.right) for each in node.find_all(exp.Div))
            return not is_ratio and any(value(each, within) for each in factors)
        if isinstance(node, exp.Case):
            results = [each.args["true"] for each in node.args["ifs"]] + [node.args.get("default")]
            return all(value(each, within) for each in results if each)
        if isinstance(node, LIKE_ALL_OPERANDS):
            return all(value(each, within) for each in node.iter_expressions())
        return False

    return named(column, frozenset())


@cache
def _definitions(query: str) -> dict[str, list[exp.Expr]] | None:
    """Each name's expressions, anywhere in the query. None if it cannot be read."""
    try:
        tree = parse_one(query, dialect="postgres")
    except (SqlglotError, RecursionError):
        return None
    definitions = defaultdict(list)
    for name, expression in _projections(tree):
        if not (isinstance(expression, exp.Column) and expression.name == name):
            definitions[name].append(expression)
    return definitions


def _projections(tree: exp.Expr) -> Iterator[tuple[str, exp.Expr]]:
    for select in tree.find_all(exp.Select):
        # A union's columns have the names that its first branch gives them.
        whole: exp.Query = select
        while isinstance(whole.parent, exp.SetOperation | exp.Subquery):
            whole = whole.parent
        names = whole.parent.alias_column_names if isinstance(whole.parent, exp.CTE) else []
        names = names or [each.output_name for each in whole.selects]
        if len(names) != len(select.selects):
            names = [each.output_name for each in select.selects]
        yield from zip(names, (each.unalias() for each in select.selects), strict=True)


def _is_constant(node: exp.Expr) -> bool:
    return not node.find(exp.Column, exp.AggFunc, exp.Window, exp.Select, exp.Anonymous)
