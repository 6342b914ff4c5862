"""`quad verify`'s reading of the archive."""

import sys

from loaders.archive.place import Archive
from loaders.archive.read_back import read_back
from loaders.errors import LoadError
from quad.project import Project
from quad.remedies import with_remedy
from quad.run.outcomes import WHOLE_RUNS

# A run succeeds only if it archived each of its loads. One that was killed may not have.
SURELY_ARCHIVED = """
    select source_system, max(tick) from control.loads
    inner join control.runs on loads.finished_at between runs.started_at and runs.finished_at
    where command = any(%s) and source_system = any(%s)
        and runs.error is null and loads.error is null
    group by 1
"""
REMEDY = (
    "Restore what is named from a copy. Or delete its numbered folder and those before it, "
    "and `quad run` archives everything that a replay needs again."
)


def is_archive_sound(project: Project) -> bool:
    ticks = dict(project.rows(SURELY_ARCHIVED, WHOLE_RUNS, project.systems))
    try:
        found = read_back(Archive.configured(), project.url, ticks)
    except LoadError as error:
        print(f"The archive was not read: {with_remedy(str(error))}", file=sys.stderr)
        return False
    if found.faults:
        print("The archive is damaged:", *found.faults, sep="\n  ", file=sys.stderr)
        print(REMEDY, file=sys.stderr, flush=True)
    else:
        print(f"The archive is sound: {found.files:,} files were read back.", flush=True)
    return not found.faults
