"""Writes the archive's files again without an erased person's details."""

import tempfile
from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from loaders.archive import forebears
from loaders.archive.chain import Chain
from loaders.archive.entries import HISTORY, RAW, own_folder
from loaders.archive.manifest import ArchivedFile
from loaders.archive.parquet import write_parquet
from loaders.archive.place import Archive
from loaders.erasure import Erasure


def erase_from_archive(
    archive: Archive, erasures: Sequence[Erasure], *, warehouse_url: str, work_folder: Path
) -> int:
    """Returns how many files changed. If it is interrupted, the archive still opens."""
    with (
        own_folder(archive, warehouse_url) as (warehouse, own),
        archive.opened() as top,
        tempfile.TemporaryDirectory(dir=work_folder) as folder,
    ):
        chains = _chains(own)
        for name, as_of in forebears.of(warehouse):
            if _has_written_since(top / name, as_of):
                print(f"The warehouse {name}, which this one was replayed from, is still in use.")
                print("Run `quad erase` there too.")
            else:
                chains += _chains(top / name)
        for chain in chains:
            chain.drop_unfinished(max(chain.numbers(), default=0) + 1)
        return sum(
            _erase_from_entry(chain, number, erasures, Path(folder, "erased.parquet"))
            for chain in chains
            for number in chain.numbers()
        )


def _chains(folder: Chain) -> list[Chain]:
    return [folder / HISTORY, *(folder / RAW / system for system in (folder / RAW).children())]


def _has_written_since(folder: Chain, moment: datetime) -> bool:
    lasts = (chain.manifest(last) for chain in _chains(folder) for last in chain.numbers()[-1:])
    return any(manifest.written_at > moment for manifest in lasts)


def _erase_from_entry(chain: Chain, number: int, erasures: Sequence[Erasure], spare: Path) -> int:
    manifest, changed = chain.manifest(number), 0
    for table in manifest.tables:
        own = [e for e in erasures if (e.schema, e.table) == (table.schema_name, table.name)]
        for place, file in enumerate(table.files if own else []):
            before = parquet.read_table(pa.BufferReader(chain.read(number, file)))
            after = reduce(_without, own, before)
            if not after.equals(before):
                write_parquet(after, spare)
                table.files[place] = chain.put(number, spare, _new_name(file), file.rows)
                changed += 1
    if changed:
        chain.finish(number, manifest)
    chain.drop_files_but(number, {file.name for table in manifest.tables for file in table.files})
    return changed


def _new_name(file: ArchivedFile) -> str:
    """The old file must stand until the new manifest does."""
    return f"{'.'.join(file.name.split('.')[:3])}.{file.sha256[:8]}.parquet"


def _without(rows: pa.Table, erasure: Erasure) -> pa.Table:
    if not set(erasure.where) <= set(rows.column_names):
        return rows
    matches = (
        pc.is_in(pc.utf8_trim(rows[name].cast(pa.string()), " "), pa.array(values, pa.string()))
        for name, values in erasure.where.items()
    )
    is_theirs = reduce(pc.and_, matches)
    for place, name in enumerate(rows.column_names):
        if name in erasure.columns:
            rows = rows.set_column(place, name, pc.if_else(is_theirs, None, rows[name]))
    return rows
