"""What a system declares: its tables, their columns and keys, and how its files are written."""

import codecs
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from loaders import data_types
from loaders.mainframe.layout import Layout

# dbt models name raw columns unquoted. A leading underscore is kept for the loader's own names.
_NAME_PATTERN = r"^[a-z][a-z0-9_$#]*$"
Name = Annotated[str, Field(pattern=_NAME_PATTERN, max_length=63)]
# Leaves room for the affixes of a table's indexes and working tables.
TableName = Annotated[str, Field(pattern=_NAME_PATTERN, max_length=50)]
ColumnList = Annotated[tuple[Name, ...], Field(min_length=1)]
# More connections than this gain little, and burden a source.
WORKERS = min(os.cpu_count() or 1, 4)


class Declaration(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class FileFormat(Declaration):
    name: str = Field(default="{table}.csv", min_length=1)
    # None is whichever of the usual delimiters the header has.
    delimiter: str | None = Field(default=None, pattern=r"^[\t !#-~]$")
    quoted: bool = True
    terminated: bool = False
    # For each of these, None is what the file itself shows.
    encoding: str | None = None
    date_order: Literal["day_first", "month_first"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    timestamp_format: str | None = None
    # A name or a glob. None is the one sheet that has the columns.
    sheet: str | None = None
    # Whether text loses its outer spaces, and has one form for each accent and for a space.
    tidy: bool = False
    # Rows that have one cell, of words.
    remarks: Literal["load", "skip"] = "load"
    totals: Literal["check", "load"] = "check"
    # A column such as Dr/Cr or Currency that is not declared, and whose values differ.
    qualifiers: Literal["refuse", "ignore"] = "refuse"
    # Files whose rows are all in another.
    repeats: Literal["skip", "load"] = "skip"
    # `keep` loads a row with too many or too few fields, whole, as its first column.
    ragged: Literal["refuse", "keep"] = "refuse"

    # A file among them that lists the others, as `sha256sum` does.
    checksums: str | None = None

    # For a mainframe extract. A path alone is a layout with no other setting.
    copybook: Layout | None = None

    @field_validator("copybook", mode="before")
    @classmethod
    def _may_be_a_path(cls, layout: object) -> object:
        return {"copybook": layout} if isinstance(layout, str) else layout

    @field_validator("name")
    @classmethod
    def _is_relative(cls, name: str) -> str:
        if PurePath(name).is_absolute():
            raise ValueError("must be relative to the system's folder")
        return name

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str | None) -> str | None:
        try:
            codecs.lookup(encoding or "utf-8")
        except LookupError as error:
            raise ValueError(str(error)) from None
        return encoding


class Column(Declaration):
    name: Name
    data_type: Annotated[str, AfterValidator(data_types.canonical)]
    # Other titles that it has in files. The first that a file has is read.
    aliases: tuple[str, ...] = ()
    # Whether a file may lack it.
    optional: bool = False
    # For text. `date` is made ISO where it can be read; `place` is filled with the file and row.
    holds: Literal["date", "place"] | None = None
    time_of_day: Literal["refuse", "drop"] = "refuse"
    # `keep` loads a value that is no number as NaN, and one in a file that is no date as null.
    unreadable: Literal["refuse", "keep"] = "refuse"
    # Made null when the table's `person` is erased.
    personal: bool = False

    @model_validator(mode="after")
    def _settings_suit_type(self) -> Self:
        if self.unreadable == "keep" and not self.data_type.startswith(("numeric", "date")):
            raise ValueError("unreadable: only a numeric or date column can keep such values")
        if self.holds and self.data_type != "text":
            raise ValueError("holds: only for a text column")
        if self.time_of_day == "drop" and self.data_type != "date":
            raise ValueError("time_of_day: only for a date column")
        return self


class SequenceNumber(Declaration):
    column: Name
    # The longest that a transaction may hold a number before it commits.
    overlap_hours: float = Field(default=24, ge=0)
    # A PostgreSQL condition on the declared columns.
    not_final: str = "false"


class ActivityDate(Declaration):
    column: Name
    overlap_days: float = Field(default=2, ge=0)


class OpenPeriods(Declaration):
    columns: ColumnList
    # A query, in the source's own SQL, that gives `columns` for each period that is open.
    calendar: str
    recent_days: float = Field(default=7, ge=0)


class ControlTotal(Declaration):
    by: tuple[Name, ...] = ()
    sum: tuple[Name, ...] = ()
    # In place of asking the source: a PostgreSQL query on raw that gives the `by` of each part
    # that disagrees with a summary table.
    differences: str | None = None


class Changes(Declaration):
    """Where to look for a table's changes. With no way named, it is compared whole."""

    sequence: SequenceNumber | None = None
    activity_date: ActivityDate | None = None
    open_periods: OpenPeriods | None = None
    log: bool = False
    heal_nights: int = Field(default=7, ge=1, le=366)
    control_total: ControlTotal | None = None

    @property
    def can_miss(self) -> bool:
        return not self.log and any([self.sequence, self.activity_date, self.open_periods])

    def columns_used(self) -> Iterator[tuple[str, tuple[str, ...], str | None]]:
        """Each setting that names columns, the columns, and the kind that they must be."""
        if self.sequence:
            yield "sequence", (self.sequence.column,), "number"
        if self.activity_date:
            yield "activity_date", (self.activity_date.column,), "time"
        if self.open_periods:
            yield "open_periods", self.open_periods.columns, None
        if self.control_total:
            yield "control_total", self.control_total.by, None
            yield "control_total", self.control_total.sum, "number"


class Table(Declaration):
    name: TableName
    columns: tuple[Column, ...] = Field(min_length=1)
    key: tuple[Name, ...] = ()
    indexes: tuple[ColumnList, ...] = ()
    optional: bool = False
    # If any are named, it is loaded only while its system supplies one of them.
    subjects: tuple[str, ...] = ()
    # The column that has the code of the person whom a row is about.
    person: Name | None = None
    changes: Changes = Changes()
    # A load that takes this share of its rows, or more, must be confirmed.
    shrink_limit: float = Field(default=0.1, ge=0, le=1)
    source_schema: str | None = None
    files: FileFormat = FileFormat()
    owner: str | None = None
    contact: str | None = None

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def column_types(self) -> dict[str, str]:
        return {column.name: column.data_type for column in self.columns}

    @property
    def file_columns(self) -> list[Column]:
        """Those whose values are in a file."""
        return [column for column in self.columns if column.holds != "place"]

    @property
    def summed_columns(self) -> list[str]:
        """Those that a file's total row is checked on."""
        if self.files.totals == "load" or self.files.copybook:
            return []
        decimals = [name for name, kind in self.column_types.items() if kind.startswith("numeric")]
        return [name for name in decimals if name not in self.key]

    def with_copybook_at(self, path: Path) -> Self:
        assert self.files.copybook
        layout = self.files.copybook.model_copy(update={"copybook": path})
        return self.model_copy(update={"files": self.files.model_copy(update={"copybook": layout})})

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        _refuse_repeats("columns", self.column_names)
        for field, names, kind in [
            ("key", self.key, None),
            ("person", (self.person,) if self.person else (), None),
            *(("indexes", index, None) for index in self.indexes),
            *self.changes.columns_used(),
        ]:
            _refuse_repeats(field, names)
            for name in names:
                if name not in self.column_names:
                    raise ValueError(f"{field}: {name} is not a declared column")
                if kind not in (None, data_types.kind(self.column_types[name])):
                    raise ValueError(f"{field}: {name} must be a {kind}")
        for name in (column.name for column in self.columns if column.personal):
            if not self.person or name in (self.person, *self.key):
                raise ValueError(f"personal: {name} needs a `person`, and cannot be it or a key")
        if self.changes.can_miss and not self.key:
            raise ValueError("changes: a table with no key must be compared whole, or by the log")
        return self


class System(Declaration):
    name: Name
    raw_schema: Name
    tables: tuple[Table, ...] = ()
    # The tables that decide who may read. To refuse a shorter one would keep revoked grants alive.
    grant_tables: tuple[str, ...] = ()
    # The system whose place it shares, unless it is given one of its own.
    located_with: Name | None = None
    # The most that are open to the source at once.
    connections: int = Field(default=WORKERS, ge=1)
    owner: str | None = None
    contact: str | None = None

    @model_validator(mode="after")
    def _tables_differ(self) -> Self:
        _refuse_repeats("tables", (table.name for table in self.tables))
        return self


def _refuse_repeats(field: str, names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{field}: {', '.join(repeated)} is named twice")
