"""Conditions on a table's declared columns, which any source and raw can both be asked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from loaders import data_types
from loaders.declarations import Table
from loaders.errors import LoadError

Condition = sa.ColumnElement[bool]

# A source tries each in turn on every row.
MOST_BRANCHES = 50
_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    "text": sa.String(),
    "boolean": sa.Boolean(),
    "date": sa.Date(),
    data_types.TIMESTAMP: sa.DateTime(),
    data_types.TIMESTAMPTZ: sa.DateTime(timezone=True),
    **dict.fromkeys(data_types.INTEGER_BITS, sa.BigInteger()),
}


def column(table: Table, name: str) -> sa.ColumnClause[Any]:
    data_type = table.column_types[name]
    sizes = data_types.precision_and_scale(data_type) or ()
    return sa.column(name, _TYPES[data_type] if data_type in _TYPES else sa.Numeric(*sizes))


def from_texts(table: Table, name: str, texts: Iterable[str | None]) -> list[Any]:
    """Values of the column, from the text that a cursor or a log keeps."""
    parse = TypeAdapter(column(table, name).type.python_type).validate_python
    try:
        return [None if text is None else parse(text) for text in texts]
    except ValidationError as error:
        value = error.errors()[0]["input"]
        raise LoadError(f"{value!r} is no {table.column_types[name]}, as {name} is.") from None


def from_text(table: Table, name: str, text: str | None) -> Any:
    return from_texts(table, name, [text])[0]


def as_text(value: object) -> str | None:
    return None if value is None else str(value)


def one_of(table: Table, name: str, values: Collection[Any]) -> Condition:
    present = [value for value in values if value is not None]
    is_null = column(table, name).is_(None) if None in values else sa.false()
    return sa.or_(column(table, name).in_(present) if present else sa.false(), is_null)


def one_of_rows(table: Table, names: Sequence[str], rows: Collection[Sequence[Any]]) -> Condition:
    """Plain enough for a source to prune its partitions by. With many rows, it may match more."""
    # Rows that differ only in the last column share a branch.
    branches: dict[tuple[Any, ...], list[Any]] = defaultdict(list)
    for *first, last in rows:
        branches[tuple(first)].append(last)
    if len(branches) > MOST_BRANCHES:
        values = zip(names, zip(*rows, strict=True), strict=True)
        return sa.and_(*(one_of(table, name, set(each)) for name, each in values))
    each = (
        sa.and_(
            *(column(table, name) == value for name, value in zip(names[:-1], first, strict=True)),
            one_of(table, names[-1], lasts),
        )
        for first, lasts in branches.items()
    )
    return sa.or_(sa.false(), *each)


def lookup_columns(table: Table) -> list[str]:
    """The columns that identify a row and whose equality every database agrees on."""
    types = table.column_types
    names = table.key or table.column_names
    return [name for name in names if types[name] == "text" or data_types.is_whole(types[name])]
