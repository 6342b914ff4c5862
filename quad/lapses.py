"""Feeds of grants that are not loading, and when their grants stop giving rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from psycopg2.extensions import cursor as Cursor

from quad.display import duration, moment
from quad.project import Project

LAPSING = """
    select
        feed, lapses_at, has_lapsed,
        greatest(ceil(extract(epoch from lapses_at - statement_timestamp())), 0)::bigint, reason
    from control.feed_lapses
    where reason is not null and exists (
        select from control.grants
        where coalesce(listed_by = feed, true) and coalesce(username = %s, true)
    )
    order by lapses_at, feed
"""
ATTEMPT = """
    insert into control.feed_attempts (feed)
    select feed from control.applied_loads where coalesce(feed = any(%s::text[]), true)
    on conflict do nothing
"""


@dataclass(frozen=True)
class Lapse:
    """docs/site.md gives these as the keys of `lapsing_grants`."""

    system: str
    lapses_at: datetime
    has_lapsed: bool
    seconds_left: int
    # Never a load's own error, which may quote a record.
    reason: str

    @property
    def text(self) -> str:
        when = moment(self.lapses_at)
        outcome = (
            f"lapsed at {when}, and give no rows until it loads"
            if self.has_lapsed
            else f"lapse in {duration(self.seconds_left)}, at {when}, unless it loads"
        )
        return f"The grants from {self.system} {outcome}. {self.reason}"


def read(cursor: Cursor, reader: str | None = None) -> list[Lapse]:
    """Those of every feed that has a grant, or that has one for the reader."""
    if not _is_installed(cursor):
        return []
    cursor.execute(LAPSING, [reader])
    return [Lapse(*row) for row in cursor.fetchall()]


def note_attempt(project: Project, systems: Sequence[str] | None = None) -> None:
    """Starts the countdown of these feeds, or of all. Only a whole load of a feed stops it."""
    with project.transaction() as cursor:
        if _is_installed(cursor):
            cursor.execute(ATTEMPT, [list(systems) if systems else None])


def _is_installed(cursor: Cursor) -> bool:
    """Not before the first build, nor in a project that has not been upgraded."""
    cursor.execute("select to_regclass('control.feed_lapses') is not null")
    return bool(cursor.fetchall()[0][0])
