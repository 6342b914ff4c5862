"""Checks what a load wrote to a table, and copies the table again if that is not the source's."""

from collections.abc import Generator

from loaders import control, integrity, progress
from loaders.declarations import System
from loaders.differences import Applied
from loaders.errors import LoadError
from loaders.extract import Extract, Extractor
from loaders.integrity import Check
from loaders.raw_table import RawTable
from loaders.results import TableChanges
from loaders.ways import Night


def check_and_mend(
    system: System, night: Night, extractor: Extractor, written_at: int | None
) -> Generator[Extract, Applied, tuple[TableChanges, Check]]:
    """With no tick, the whole table is checked."""
    check = integrity.check(night, written_at)
    mended = TableChanges(night.table.name, fault=check.fault)
    if check.fault:
        # Its hashes have proved no guide to its values.
        raw = RawTable.inspect(night.warehouse, system, night.table)
        with progress.step(f"{system.name}: copying {raw.table.name} again") as report:
            extract = extractor.copy(raw, report)
        mended += (yield extract).changes
        check = integrity.check(night, None)
    if check.fault:
        raise LoadError(f"in raw, {check.fault} is not the source's, even when copied again.")
    control.record_check(night.warehouse, night.raw.name, system.name, check.rows, check.is_whole)
    return mended, check
