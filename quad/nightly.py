"""The nightly run: load every system, then `dbt build`."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from loaders import before_images
from loaders.archive.keep_history import keep_history
from loaders.archive.place import Archive
from loaders.database import connect
from loaders.declarations import System
from loaders.errors import LoadError
from loaders.load import load_system
from loaders.results import LoadResult, TableChanges
from loaders.sources_yaml import read_systems
from quad import lapses
from quad.dbt_process import dbt_standing_by
from quad.errors import QuadError
from quad.extracts.feeds import write_feeds
from quad.federation import release_files
from quad.federation.members import collect_requests
from quad.project import Project
from quad.remedies import SOURCE_SETTINGS, with_remedy
from quad.run.claim import Run, only_writer
from quad.run.logins import match_logins
from quad.run.plans import derive_missing

HISTORY_NOT_ARCHIVED = "History was not archived."
WAS_MENDED = "select from control.error_events where rule = %s and resolved_at is null"


def declared_systems(project: Project) -> dict[str, System]:
    return read_systems(project.folder / "models/staging", project.settings["vars"])


def load(project: Project, only: list[str] | None = None) -> bool:
    """As `load_systems`, in a run of its own."""
    with only_writer(project, "quad load") as run:
        return load_systems(run, only)


def load_systems(
    run: Run, only: list[str] | None = None, confirmed: Sequence[str] = (), exact: bool = False
) -> bool:
    """Loads the enabled systems, or some of them, and says whether all loaded."""
    project = run.project
    lapses.note_attempt(project, only)
    declared = declared_systems(project)
    names = only or project.systems
    for name in names:
        if name not in project.systems:
            raise QuadError(f"{name!r} is not among the systems in dbt_project.yml.")
        if name not in declared:
            raise QuadError(f"No sources YAML under models/staging declares {name!r}.")
    confirmed_tables = [table for name in confirmed for table in _tables_named(name, declared)]

    archive = Archive.configured()
    all_loaded = True
    # Grants come first, so that a revocation holds whatever happens to the rest.
    for name in sorted(names, key=lambda name: name not in project.access_systems):
        result = load_system(
            declared[name],
            warehouse_url=project.url,
            token=run.token,
            work_folder=project.private_folder / "work",
            confirmed=[table for system, table in confirmed_tables if system == name],
            exact=exact,
            archive=archive,
        )
        print(_describe(result), file=sys.stderr if result.error else sys.stdout, flush=True)
        if result.archive_error:
            print(f"{name} was not archived: {with_remedy(result.archive_error)}", file=sys.stderr)
        all_loaded &= run.expect(not result.error, f"{name} was not loaded.")
        all_loaded &= run.expect(not result.archive_error, f"{name} was not archived.")
        if name in project.access_systems and result.error is None:
            all_loaded &= run.expect(_refresh_access(project), "Access was not fully refreshed.")
    collect_requests(project)
    _forget_consumed_images(project)
    derive_missing(project)
    # Covers any `dbt build` that was run by itself.
    return run.expect(archive_history(project), HISTORY_NOT_ARCHIVED) and all_loaded


def load_and_build(
    run: Run, confirmed: Sequence[str] = (), *, exact: bool, verify: bool = False
) -> bool:
    """Says whether everything was loaded, archived, published and sent to its feeds."""
    project = run.project
    if verify:
        from quad.run.archive_check import is_archive_sound  # pyarrow is slow to import.

        # First, since a load makes up for lost entries and nobody would learn of the loss.
        run.expect(is_archive_sound(project), "The archive is damaged, or could not be read.")
    with _ready_to_build(
        run, [], {"QUAD_VERIFY": "1" if verify else "", "QUAD_NIGHT": "1"}
    ) as build_now:
        load_systems(run, confirmed=confirmed, exact=exact)
        published = run.expect(build_now(), "The build did not publish.")
    run.expect(archive_history(project), HISTORY_NOT_ARCHIVED)
    if published:
        if folder := project.settings["vars"].get("release_folder"):
            release_files.export(project, project.folder / folder)
        run.expect(write_feeds(project), "A feed was not written.")
    if verify:
        for rule, fault in (
            ("raw_equals_source", "A raw table differed from its source."),
            ("model_equals_its_sql", "A star differed from its whole recomputation."),
        ):
            run.expect(not project.rows(WAS_MENDED, rule), fault)
    return not run.failures


def archive_history(project: Project) -> bool:
    try:
        keep_history(
            Archive.configured(), warehouse_url=project.url, work_folder=project.private_folder
        )
    except LoadError as error:
        print(f"History was not archived: {with_remedy(str(error))}", file=sys.stderr)
        return False
    return True


def build(project: Project, *options: str) -> bool:
    """As `build_in`, in a run of its own."""
    with only_writer(project, "dbt build") as run:
        return build_in(run, options, {})


def build_in(run: Run, options: Sequence[str], environment: Mapping[str, str]) -> bool:
    """Runs `dbt build`, and says whether it published."""
    with _ready_to_build(run, options, environment) as build_now:
        return run.expect(build_now(), "The build did not publish.")


@contextmanager
def _ready_to_build(
    run: Run, options: Sequence[str], environment: Mapping[str, str]
) -> Iterator[Callable[[], bool]]:
    project, environment = run.project, {**environment, "QUAD_WRITER": run.token}
    # Unit tests check SQL, not data, so they belong to CI and not to the night.
    arguments = ["build", "--exclude-resource-type=unit_test", *options]
    if not sys.stdout.isatty():
        arguments.append("--no-use-colors")
    with dbt_standing_by(project, arguments, environment) as run_dbt:

        def build_now() -> bool:
            before = _last_published(project)
            return run_dbt() and _last_published(project) != before

        yield build_now


def _forget_consumed_images(project: Project) -> None:
    """Every model has consumed the loads that a published build followed."""
    if project.has_relation("control.published_ticks"):
        with connect(project.url) as warehouse:
            load_tick = warehouse.value("select load_tick from control.published_ticks")
            before_images.forget_through(warehouse, load_tick)


def _tables_named(name: str, declared: dict[str, System]) -> list[tuple[str, str]]:
    tables = [
        (system.name, table.name)
        for system in declared.values()
        for table in system.tables
        if name in (system.name, f"{system.name}.{table.name}")
    ]
    if not tables:
        raise QuadError(f"There is no system or table {name!r} to confirm.")
    return tables


def _last_published(project: Project) -> object:
    if not project.has_relation("control.builds"):
        return None
    return project.rows("select max(finished_at) from control.builds where is_published")[0][0]


def _refresh_access(project: Project) -> bool:
    if not project.has_relation("conform.grants"):
        return True  # The first build will do it.
    return match_logins(project, "select control.refresh_grants()")


def _describe(result: LoadResult) -> str:
    if result.error:
        return f"{result.system} was not loaded: {with_remedy(result.error, SOURCE_SETTINGS)}"
    added = sum(table.added for table in result.tables)
    changed = sum(table.changed for table in result.tables)
    deleted = sum(table.deleted for table in result.tables)
    return (
        f"{result.system} loaded in {result.seconds:.1f} s: "
        f"{added:,} added, {changed:,} changed, {deleted:,} deleted"
    ) + "".join(f"\n  {table.name}: {note}" for table in result.tables for note in _notes(table))


def _notes(table: TableChanges) -> Iterator[str]:
    if table.missed:
        yield f"the exact check found {table.missed:,} that the cheap way had missed"
    if table.fault:
        yield f"in raw, {table.fault} was not the source's, so the table was copied again"
