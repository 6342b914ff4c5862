"""Deletes the extracts that hold what their reader could no longer be given.

An extract is judged by reading its edition again, as its reader is today. One that cannot be read
again, as when its edition has been pruned, is deleted too.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import psycopg2

from quad import query
from quad.editions import Edition
from quad.errors import QuadError
from quad.extracts.extract import GRANTS_DIGEST, read_edition, statement_of
from quad.extracts.manifest import Manifest, Request
from quad.extracts.series import Series
from quad.extracts.survey import describe, fix_text_forms
from quad.project import Project

READS_DETAILS = """
    create temp view quad_extract as select from ({}
    ) as result;
    select exists (
        select from control.inputs('{{pg_temp.quad_extract}}') as inputs
        where starts_with(inputs.relation, 'raw_') or exists (
            select from control.personal_details as details
            where details.relation = inputs.relation and column_name = any(columns_read)
        )
    )
"""
ACCESS_DIGESTS = f"""
    select
        concat(({GRANTS_DIGEST}), (select rolcanlogin from pg_roles where rolname = %s)),
        (select md5(concat(array_agg(each order by each))) from control.confidential_people as each)
"""
LAST_DIGESTS = "select reader_digest, people_digest from control.extract_folders where folder = %s"
NOTE_DIGESTS = """
    insert into control.extract_folders values (%s, %s, %s) on conflict (folder) do update
    set (reader_digest, people_digest) = (excluded.reader_digest, excluded.people_digest)
    returning folder
"""


def withdraw_erased(project: Project, feed_folders: set[Path]) -> bool:
    """From every folder that extracts were written to. Says whether all could be cleared."""
    recorded = {
        Path(name) for (name,) in project.rows("select folder from control.extract_folders")
    }
    all_cleared = True
    for folder in sorted(recorded | feed_folders):
        try:
            if folder.is_dir():
                _withdraw(project, folder, lambda manifest: _has_details(project, manifest))
            elif folder in recorded:
                print(f"The extracts in {folder} are gone from there. Erase any copy by hand.")
        except (QuadError, OSError) as error:
            print(f"The extracts in {folder} were not cleared: {error}")
            all_cleared = False
    return all_cleared


def withdraw_revoked(project: Project, folder: Path, reader: str) -> None:
    """For a feed, if its reader's access or who is confidential has changed since it last ran."""
    if not project.has_relation("control.extract_folders"):
        return
    [now] = project.rows(ACCESS_DIGESTS, reader, reader)
    for last in project.rows(LAST_DIGESTS, str(folder)):
        if last[0] not in (None, now[0]):
            _withdraw(project, folder, lambda _: True)
        elif last[1] not in (None, now[1]):
            _withdraw(project, folder, lambda manifest: _has_details(project, manifest))
    project.rows(NOTE_DIGESTS, str(folder), *now)


def _withdraw(project: Project, folder: Path, is_at_stake: Callable[[Manifest], bool]) -> None:
    @cache
    def digest_today(request: str, edition: int) -> str | None:
        return _digest_today(project, Request.model_validate_json(request), edition)

    with Series.locked(folder) as series:
        standing = set()
        for path in series.extracts:
            manifest = Manifest.read(path)
            result = manifest.result
            if is_at_stake(manifest) and (
                # Its file of deleted rows comes from the extract that it follows.
                (manifest.kind == "changes" and manifest.applies_to not in standing)
                or digest_today(manifest.request.model_dump_json(), result.edition) != result.digest
            ):
                series.delete(path)
                print(f"Withdrew the extract {path}.", flush=True)
            else:
                standing.add(result.digest)


def _digest_today(project: Project, request: Request, edition: int) -> str | None:
    if (chosen := _readable(project, edition)) is None:
        return None
    try:
        with query.session(project, request.reader) as cursor:
            fix_text_forms(cursor, project.settings["vars"]["time_zone"])
            digest = read_edition(project, cursor, request, chosen).digest
            cursor.connection.rollback()
            return digest
    except (psycopg2.DataError, psycopg2.ProgrammingError, psycopg2.InternalError, QuadError):
        return None


def _has_details(project: Project, manifest: Manifest) -> bool:
    """Whether it may: its query reads a personal column, or is no longer what it was."""
    edition = _readable(project, manifest.result.edition) or Edition.find(project, None)
    try:
        with query.session(project, edition=edition) as cursor:
            statement = statement_of(project, cursor, manifest.request, edition)
            names = {column.name for column in describe(cursor, statement)}
            cursor.execute(READS_DETAILS.format(statement))
            [(reads_details,)] = cursor.fetchall()
            cursor.connection.rollback()
    except (psycopg2.DataError, psycopg2.ProgrammingError, psycopg2.InternalError, QuadError):
        return True
    return reads_details or any(column["name"] not in names for column in manifest.result.columns)


def _readable(project: Project, edition: int) -> Edition | None:
    status = project.rows("select status from control.editions where edition = %s", edition)
    return Edition.find(project, str(edition)) if status == [("readable",)] else None
