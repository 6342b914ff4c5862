"""What writing any entry takes: one writer at a time, and one moment of the warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from loaders import control
from loaders.archive.chain import Chain
from loaders.archive.manifest import Manifest
from loaders.archive.place import Archive
from loaders.database import EXACT_TEXT_SETTINGS, Database, connect

RAW, HISTORY = "raw", "history"


@dataclass(frozen=True)
class NextEntry:
    warehouse: Database
    chain: Chain
    # Of the entries so far.
    numbers: list[int]
    last: Manifest | None
    now: datetime

    @property
    def number(self) -> int:
        return max(self.numbers, default=0) + 1

    def json_rows(self, query: str, /, **parts: object) -> list[dict[str, Any]]:
        as_json = f"select coalesce(json_agg(each), '[]') from ({query}) as each"
        return list(self.warehouse.value(as_json, **parts))


@contextmanager
def own_folder(archive: Archive, warehouse_url: str) -> Iterator[tuple[Database, Chain]]:
    """Each warehouse has its own, so a new one can never spoil a lost one's."""
    with archive.opened() as top, connect(warehouse_url) as warehouse:
        warehouse_id = control.warehouse_id(warehouse)
        # Any login can take an advisory lock, but only if it knows the key.
        warehouse.run("select pg_advisory_lock(hashtextextended({id}, 0))", id=warehouse_id)
        yield warehouse, top / warehouse_id


@contextmanager
def next_entry(archive: Archive, warehouse_url: str, folder: str) -> Iterator[NextEntry]:
    with own_folder(archive, warehouse_url) as (warehouse, own):
        warehouse.run("begin isolation level repeatable read, read only;" + EXACT_TEXT_SETTINGS)
        chain = own / folder
        numbers = chain.numbers()
        last = chain.manifest(numbers[-1]) if numbers else None
        yield NextEntry(warehouse, chain, numbers, last, warehouse.value("select now()"))
