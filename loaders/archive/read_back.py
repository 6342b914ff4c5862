"""Reads a warehouse's whole archive, to find damage before a replay depends on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pyarrow as pa
from pyarrow import parquet

from loaders import progress
from loaders.archive.chain import Chain
from loaders.archive.entries import HISTORY, RAW, own_folder
from loaders.archive.manifest import ArchivedFile, ArchivedTable, Manifest
from loaders.archive.place import Archive
from loaders.errors import LoadError


@dataclass
class Reading:
    files: int = 0
    faults: list[str] = field(default_factory=list)


def read_back(archive: Archive, warehouse_url: str, archived: Mapping[str, int]) -> Reading:
    """`archived` has, by system, the tick of a load that was archived along with history."""
    reading = Reading()
    with own_folder(archive, warehouse_url) as (_, own):
        for system in sorted({*(own / RAW).children(), *archived}):
            _read_chain(own / RAW / system, archived.get(system), reading)
        _read_chain(own / HISTORY, 0 if archived else None, reading)
    return reading


def _read_chain(chain: Chain, least_tick: int | None, reading: Reading) -> None:
    numbers = chain.numbers()
    if not numbers:
        if least_tick is not None:
            reading.faults.append(f"{chain.folder} is missing, or has no entries.")
        return
    manifests: dict[int, Manifest] = {}
    with progress.step(f"Reading {chain.folder}") as report:
        for number in range(numbers[0], numbers[-1] + 1):
            try:
                manifests[number] = chain.manifest(number)
            except LoadError as error:
                reading.faults.append(str(error))
            else:
                _read_entry(chain, number, manifests[number], reading)
            report(number - numbers[0] + 1, numbers[-1] - numbers[0] + 1)
    if last := manifests.get(numbers[-1]):
        if last.checkpoint < numbers[0]:
            reading.faults.append(
                f"{chain.folder}/{last.checkpoint:06} is missing, and later entries build on it."
            )
        if last.tick < (least_tick or 0):
            reading.faults.append(f"{chain.folder} is missing its entries after {numbers[-1]:06}.")


def _read_entry(chain: Chain, number: int, manifest: Manifest, reading: Reading) -> None:
    for table in manifest.tables:
        for file in table.files:
            reading.files += 1
            try:
                _read_file(chain, number, table, file)
            except LoadError as error:
                reading.faults.append(str(error))


def _read_file(chain: Chain, number: int, table: ArchivedTable, file: ArchivedFile) -> None:
    rows = parquet.ParquetFile(pa.BufferReader(chain.read(number, file)))
    count = sum(map(len, rows.iter_batches()))
    differing = {*rows.schema_arrow.names, *table.constants} ^ set(table.columns)
    # Rows that came from a file have no hash.
    if count != file.rows or differing - {"_hash"}:
        raise LoadError(
            f"{chain.folder}/{number:06}/{file.name} lacks the rows or columns in its manifest."
        )
