"""What the rest of the package asks of a source."""

import re
import uuid
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Protocol, runtime_checkable

import sqlalchemy as sa

from loaders.conditions import Condition
from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.hashes import RowHashes
from loaders.progress import Report


@dataclass(frozen=True)
class RowFile:
    """Rows below a line of column names. No value would be rounded by its declared type."""

    path: Path
    rows: int
    # The same rows as an Arrow table, if they are still at hand.
    in_memory: Any = None

    @property
    def format(self) -> str:
        """COPY's `csv` or `text`; or `parquet`, once it is ready for the archive."""
        return self.path.suffix[1:]

    def names_in(self, opened: BinaryIO) -> list[str]:
        return re.findall(r'[^",\t\n]+', opened.readline().decode())


class Source(Protocol):
    def all_rows(self, table: Table, report: Report) -> Iterator[RowFile]:
        """The declared columns, and `_hash` if the source has one. An absent table has no rows."""


@runtime_checkable
class FileSource(Source, Protocol):
    def delivered(self, table: Table, before: Mapping[str, Any]) -> dict[str, Any]:
        """Settles which files `all_rows` will read. If it equals `before`, so do their rows."""


@runtime_checkable
class DatabaseSource(Source, Protocol):
    """A source that answers queries, and holds still while it is read."""

    def column_kinds(self, table: Table) -> dict[str, str]:
        """Each declared column's kind there, as `data_types.kind` names them. Empty if absent."""

    def exact_numbers(self, table: Table) -> list[str]:
        """The declared columns that are decimals or integers there, and so add up exactly."""

    def all_rows(
        self, table: Table, report: Report, where: Condition | None = None
    ) -> Iterator[RowFile]: ...

    def select_from(self, table: Table, query: sa.Select[Any]) -> list[tuple[Any, ...]]:
        """Runs a small query, made of `conditions.column`s and with no FROM, on the table."""

    def run_query(self, text: str) -> list[tuple[Any, ...]]:
        """Runs a small query that the YAML gives in the source's own SQL."""


@runtime_checkable
class HashingSource(DatabaseSource, Protocol):
    """A database that can hash its own rows."""

    def can_hash(self, table: Table) -> bool:
        """If not, the table is copied, and nothing below is asked about it."""

    def row_hashes(
        self, table: Table, report: Report, where: Condition | None
    ) -> Iterator[RowHashes]:
        """Each row's `_hash` and address, in batches of up to about a million."""

    def has_addresses(self, table: Table) -> bool:
        """Whether `some_rows` can go straight to its rows, with no scan."""

    def some_rows(self, table: Table, wanted: RowHashes, where: Condition | None) -> list[RowFile]:
        """As `all_rows`, but only some of those that `row_hashes` gave, each once."""


@runtime_checkable
class TextSource(Source, Protocol):
    """A source that can write COPY's `text`, which PostgreSQL reads a third sooner than CSV."""

    def all_rows_as_text(self, table: Table, report: Report) -> Iterator[RowFile]: ...


def new_path(work_folder: Path, form: str = "csv") -> Path:
    return work_folder / f"{uuid.uuid4().hex}.{form}"


def source_names(table: Table, found: Collection[str]) -> dict[str, str] | None:
    """What a database calls each declared column. None if the table is optional and absent."""
    if not found:
        if table.optional:
            return None
        name = ".".join(filter(None, [table.source_schema, table.name]))
        raise LoadError(f"the source has no table {name}.")
    # A name in lower case wins over the same name in another.
    by_lower_case = {name.lower(): name for name in sorted(found)}
    if missing := [name for name in table.column_names if name not in by_lower_case]:
        raise LoadError(f"the source's table has no column {', '.join(missing)}.")
    return {name: by_lower_case[name] for name in table.column_names}
