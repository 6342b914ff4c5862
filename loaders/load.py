"""One load of one system: rounds of extract, land and apply, in a single transaction."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path

import psycopg2

from loaders import control, error_events, progress
from loaders.apply import create_missing
from loaders.archive.drafts import Drafts, open_drafts
from loaders.archive.place import Archive
from loaders.database import connect
from loaders.declarations import System
from loaders.errors import LoadError, Unreachable, explain, is_interruption
from loaders.extract import Extractor
from loaders.raw_table import RawTable
from loaders.results import LoadResult, TableChanges
from loaders.rounds import run_rounds
from loaders.sources.location import open_source
from loaders.table_load import TableLoad
from loaders.workspace import Workspace, open_workspace

# Seconds to wait before each new try. A try starts afresh, since the snapshot went with the last.
RETRY_WAITS = (1, 10, 60)


def load_system(
    system: System,
    *,
    warehouse_url: str,
    token: str,
    work_folder: Path,
    source_url: str | None = None,
    confirmed: Collection[str] = (),
    exact: bool = False,
    archive: Archive | None = None,
) -> LoadResult:
    """Makes the system's raw tables equal its source, or leaves them as they were.

    `source_url` defaults to dlt's setting `sources.<system>.url`. `confirmed` names the tables that
    may shrink or be retyped, and `exact` sets the cheap ways aside. A failure is recorded and
    returned; it is raised only if the warehouse cannot be reached to record it.
    """
    clock = time.monotonic()
    with connect(warehouse_url) as warehouse:
        started_at = warehouse.value("select now()")
    load = _Load(
        system, warehouse_url, token, work_folder, source_url, confirmed, exact, archive, started_at
    )
    try:
        tables = load.until_uninterrupted()
    except (LoadError, OSError, psycopg2.Error) as failure:
        load.record_failure(explain(failure))
        return LoadResult(system.name, explain(failure), time.monotonic() - clock)
    return LoadResult(system.name, None, time.monotonic() - clock, tables, load.archive_error)


@dataclass
class _Load:
    system: System
    warehouse_url: str
    token: str
    work_folder: Path
    source_url: str | None
    confirmed: Collection[str]
    exact: bool
    archive: Archive | None
    started_at: datetime
    archive_error: str | None = None

    def until_uninterrupted(self) -> tuple[TableChanges, ...]:
        for tries, wait in enumerate(RETRY_WAITS):
            try:
                return self._once()
            except (LoadError, psycopg2.Error) as failure:
                # A source that never answered is more likely misspelt than restarting.
                if not (is_interruption(failure) or (tries and isinstance(failure, Unreachable))):
                    raise
                with progress.step(f"{self.system.name}: {explain(failure)} Again in {wait} s"):
                    time.sleep(wait)
        return self._once()

    def _once(self) -> tuple[TableChanges, ...]:
        system, url = self.system, self.warehouse_url
        with (
            open_workspace(url, self.work_folder, token=self.token, system=system.name) as space,
            open_drafts() as drafts,
        ):
            warehouse_id = control.warehouse_id(space.database)
            with (
                open_source(system, self.source_url, space.folder, warehouse_id) as source,
                connect(url) as warehouse,
                warehouse.transaction(),
            ):
                # Taken late: from then on, a newer run must wait for this one, not supersede it.
                tick = cache(partial(control.begin_write, warehouse, self.token))
                extractor = Extractor(source, warehouse, space, drafts if self.archive else None)
                loads = self._table_loads(extractor, tick)
                steps = {name: load.steps() for name, load in loads.items()}
                tables = run_rounds(system, steps, warehouse, space, tick)
                control.record_load(warehouse, system.name, tick(), self.started_at)
                error_events.report_whole_load(warehouse, system, tables)
            if self.archive:
                self._keep(self.archive, space, tick(), drafts)
        return tables

    def _table_loads(self, extractor: Extractor, tick: Callable[[], int]) -> dict[str, TableLoad]:
        return {
            table.name: TableLoad(
                self.system,
                RawTable.inspect(extractor.warehouse, self.system, table),
                extractor,
                self.started_at,
                table.name in self.confirmed,
                self.exact,
                tick,
            )
            for table in self.system.tables
        }

    def _keep(self, archive: Archive, workspace: Workspace, tick: int, drafts: Drafts) -> None:
        from loaders.archive.keep_raw import keep_raw  # pyarrow is slow to import.

        try:
            with progress.step(f"{self.system.name}: archiving"):
                keep_raw(
                    archive,
                    self.system,
                    warehouse_url=self.warehouse_url,
                    work_folder=workspace.folder,
                    tick=tick,
                    drafts=drafts,
                )
        except LoadError as error:
            self.archive_error = str(error)

    def record_failure(self, error: str) -> None:
        # A new connection, since the failure may have been the loss of the old one.
        with connect(self.warehouse_url) as warehouse:
            # Empty tables let dbt build the other systems. A superseded run may not make them.
            with suppress(psycopg2.Error), warehouse.transaction():
                create_missing(warehouse, self.system, control.begin_write(warehouse, self.token))
            tick = control.take_tick(warehouse)
            control.record_load(warehouse, self.system.name, tick, self.started_at, error)
            error_events.report_refusal(warehouse, self.system, error)
