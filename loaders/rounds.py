"""Lands and applies the tables' extracts together, a round at a time, until none has another."""

from collections.abc import Callable, Mapping
from itertools import count

from loaders import progress, raw_table
from loaders.apply import apply_extract
from loaders.database import Database
from loaders.declarations import System
from loaders.differences import Applied
from loaders.errors import failing_as
from loaders.extract import Extract
from loaders.results import TableChanges
from loaders.table_load import Steps
from loaders.workspace import Workspace


def run_rounds(
    system: System,
    steps: Mapping[str, Steps],
    warehouse: Database,
    workspace: Workspace,
    tick: Callable[[], int],
) -> tuple[TableChanges, ...]:
    finished: dict[str, TableChanges] = {}
    outcomes: Mapping[str, Applied | None] = dict.fromkeys(steps)
    for number in count():
        # By the name of the table that each lands in.
        extracts: dict[str, Extract] = {}
        for name, applied in outcomes.items():
            with failing_as(name):
                try:
                    extract = next(steps[name]) if applied is None else steps[name].send(applied)
                    extracts[f"_{number}_{name}"] = extract
                except StopIteration as end:
                    finished[name] = end.value
        if not extracts:
            break
        _land(system, extracts, workspace)
        outcomes = _apply(system, extracts, warehouse, workspace, tick())
    return tuple(finished[name] for name in steps)


def _land(system: System, extracts: dict[str, Extract], workspace: Workspace) -> None:
    extracts = {
        landed: extract
        for landed, extract in extracts.items()
        if not (extract.changes_nothing or extract.filled)
    }
    with workspace.database.transaction():
        for landed, extract in extracts.items():
            relation, table = workspace.relation(landed), extract.raw.table
            raw_table.create_bare_table(workspace.database, relation, table, is_durable=False)
    if with_rows := {landed: extract for landed, extract in extracts.items() if extract.rows}:
        rows = sum(extract.rows for extract in with_rows.values())
        with progress.step(f"{system.name}: landing {rows:,} rows"):
            from loaders.landing import land  # dlt is slow to import.

            land(with_rows, workspace)


def _apply(
    system: System,
    extracts: dict[str, Extract],
    warehouse: Database,
    workspace: Workspace,
    tick: int,
) -> dict[str, Applied]:
    outcomes = {}
    with progress.step(f"{system.name}: writing {system.raw_schema}") as report:
        for landed, extract in extracts.items():
            name = extract.raw.table.name
            with failing_as(name):
                outcomes[name] = apply_extract(warehouse, extract, workspace.relation(landed), tick)
            report(len(outcomes), len(extracts))
    return outcomes
