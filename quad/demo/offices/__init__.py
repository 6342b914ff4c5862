"""The university's other offices, each a package here that is named for its subject.

An office has `build(database, feeds)`, which makes its tables and their history up to the
simulator's today, and `advance(database, feeds, day)`, which plays one more day after the ledger
has. `feeds` is a folder for any files that it writes.
"""

from collections.abc import Callable, Collection
from datetime import date
from importlib import import_module
from pathlib import Path

from quad.demo.database import Database, transaction

# Each may rely on `people`. One that needs another builds it itself.
IN_ORDER = ("people", "purchasing", "personnel", "payroll", "awards", "student", "telephone")
FEEDS_FOLDER = ".quad/demo_feeds"


def open_offices(
    url: str, subjects: Collection[str], feeds: Path, progress: Callable[[str], None]
) -> None:
    """Builds those of the subjects' offices that the university lacks."""
    with transaction(url) as database:
        database.query("create table if not exists simulator.office (name text primary key)")
        wanted = {*subjects, "people"} if set(subjects) & set(IN_ORDER) else set()
        for name in (name for name in IN_ORDER if name in wanted - set(_opened(database))):
            progress(f"Adding {name}")
            import_module(f"{__name__}.{name}").build(database, feeds)
            database.query("insert into simulator.office values (%(name)s)", name=name)


def advance_offices(database: Database, feeds: Path, day: date) -> None:
    for name in _opened(database):
        import_module(f"{__name__}.{name}").advance(database, feeds, day)


def _opened(database: Database) -> list[str]:
    if not database.query("select to_regclass('simulator.office')")[0][0]:
        return []
    opened = {name for (name,) in database.query("select name from simulator.office")}
    return [name for name in IN_ORDER if name in opened]
