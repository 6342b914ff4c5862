"""One table's part in a load: which comparisons it needs, in what order, and what it leaves."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from loaders import conditions, control, guards, progress
from loaders.apply import record_write
from loaders.conditions import Condition
from loaders.declarations import Changes, System
from loaders.differences import MOST_VANISHED_KEYS, Applied
from loaders.extract import Extract, Extractor
from loaders.mending import check_and_mend
from loaders.raw_table import RawTable
from loaders.results import TableChanges
from loaders.sources import DatabaseSource, FileSource
from loaders.ways import Cursor, Night, Way
from loaders.ways.activity_date import ByActivityDate
from loaders.ways.control_total import parts_at_fault
from loaders.ways.log import ByLog
from loaders.ways.open_periods import ByOpenPeriods
from loaders.ways.rotation import Rotation
from loaders.ways.sequence import BySequence

# Gives an extract, and goes on once it has been applied to raw. So all tables' extracts of a round
# land together, and a later comparison sees what an earlier one wrote.
Steps = Generator[Extract, Applied, TableChanges]

# A smaller table is compared whole, which costs no more.
FEWEST_ROWS_FOR_A_CHEAP_WAY = 1000


@dataclass
class TableLoad:
    system: System
    raw: RawTable
    extractor: Extractor
    started_at: datetime
    is_confirmed: bool
    # Whether to compare and check it whole this time, whatever its settings.
    is_exact: bool
    # The load's tick, which it takes when it first writes.
    tick: Callable[[], int]

    def steps(self) -> Steps:
        raw, source, warehouse = self.raw, self.extractor.source, self.extractor.warehouse
        kinds = source.column_kinds(raw.table) if isinstance(source, DatabaseSource) else {}
        if not self.is_confirmed:
            guards.refuse_retyping(self.system, raw, kinds)

        ways = _ways(raw.table.changes)
        cursors: dict[str, Any] = {}
        night = None
        if kinds and isinstance(source, DatabaseSource):
            night = Night(source, warehouse, raw, self.started_at)
        if night and ways:
            settings = raw.table.changes.model_dump(mode="json")
            is_same = raw.is_as_loaded and raw.state.cursors.get("settings") == settings
            before = raw.state.cursors if is_same else {}
            changes = yield from self._by_cheap_ways(night, ways, before)
            now = replace(raw, state=replace(raw.state, live_rows=self._live_rows(changes)))
            cursors = {"settings": settings} | {
                name: way.advance(replace(night, raw=now), before.get(name, {}))
                for name, way in ways.items()
            }
        elif isinstance(source, FileSource):
            cursors = source.delivered(raw.table, raw.state.cursors)
            is_seen = raw.is_as_loaded and cursors == raw.state.cursors and not self.is_exact
            changes = yield from self._compare(sa.false() if is_seen else None)
        else:
            changes = yield from self._compare(None)

        live_rows = self._live_rows(changes)
        if night and (changes.total or self.is_exact):
            written_at = None if self.is_exact or not raw.is_comparable else self.tick()
            mended, check = yield from check_and_mend(
                self.system, night, self.extractor, written_at
            )
            changes, live_rows = changes + mended, check.rows if check.is_whole else live_rows
        if not self.is_confirmed:
            is_absent = not (kinds or cursors.get("files"))
            guards.refuse_shrinking(self.system, raw, live_rows, is_absent=is_absent)
        record_write(warehouse, raw, changes, self.tick())
        state = control.TableState(live_rows, kinds, cursors)
        if state != raw.state or not raw.has_rows:
            control.record_state(warehouse, raw.name, state)
        return changes

    def _by_cheap_ways(self, night: Night, ways: dict[str, Way], cursors: Cursor) -> Steps:
        # A confirmation holds for one load, so that load must find all that was lost.
        is_whole = self.is_exact or self.is_confirmed
        if is_whole or not cursors or self.raw.live_rows < FEWEST_ROWS_FOR_A_CHEAP_WAY:
            return (yield from self._compare(None))
        settings = night.table.changes
        wheres = {name: way.where(night, cursors[name]) for name, way in ways.items()}
        checks = [wheres.pop("rotation")] if "rotation" in wheres else []
        where = _any_of(list(wheres.values()))
        changes = yield from self._compare(where, is_conclusive=list(wheres) == ["log"])
        if where is None:
            return changes

        if settings.control_total:
            checks.append(parts_at_fault(night, settings.control_total))
        healed = yield from self._compare(_any_of(checks))
        return changes + replace(healed, missed=healed.total)

    def _compare(self, where: Condition | None, *, is_conclusive: bool = False) -> Steps:
        table = self.raw.table
        if isinstance(where, sa.False_):
            return (yield Extract(self.raw, [], where, changes_nothing=True)).changes
        with progress.step(f"{self.system.name}: reading {table.name}") as report:
            extract = self.extractor.extract(self.raw, where, report)
        is_conclusive |= where is None or not table.key
        applied = yield replace(extract, is_conclusive=is_conclusive)
        if not applied.vanished:
            return applied.changes
        # A row that left this part is deleted only if the source has its key nowhere.
        by_key = self._with_keys(applied)
        return applied.changes + (yield from self._compare(by_key, is_conclusive=True))

    def _with_keys(self, applied: Applied) -> Condition | None:
        table = self.raw.table
        names = conditions.lookup_columns(table)
        # A source that has lost much must be seen whole, or it would drain raw a share a night.
        few = self._rows_in_a_share() * table.shrink_limit / 4
        is_much = len(applied.vanished) > min(MOST_VANISHED_KEYS, few)
        if is_much or not names:
            return None
        keys = {tuple(key[table.key.index(name)] for name in names) for key in applied.vanished}
        return conditions.one_of_rows(table, names, keys)

    def _rows_in_a_share(self) -> float:
        return self.raw.live_rows / self.raw.table.changes.heal_nights

    def _live_rows(self, changes: TableChanges) -> int:
        return self.raw.live_rows + changes.added - changes.deleted


def _ways(changes: Changes) -> dict[str, Way]:
    ways: dict[str, Way | None] = {
        "sequence": BySequence(changes.sequence) if changes.sequence else None,
        "activity_date": ByActivityDate(changes.activity_date) if changes.activity_date else None,
        "open_periods": ByOpenPeriods(changes.open_periods) if changes.open_periods else None,
        "log": ByLog() if changes.log else None,
        "rotation": Rotation(changes.heal_nights) if changes.can_miss else None,
    }
    return {name: way for name, way in ways.items() if way}


def _any_of(wheres: list[Condition | None]) -> Condition | None:
    parts = [where for where in wheres if where is not None]
    if len(parts) < len(wheres):
        return None
    parts = [part for part in parts if not isinstance(part, sa.False_)]
    return sa.or_(*parts) if parts else sa.false()
