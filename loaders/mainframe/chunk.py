"""Works out, for a run of records, which fields each one holds and where."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view

from loaders.errors import LoadError
from loaders.mainframe.copybook import Item, is_last
from loaders.mainframe.fields import decode_field
from loaders.mainframe.plan import Choice, Column, Plan
from loaders.mainframe.records import Integers, Mask, Records

_ABSENT = -1


class Chunk:
    """Checks every record's type, counts and length, whichever columns are then asked for."""

    def __init__(self, plan: Plan, records: Records) -> None:
        self._plan, self._records = plan, records
        self._size = len(records.starts)
        self._types: dict[Choice, Integers] = {}
        self._counts: dict[Item, Integers] = {}
        self._is_kept = np.ones(self._size, np.bool_)
        for choice in plan.choices:
            self._types[choice] = self._read_types(choice)
            self._is_kept &= self._types[choice] < choice.first_skipped
        for table in plan.counters:
            self._counts_of(table)
        if plan.layout.records == "variable":
            self._check_lengths()
        # For each row, its record, and its occurrence of the table that gives the rows.
        self._row_records = np.flatnonzero(self._is_kept)
        self._row_occurrences = np.zeros_like(self._row_records)
        if plan.rows:
            counts = self._counts_of(plan.rows)
            self._row_records = np.repeat(np.arange(self._size), counts)
            firsts = np.repeat(counts.cumsum() - counts, counts)
            self._row_occurrences = np.arange(len(firsts)) - firsts

    def record_numbers(self) -> Integers:
        return self._row_records + self._records.first_number

    def occurrence_numbers(self) -> Integers:
        return self._row_occurrences + 1

    def column(self, column: Column) -> pa.Array:
        is_held = self._holds(column.item)
        within = np.zeros_like(self._row_records)
        for table, index in column.subscripts:
            within += index * table.size
            if table in self._plan.counters:
                is_held &= index < self._counts_of(table)
        if self._plan.rows and self._plan.rows in column.item.path:
            within += self._row_occurrences * self._plan.rows.size
        is_held = is_held[self._row_records]
        texts = self._read(column.name, column.item, self._row_records[is_held], within[is_held])
        if is_held.all():
            return texts
        return texts.take(pa.array(is_held.cumsum() - 1, mask=~is_held))

    def _read(self, name: str, item: Item, records: Integers, within: Integers | int) -> pa.Array:
        if not len(records):
            return pa.array([], pa.string())

        def name_row(row: int) -> str:
            return f"{self._name(records[row])}, field {name}"

        offsets = np.full(len(records), item.offset) + within
        for table in item.follows:
            offsets -= self._bytes_omitted(table)[records]
        is_outside = offsets + item.size > self._records.lengths[records]
        if is_outside.any():
            raise LoadError(
                f"{name_row(int(is_outside.argmax()))}: the record ends before it does."
            )
        windows = sliding_window_view(self._records.data, item.size)
        raw = np.ascontiguousarray(windows[self._records.starts[records] + offsets])
        return decode_field(raw, item, self._plan, name_row)

    def _holds(self, item: Item, but_for: Choice | None = None) -> Mask:
        is_held = np.ones(self._size, np.bool_)
        for step in item.path:
            choice = self._plan.choice_of.get(step)
            if choice and choice is not but_for and not self._plan.is_always_held(step):
                is_held &= np.isin(self._types[choice], choice.holders[step])
        return is_held

    def _read_types(self, choice: Choice) -> Integers:
        field = choice.field
        # The field may lie in one of the items that it chooses among, and is read in them all.
        records = np.flatnonzero(self._is_kept & self._holds(field, but_for=choice))
        texts = self._read(str(field), field, records, 0)
        assert field.storage
        values = texts if field.storage.kind == "text" else pc.ascii_ltrim(texts, "0")
        places = pc.index_in(values, pa.array(choice.values))
        if places.null_count:
            row = pc.index(places.is_null(), True).as_py()
            raise LoadError(
                f"{self._name(records[row])}, field {field}: the record type "
                f"{texts[row].as_py() or ''!r} is in neither take nor skip of record_types."
            )
        types = np.full(self._size, _ABSENT)
        types[records] = places.to_numpy()
        return types

    def _counts_of(self, table: Item) -> Integers:
        """Zero in the records that are skipped, or do not hold the table."""
        if table not in self._counts:
            is_held = self._holds(table) & self._is_kept
            counts = np.where(is_held, table.occurs, 0)
            if table in self._plan.counters:
                counts[is_held] = self._read_counts(table, np.flatnonzero(is_held))
            self._counts[table] = counts
        return self._counts[table]

    def _read_counts(self, table: Item, records: Integers) -> Integers:
        counter, fewest = self._plan.counters[table], table.clauses.fewest
        texts = self._read(str(counter), counter, records, 0)
        counts = texts.cast(pa.float64()).fill_null(-1).to_numpy()
        is_bad = (counts < fewest) | (counts > table.occurs)
        if is_bad.any():
            row = int(is_bad.argmax())
            raise LoadError(
                f"{self._name(records[row])}, field {counter}: {table} occurs {fewest} to "
                f"{table.occurs} times, but the count is {texts[row].as_py() or 'blank'}."
            )
        return np.asarray(counts, np.int64)

    def _bytes_omitted(self, table: Item) -> Integers:
        unused = np.where(self._holds(table), table.occurs - self._counts_of(table), 0)
        return unused * table.size * self._plan.omits_unused

    def _check_lengths(self) -> None:
        """A record ends where its own type does, or is padded to the longest type."""
        padded = np.full(self._size, self._plan.record.size)
        for table in self._plan.counters:
            padded -= self._bytes_omitted(table)
        exact = padded.copy()
        for choice in self._plan.choices:
            for area in {item.area[0]: item.area for item in choice.holders}.values():
                if is_last(area[0]):
                    held = np.max([self._holds(item) * item.extent for item in area], axis=0)
                    spare = max(item.extent for item in area) - held
                    assert area[0].parent
                    exact -= spare * self._holds(area[0].parent)
        lengths = self._records.lengths
        is_bad = (lengths != exact) & (lengths != padded) & self._is_kept
        if is_bad.any():
            row = int(is_bad.argmax())
            raise LoadError(
                f"{self._name(row)}: it has {lengths[row]} bytes after its descriptor word, "
                f"but the copybook gives it {exact[row]}."
            )

    def _name(self, record: int) -> str:
        return f"record {self._records.first_number + record}"
