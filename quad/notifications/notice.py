"""What is said of a run. It leaves the warehouse, so it has names, and no message or figure."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import psycopg2

from quad import lapses
from quad.errors import QuadError
from quad.project import Project
from quad.run.claim import AnotherRunIsAlive
from quad.run.unreadable_project import reachable_project
from quad.status import ON_HOLD

FAILED_LOADS = """
    select source_system from control.loads
    where error is not null and finished_at > now() - make_interval(secs => %s)
    group by 1 order by 1
"""
# A failure is its node's name, a colon, and a message that may quote a value.
BUILD = """
    select is_published, array(select distinct split_part(unnest(failures), ':', 1) order by 1)
    from control.builds
    where finished_at > now() - make_interval(secs => %s)
    order by finished_at desc limit 1
"""


@dataclass
class Notice:
    event: Literal["run_succeeded", "run_failed", "test"]
    project: str = field(default_factory=lambda: Path.cwd().name)
    # The edition that readers now see, and whether this run published it.
    edition: int | None = None
    is_published: bool = False
    is_on_hold: bool = False
    failed_loads: list[str] = field(default_factory=list)
    failed_steps: list[str] = field(default_factory=list)
    stopped_by: str | None = None
    lapsing_grants: list[lapses.Lapse] = field(default_factory=list)

    @property
    def subject(self) -> str:
        outcome = {
            "run_succeeded": f"edition {self.edition} is published",
            "run_failed": "the run failed",
            "test": "this is a test",
        }
        return f"Quad ({self.project}): {outcome[self.event]}"

    @property
    def text(self) -> str:
        lines = [f"{self.subject}."]
        if self.stopped_by == AnotherRunIsAlive.__name__:
            lines.append("It was refused, since an earlier run has not ended.")
        elif self.stopped_by:
            lines.append(f"It was stopped by an error: {self.stopped_by}.")
        if self.failed_loads:
            lines.append(f"Not loaded: {', '.join(self.failed_loads)}.")
        if self.failed_steps:
            lines.append(f"Failed in the build: {', '.join(self.failed_steps)}.")
        lines += [lapse.text for lapse in self.lapsing_grants]
        if self.is_on_hold:
            lines.append(ON_HOLD)
        if self.event == "run_failed":
            if self.edition is not None:
                how = "It published" if self.is_published else "Readers still see"
                lines.append(f"{how} edition {self.edition}.")
            lines.append("The run's output and `quad status` have the reasons.")
        elif self.event == "run_succeeded":
            lines.append(
                f"What changed: select * from warehouse.news where edition = {self.edition}"
            )
        return "\n".join(lines)


def notice_of_run(
    project: Project | None, succeeded: bool, stopped_by: str | None, seconds: float
) -> Notice:
    """Also sends the event to the warehouse's listeners."""
    notice = Notice("run_succeeded" if succeeded else "run_failed", stopped_by=stopped_by)
    # The warehouse may be what failed, or may lack these tables still. The notice goes anyway.
    with suppress(psycopg2.Error, QuadError, OSError):
        if project := project or reachable_project():
            with project.transaction() as cursor:
                notice.lapsing_grants = lapses.read(cursor)
            if stopped_by == AnotherRunIsAlive.__name__:
                return notice  # The rest is the other run's to tell.
            notice.failed_loads = [name for (name,) in project.rows(FAILED_LOADS, seconds)]
            for is_published, failed_steps in project.rows(BUILD, seconds):
                notice.is_published, notice.failed_steps = is_published, failed_steps
            [(notice.edition,)] = project.rows("select edition from control.published")
            if project.has_relation("control.hold"):
                notice.is_on_hold = bool(project.rows("select from control.hold"))
            project.rows("select control.announce(%s)", notice.event)
    return notice
