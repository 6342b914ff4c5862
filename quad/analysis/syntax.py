"""Parses a view as PostgreSQL prints it, and remembers where each expression is written.

Expressions are copied from that text and never generated, so none can change its meaning.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar

from sqlglot import TokenType, exp
from sqlglot.dialects.postgres import Postgres
from sqlglot.parsers.postgres import PostgresParser

# The functions whose arguments are parted by keywords.
_WITH_KEYWORDS = ("CAST", "EXTRACT", "NORMALIZE", "OVERLAY", "POSITION", "SUBSTRING", "TRIM")
_KEEPING_NULL = ("btrim", "lower", "lpad", "ltrim", "nullif", "rtrim", "upper")


class NotUnderstood(Exception):
    """Names a piece of SQL that makes the whole model's rows unknown."""


def _with_span(parse: Callable[..., Any]) -> Callable[..., Any]:
    def parse_and_note(self: PostgresParser, *arguments: Any, **options: Any) -> Any:
        first = self._curr
        node = parse(self, *arguments, **options)
        if node is not None:
            node.meta["span"] = first.start, self._prev.end + 1
        return node

    return parse_and_note


class _Parser(PostgresParser):
    FUNCTIONS: ClassVar = {}
    FUNCTION_PARSERS: ClassVar = {n: PostgresParser.FUNCTION_PARSERS[n] for n in _WITH_KEYWORDS}
    NO_PAREN_FUNCTION_PARSERS: ClassVar = {
        name: PostgresParser.NO_PAREN_FUNCTION_PARSERS[name] for name in ("ANY", "CASE", "VARIADIC")
    }

    _parse_disjunction = _with_span(PostgresParser._parse_disjunction)
    _parse_equality = _with_span(PostgresParser._parse_equality)
    _parse_bitwise = _with_span(PostgresParser._parse_bitwise)
    _parse_table = _with_span(PostgresParser._parse_table)
    _parse_select = _with_span(PostgresParser._parse_select)


class _AsWritten(Postgres):
    INDEX_OFFSET = 0


# Many models read the same views.
@cache
def parse(text: str) -> exp.Expr:
    dialect = _AsWritten()
    tokens = dialect.tokenize(text)
    [tree] = _Parser(dialect=dialect).parse(tokens, text)
    if tree is None:
        raise NotUnderstood(text)
    # A column that the parser dropped would seem not to be read.
    kept = {node.meta.get("start") for node in tree.find_all(exp.Identifier, exp.Star)}
    for dot, name in pairwise(tokens):
        is_call = text.startswith("(", name.end + 1)
        if dot.token_type == TokenType.DOT and name.start not in kept and not is_call:
            raise NotUnderstood(name.text)
    return tree


def span(node: exp.Expr) -> tuple[int, int]:
    if isinstance(node, exp.Column) and "span" not in node.meta:
        return name_span(node)
    start, end = node.meta["span"]
    return start, end


def name_span(node: exp.Column | exp.Table) -> tuple[int, int]:
    return node.parts[0].meta["start"], node.parts[-1].meta["end"] + 1


def unwrapped(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren):
        node = node.this
    return node


def conjuncts(condition: exp.Expr) -> list[exp.Expr]:
    inner = unwrapped(condition)
    if isinstance(inner, exp.And):
        return conjuncts(inner.left) + conjuncts(inner.right)
    return [condition]


def takes_null_as_false(condition: exp.Expr) -> bool:
    """Whether nothing around a condition can tell its null from its false."""
    while isinstance(condition.parent, exp.Paren | exp.And | exp.Or):
        condition = condition.parent
    parent = condition.parent
    if parent and function_name(parent) == "coalesce":
        return parent.expressions[1:] == [exp.false()]
    if isinstance(parent, exp.Is):
        return bool(parent.expression == exp.true())
    if isinstance(parent, exp.If) and isinstance(parent.parent, exp.Case):
        return condition.arg_key == "this" and parent.parent.this is None
    return isinstance(parent, exp.Where | exp.Having | exp.Join)


def keeps_null(node: exp.Expr | None) -> bool:
    """Whether it is surely null when all of its columns are."""
    if isinstance(node, exp.Paren | exp.Cast | exp.Trim | exp.Collate):
        return keeps_null(node.this)
    if isinstance(node, exp.Case):
        results = [each.args["true"] for each in node.args["ifs"]]
        return all(map(keeps_null, [*results, node.args.get("default")]))
    if node and function_name(node) in _KEEPING_NULL:
        return keeps_null(node.expressions[0])
    return node is None or isinstance(node, exp.Column | exp.Null)


def function_name(node: exp.Expr | None) -> str | None:
    return node.name.lower() if isinstance(node, exp.Anonymous) else None


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def shortened(text: str) -> str:
    """For a message."""
    line = " ".join(text.split())
    return line if len(line) <= 120 else f"{line[:117]}..."
