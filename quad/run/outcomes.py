"""Which run is alive, and which failure no later run has made good."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

Record = dict[str, Any]

WHOLE_RUNS = ["quad run", "quad verify"]
# A mistyped erasure or import says nothing of the warehouse's health.
WATCHED = [*WHOLE_RUNS, "quad load"]
# The last failure that could not be recorded, since the warehouse was out of reach.
NOTE = ".quad/failed_run.json"

ALIVE = "select command, host, pid, started_at from control.live_runs"
ENDED = """
    select
        command, host, pid, started_at,
        case
            when finished_at is null then 'It was killed, or lost its connection to the warehouse.'
            else error
        end as error
    from control.runs
    where command = any(%s) and id not in (select id from control.live_runs)
"""


def note_in_folder(folder: Path, failure: Mapping[str, object]) -> None:
    if failure["command"] in WATCHED:
        (folder / NOTE).parent.mkdir(mode=0o700, exist_ok=True)
        unfinished = (folder / NOTE).with_suffix(".unfinished")
        unfinished.write_text(json.dumps({**failure, "started_at": datetime.now(UTC).isoformat()}))
        unfinished.replace(folder / NOTE)


def standing_failure(folder: Path, ended: list[Record]) -> Record | None:
    """The newest failure that neither a whole run nor the same command has since made good."""
    made_good: set[str] = set()
    for run in sorted([*ended, *_noted(folder)], key=lambda run: run["started_at"], reverse=True):
        if run["error"] is None:
            made_good.update(WATCHED if run["command"] in WHOLE_RUNS else [run["command"]])
        elif run["command"] not in made_good:
            return run
    return None


def _noted(folder: Path) -> list[Record]:
    if not (folder / NOTE).exists():
        return []
    note = json.loads((folder / NOTE).read_text())
    return [note | {"started_at": datetime.fromisoformat(note["started_at"])}]
