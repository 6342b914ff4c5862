"""`quad extract`: a request's rows, or their changes since an earlier extract.

Changes are given only if the earlier edition, read again now and as the same reader, still has the
earlier extract's digest. So they fit the copy exactly, whatever has happened to grants, masks,
views or history, and each deleted row is one that the reader may see today.
"""

import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psycopg2
from psycopg2.extensions import cursor as Cursor

from quad import query, reports
from quad.editions import Edition
from quad.errors import QuadError
from quad.extracts.files import column_entries, write_files
from quad.extracts.manifest import Manifest, Request, Result
from quad.extracts.readings import Reading
from quad.extracts.series import Series
from quad.extracts.survey import fix_text_forms, survey
from quad.project import Project

LAST = "last"
VIEW_NAME = re.compile(r"(?:warehouse\.)?([\w.-]+)")
QUERY_START = re.compile(r"(?i)[\s(]*(select|with|table|values)\b")
GRANTS_DIGEST = """
    select md5(coalesce(string_agg(distinct held, '' order by held), ''))
    from control.grants,
        concat(row(subject, source_system, scope, code, within_scope, within_code)) as held
    where username = %s and control.is_in_force(grants)
"""
NOTE_FOLDER = "insert into control.extract_folders values (%s) on conflict do nothing returning 1"


class NeedsFull(Exception):
    """Why changes would not bring the copy up to date."""


def write_extract(
    project: Project,
    request: Request,
    folder: Path,
    *,
    edition: str | None = None,
    since: str | None = None,
    keep: int | None = None,
    group_may_read: bool = False,
) -> str:
    """Adds an extract to the folder, and says what it is."""
    with Series.locked(folder) as series, query.session(project, request.reader) as cursor:
        chosen = Edition.find(project, edition)
        [(grants,)] = project.rows(GRANTS_DIGEST, request.reader)
        fix_text_forms(cursor, project.settings["vars"]["time_zone"])
        now = read_edition(project, cursor, request, chosen)
        whole = survey(cursor, now.query)
        manifest = Manifest(
            kind="full",
            full_because=None,
            applies_to=None,
            written_at=datetime.now(UTC),
            request=request,
            grants_digest=grants,
            result=Result(
                edition=chosen.number,
                rows=whole.count,
                totals=whole.totals,
                digest=now.digest,
                columns=column_entries(whole, request.format),
            ),
        )
        contents = {"rows": whole}
        if since is not None:
            try:
                earlier = _earlier_manifest(project, series, since, request)
                _check_alike(project, earlier, manifest)
                before = _read_again(project, request, earlier.result, now)
            except NeedsFull as reason:
                manifest.full_because = str(reason)
            else:
                manifest.kind, manifest.applies_to = "changes", before.digest
                # With the whole's columns, so that every file has the copy's types.
                contents = {
                    name: replace(survey(cursor, changed), columns=whole.columns)
                    for name, changed in now.changes_since(before).items()
                }
        _note_folder(project, folder)
        about = manifest.model_dump(mode="json")
        with series.adding() as path:
            written = write_files(
                cursor, contents, path, request.format, about, group_may_read=group_may_read
            )
        # Whatever a function in the query may have written.
        cursor.connection.rollback()
        if keep:
            series.keep_newest(keep)
    return f"Wrote {path} from edition {chosen.number}: {_summary(written)}."


def _note_folder(project: Project, folder: Path) -> None:
    """So that an erasure finds it. An analyst's login, which writes nothing here, cannot."""
    may_note = "select has_table_privilege(to_regclass('control.extract_folders'), 'insert')"
    if project.rows(may_note)[0][0]:
        project.rows(NOTE_FOLDER, str(folder.resolve()))


def read_edition(project: Project, cursor: Cursor, request: Request, edition: Edition) -> Reading:
    edition.choose(cursor)
    return Reading.take(cursor, statement_of(project, cursor, request, edition), edition.number)


def statement_of(project: Project, cursor: Cursor, request: Request, edition: Edition) -> str:
    if name := VIEW_NAME.fullmatch(request.source):
        return reports.view_statement(project, cursor, name[1], request.filters, edition)
    if request.filters:
        raise QuadError("Filters are for a view or a report. Give the query a `where`.")
    *earlier, last = query.statements(request.source)
    if earlier or not QUERY_START.match(last):
        raise QuadError("Give the name of a view or report, or one query that only reads.")
    return edition.redirect(last)


def _earlier_manifest(project: Project, series: Series, since: str, request: Request) -> Manifest:
    if since == LAST:
        if series.last is None:
            raise NeedsFull("there is no last extract to go on from")
        return Manifest.read(series.last)
    if since and Path(since).exists():
        return Manifest.read(Path(since))
    named = "select edition from control.editions where %s in (edition::text, name)"
    if not (editions := project.rows(named, since)):
        raise QuadError(f"--since needs `last`, an earlier extract or an edition, not {since!r}.")
    alike = [
        each
        for each in map(Manifest.read, series.extracts)
        if (each.request, each.result.edition) == (request, editions[0][0])
    ]
    # If two differ, the copy could hold either.
    if not alike or any(each.result != alike[0].result for each in alike):
        raise NeedsFull(f"the folder does not show what a copy of edition {since} holds")
    return alike[-1]


def _check_alike(project: Project, earlier: Manifest, now: Manifest) -> None:
    edition = earlier.result.edition
    status = project.rows("select status from control.editions where edition = %s", edition)
    if earlier.request != now.request:
        raise NeedsFull("the earlier extract had another source, filter, reader or format")
    if earlier.grants_digest != now.grants_digest:
        raise NeedsFull("the reader's grants have changed")
    if status != [("readable",)]:
        raise NeedsFull(f"edition {edition} has been {status[0][0] if status else 'lost'}")
    if edition > now.result.edition:
        raise NeedsFull(f"the earlier extract is of a later edition, {edition}")
    if earlier.result.columns != now.result.columns:
        raise NeedsFull("the columns have changed")


def _read_again(project: Project, request: Request, earlier: Result, now: Reading) -> Reading:
    try:
        now.cursor.execute("savepoint earlier")
        edition = Edition.find(project, str(earlier.edition))
        before = (
            now
            if edition.number == now.edition
            else read_edition(project, now.cursor, request, edition)
        )
    # Such as a view that now divides by what was then zero, or a column that was not there.
    except (psycopg2.DataError, psycopg2.ProgrammingError, QuadError):
        now.cursor.execute("rollback to savepoint earlier")
        raise NeedsFull(f"the query now fails on edition {earlier.edition}") from None
    if before.digest != earlier.digest:
        raise NeedsFull(
            f"edition {earlier.edition} no longer gives this reader the same rows, "
            "as after a reorganisation, an erasure or a change to a view or mask"
        )
    return before


def _summary(manifest: dict[str, Any]) -> str:
    counts = [file["rows"] for file in manifest["files"]]
    if manifest["kind"] == "changes":
        return "{:,} rows deleted, {:,} added".format(*counts)
    if reason := manifest["full_because"]:
        return f"a full replacement of {counts[0]:,} rows, because {reason}"
    return f"{counts[0]:,} rows"
