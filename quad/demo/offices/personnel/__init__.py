"""The personnel office, which keeps positions and the jobs that people hold in them.

Nobody is paid without a job, so the payroll office calls these too. A second call does nothing.
"""

from datetime import date
from pathlib import Path

from quad.demo.database import Database

PLAY_ONCE = "update simulator.personnel set today = %(day)s where today < %(day)s returning today"


def build(database: Database, feeds: Path) -> None:
    if not database.query("select to_regclass('simulator.personnel')")[0][0]:
        database.run("offices/personnel/tables")
        database.run("offices/personnel/appoint")
        database.run("offices/personnel/follow_jobs")


def advance(database: Database, feeds: Path, day: date) -> None:
    if database.query(PLAY_ONCE, day=day):
        database.run("offices/personnel/change_jobs", day=day, day_number=day.toordinal())
        database.run("offices/personnel/follow_jobs")
