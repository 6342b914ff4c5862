"""Gives each model the plan of the SQL that it was last built with."""

import hashlib
import json
from importlib import metadata, resources
from typing import TYPE_CHECKING

from psycopg2.extensions import cursor as Cursor

from quad.project import Project

if TYPE_CHECKING:
    from quad.analysis.plans import Database

WITHOUT_PLAN = (
    "select relation, digest, logic from control.plans where analyser is distinct from %s"
)
# A build may have recorded other SQL meanwhile.
STORE = "update control.plans set plan = %s, analyser = %s where (relation, digest) = (%s, %s)"
FUNCTIONS = """
    select
        array(select distinct lower(proname) from pg_proc where prokind = 'a'),
        array(select distinct lower(proname) from pg_proc where proretset)
"""
INDEXES = """
    select control.name_of(indrelid), array_agg(attname::text order by place)
    from pg_index cross join unnest(indkey) with ordinality as columns (number, place)
    inner join pg_attribute on (attrelid, attnum) = (indrelid, number)
    where indkey[0] > 0 and attname not in ('_tick', '_added', '_retired')
    group by indrelid, indexrelid
"""


def derive_missing(project: Project) -> None:
    if not project.has_relation("control.plans"):
        return
    analyser = _analyser_version()
    with project.transaction() as cursor:
        cursor.execute(WITHOUT_PLAN, (analyser,))
        if not (models := cursor.fetchall()):
            return
        from quad.analysis.plans import derive  # sqlglot is slow to import.

        database = described_database(cursor)
        plans = [(name, digest, derive(name, logic, database)) for name, digest, logic in models]
        for name, digest, plan in plans:
            cursor.execute(STORE, (json.dumps(plan), analyser, name, digest))


def described_database(cursor: Cursor) -> "Database":
    from quad.analysis.expressions import Functions
    from quad.analysis.plans import Database

    cursor.execute(FUNCTIONS)
    [(aggregates, set_returning)] = cursor.fetchall()
    cursor.execute(INDEXES)
    return Database(Functions(frozenset(aggregates), frozenset(set_returning)), cursor.fetchall())


def _analyser_version() -> str:
    """A plan is never run by a later release than the one that derived it."""
    files = sorted(resources.files("quad.analysis").iterdir(), key=lambda file: file.name)
    code = b"".join(file.read_bytes() for file in files if file.name.endswith(".py"))
    return hashlib.sha256(code + metadata.version("sqlglot").encode()).hexdigest()[:16]
