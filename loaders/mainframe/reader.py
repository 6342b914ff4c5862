"""Reads the named columns of a mainframe file as text."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from loaders.errors import LoadError
from loaders.mainframe.chunk import Chunk
from loaders.mainframe.layout import Layout
from loaders.mainframe.plan import OCCURRENCE_NUMBER, RECORD_NUMBER, Plan
from loaders.mainframe.records import fixed_records, variable_records

BATCH_BYTES = 16 << 20
_VALUE_OVERHEAD = 16


def read_mainframe(path: Path, layout: Layout, names: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """A value is null where its record does not hold the field, or a number was left blank."""
    plan = Plan(layout)
    readers = [_column_reader(plan, name) for name in names]
    # Rows may be far larger than their records: an OCCURS repeats the fields around it.
    record_bytes = sum(size for _, size in readers) * (plan.rows.occurs if plan.rows else 1)
    most = max(BATCH_BYTES // record_bytes, 1)
    with path.open("rb") as file:
        is_fixed = layout.records == "fixed"
        runs = fixed_records(file, plan.record_length) if is_fixed else variable_records(file)
        try:
            for records in (part for run in runs for part in run.split(most)):
                chunk = Chunk(plan, records)
                batch = pa.record_batch([read(chunk) for read, _ in readers], names=list(names))
                if batch.num_rows:
                    yield batch
        except LoadError as error:
            raise LoadError(f"{path.name}, {error}") from None


def column_names(layout: Layout) -> list[str]:
    """Every field of the copybook but FILLER, in order."""
    return Plan(layout).column_names()


def _column_reader(plan: Plan, name: str) -> tuple[Callable[[Chunk], pa.Array], int]:
    """How to read the column, and about how many bytes a value of it takes."""
    if name == RECORD_NUMBER and not plan.has_item(name):
        return lambda chunk: pa.array(chunk.record_numbers()).cast(pa.string()), _VALUE_OVERHEAD
    if name == OCCURRENCE_NUMBER and plan.rows and not plan.has_item(name):
        return lambda chunk: pa.array(chunk.occurrence_numbers()).cast(pa.string()), _VALUE_OVERHEAD
    column = plan.column(name)
    return lambda chunk: chunk.column(column), column.item.size + _VALUE_OVERHEAD
