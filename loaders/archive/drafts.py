"""Turns the files that fill a raw table into Parquet as they come, to save reading it back."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from loaders.declarations import WORKERS, Table
from loaders.sources import RowFile

# A file is converted in one piece.
MOST_BYTES = 128 * 2**20


class Drafts:
    def __init__(self, workers: Executor) -> None:
        self._workers = workers
        self._files: dict[str, list[Future[RowFile | None]]] = defaultdict(list)

    def add(self, table: Table, file: RowFile) -> None:
        """Uses the file up."""
        begun = self._files[table.name]
        begun.append(self._workers.submit(_convert, table, file))
        if file.in_memory:  # Or a slow disk would fill the memory.
            wait(begun[: -2 * WORKERS][-1:])

    def discard(self, table: Table) -> None:
        self._files.pop(table.name, None)

    def of(self, table: Table) -> list[RowFile]:
        """Empty unless they hold the whole table."""
        drafts = [converting.result() for converting in self._files[table.name]]
        return [draft for draft in drafts if draft] if all(drafts) else []


@contextmanager
def open_drafts() -> Iterator[Drafts]:
    workers = ThreadPoolExecutor(WORKERS)
    try:
        yield Drafts(workers)
    finally:
        workers.shutdown(cancel_futures=True)


def _convert(table: Table, file: RowFile) -> RowFile | None:
    from loaders.archive.parquet import as_parquet  # pyarrow is slow to import.

    if file.path.stat().st_size > MOST_BYTES:
        return None
    return as_parquet(file, table.column_types | {"_hash": "bigint"})
