"""Compares a table, or a part of it, with raw, and has the rows that differ written to files."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from psycopg2 import sql

from loaders import hashes
from loaders.archive.drafts import Drafts
from loaders.conditions import Condition
from loaders.database import Database, compose
from loaders.filling import fill
from loaders.hashes import Integers, RowHashes, SpilledHashes
from loaders.postgres_scan import Storage, tid_array
from loaders.progress import Report
from loaders.raw_table import RawTable, create_bare_table
from loaders.sources import DatabaseSource, HashingSource, RowFile, Source, TextSource
from loaders.workspace import Workspace

ROWS_PER_FETCH = 200_000
# With more differences than this share of both sides' rows, or this many, copying is quicker.
MOST_DIFFERENCES_SHARE = 0.3
MOST_DIFFERENCES = 10_000_000
_stale_numbers = count()


@dataclass(frozen=True)
class Extract:
    """Rows from the source, and the part of raw that they replace."""

    raw: RawTable
    files: list[RowFile]
    # The part of the table that was compared. None is all of it.
    where: Condition | None = None
    # A table of the addresses of the raw rows that `files` replace. None is all in that part.
    stale: sql.Identifier | None = None
    # Whether a replaced row that `files` lack was deleted, and cannot have left for another part.
    is_conclusive: bool = True
    changes_nothing: bool = False
    # Where raw has nothing to compare, the rows are in this table already, and in no file.
    filled: sql.Identifier | None = None
    filled_rows: int = 0

    @property
    def rows(self) -> int:
        return self.filled_rows + sum(file.rows for file in self.files)


@dataclass(frozen=True)
class Extractor:
    source: Source
    warehouse: Database
    workspace: Workspace
    # None if nothing is archived.
    drafts: Drafts | None

    def extract(self, raw: RawTable, where: Condition | None, report: Report) -> Extract:
        source = self.source
        if isinstance(source, HashingSource) and source.can_hash(raw.table) and raw.is_as_loaded:
            extract = self._by_hash(source, raw, where, report)
            if extract is not None:
                return extract
        if where is None:
            return self.copy(raw, report)
        assert isinstance(source, DatabaseSource), "only a database is compared in parts"
        return Extract(raw, list(source.all_rows(raw.table, report, where)), where)

    def copy(self, raw: RawTable, report: Report) -> Extract:
        """The whole table, whatever raw's hashes say."""
        source, table = self.source, raw.table
        if self.drafts:
            self.drafts.discard(table)
        if raw.is_comparable:
            return Extract(raw, list(source.all_rows(table, report)))

        # Raw adopts this table, name and all.
        filled = self.workspace.relation(table.name)
        create_bare_table(self.warehouse, filled, table, is_durable=not raw.exists)
        read = source.all_rows_as_text if isinstance(source, TextSource) else source.all_rows
        rows = fill(self.warehouse, filled, read(table, report), partial(self._use_up, raw))
        return Extract(raw, [], filled=filled, filled_rows=rows)

    def _use_up(self, raw: RawTable, file: RowFile) -> None:
        if self.drafts and file.rows and not raw.erasure:
            self.drafts.add(raw.table, file)
        else:
            file.path.unlink()

    def _by_hash(
        self, source: HashingSource, raw: RawTable, where: Condition | None, report: Report
    ) -> Extract | None:
        """None if the rows had better be copied. A hash covers the key, so no key is moved."""
        folder = self.workspace.folder
        with ThreadPoolExecutor(1) as meanwhile:
            reading = meanwhile.submit(SpilledHashes, self._raw_hashes(raw, where), folder / "held")
            theirs = SpilledHashes(source.row_hashes(raw.table, report, where), folder / "source")
        held = reading.result()

        most = min(int((held.rows + theirs.rows) * MOST_DIFFERENCES_SHARE), MOST_DIFFERENCES)
        if not source.has_addresses(raw.table):
            most = min(most, ROWS_PER_FETCH)  # Each fetch is a scan.
        differing = hashes.differing(held, theirs, most)
        if differing is None:
            return None
        extract = Extract(raw, [], where)
        if not len(differing):
            return replace(extract, changes_nothing=True)

        wanted_rows = 0
        for wanted in theirs.among(differing, ROWS_PER_FETCH):
            extract.files.extend(source.some_rows(raw.table, wanted, where))
            wanted_rows += len(wanted)
        # Not so if a view's rows differ each time that it is read.
        if extract.rows != wanted_rows:
            return None
        return replace(extract, stale=self._list_stale(held, differing))

    def _raw_hashes(self, raw: RawTable, where: Condition | None) -> Iterator[RowHashes]:
        rows = compose(
            """
            (
                select coalesce(_hash, 0) as _hash, ctid as _address from {raw}
                where not _deleted and ({where})
            ) as live where true
            """,
            raw=raw.relation,
            where=self.warehouse.sql_of(where),
        )
        storage = Storage.of(self.warehouse, raw.relation)
        for part in storage.slices(self.warehouse, rows):
            yield from storage.hashes(self.warehouse, part)

    def _list_stale(self, held: SpilledHashes, differing: Integers) -> sql.Identifier:
        """The load's transaction has read raw, so no rewrite can move these rows before it ends."""
        stale = sql.Identifier(f"stale_{next(_stale_numbers)}")
        self.warehouse.run("create temp table {stale} (address tid) on commit drop", stale=stale)
        for rows in held.among(differing, ROWS_PER_FETCH):
            self.warehouse.run(
                "insert into {stale} select unnest({addresses}::tid[])",
                stale=stale,
                addresses=tid_array(rows.addresses),
            )
        return stale
