"""`quad demo`: sets a project up on the demo university, runs it, and shows the result."""

import os
import sys
from contextlib import closing
from pathlib import Path

import psycopg2
import tomlkit
from psycopg2 import sql

from quad import demo, nightly, profile, query
from quad.demo import offices
from quad.display import print_table
from quad.errors import QuadError
from quad.project import Project
from quad.scaffold import ROLES_FOLDER, ROLES_HEADER, fill_site_seeds

DEFAULT_LINES = 60_000
DEMO_ROLES_FOLDER = ".quad/demo_roles"
READERS = ("demo_physics_admin", "demo_history_admin", "demo_science_dean", "demo_former_staff")
STATEMENT = """
    select
        coalesce(gl_account_name, 'Total'),
        round(sum(budget)), round(sum(spent)), round(sum(committed)), round(sum(available))
    from department_statement
    where department_code = %s and fiscal_year = %s
    group by rollup ((gl_account_code, gl_account_name))
    order by gl_account_code
"""
WHAT_A_READER_SEES = """
    select count(distinct department_code), sum(line_count), round(sum(actual_amount) filter (
        where account_category = 'Expense' and fiscal_year = %s
    ))
    from financial_balance as balances
    inner join cost_collector
        on balances.current_cost_collector_key = cost_collector.cost_collector_key
    inner join gl_account using (gl_account_key)
    inner join time_month using (time_month_key)
"""
NEXT_STEPS = """\
Try next{activate}:
  quad sql "select count(*) from financial_detail" --as demo_physics_admin
  quad demo advance && quad run    play a day in the ERP; load and publish only the changes
  quad edition list                every edition that readers can go back to
  dbt build                        after editing any SQL in models/
  quad db stop                     when you have finished"""


def set_up(project: Project, lines: int | None, seed: int | None) -> None:
    """Builds the university's ERP and roles feed, and makes them the project's sources."""
    url = _source_url(project)
    _refuse_real_project(project)
    _create_database(project)
    if not demo.is_built(url):
        demo.build(
            url,
            lines=DEFAULT_LINES if lines is None else lines,
            seed=1 if seed is None else seed,
            progress=lambda line: print(line, flush=True),
        )
    elif lines is not None or seed is not None:
        raise QuadError(
            "This project has its demo university already. "
            "For another size or seed, start a new one with `quad init`."
        )
    if not (project.folder / DEMO_ROLES_FOLDER).exists():
        (project.private_folder / Path(DEMO_ROLES_FOLDER).name).mkdir()
        demo.write_authorizations(url, project.folder / DEMO_ROLES_FOLDER)
    offices.open_offices(url, project.subjects, project.folder / offices.FEEDS_FOLDER, print)
    _point_sources_at_demo(project)
    fill_site_seeds(project.folder)


def run(project: Project, lines: int | None, seed: int | None) -> bool:
    set_up(project, lines, seed)
    if not nightly.load(project):
        return False
    print("Building, testing and publishing with dbt", flush=True)
    if not (nightly.build(project, "--quiet") and nightly.archive_history(project)):
        return False
    _show(project)
    return True


def advance(project: Project, changes: int | None, reorganise: bool, days: int = 1) -> None:
    url = _built_source_url(project)
    for left in reversed(range(days)):
        day = demo.advance(
            url,
            changes=changes,
            reorganise=reorganise and not left,
            feeds=project.folder / offices.FEEDS_FOLDER,
        )
    print(day.summary())


def spoil(project: Project, stop: bool) -> None:
    demo.spoil(_built_source_url(project), stop=stop)
    print("The demo's ERP now has bad records. Try `quad run`, then `quad errors`.")


def _built_source_url(project: Project) -> str:
    if not _has_database(project):
        raise QuadError("This project has no demo university. Run `quad demo` first.")
    return _source_url(project)


def _database_name(project: Project) -> str:
    return f"{project.target['dbname']}_demo_banner"


def _source_url(project: Project) -> str:
    return profile.url_of(project.target | {"dbname": _database_name(project)})


def _has_database(project: Project) -> bool:
    return bool(project.rows("select from pg_database where datname = %s", _database_name(project)))


def _create_database(project: Project) -> None:
    if not _has_database(project):
        with closing(psycopg2.connect(project.url)) as connection:
            connection.autocommit = True
            name = sql.Identifier(_database_name(project))
            connection.cursor().execute(sql.SQL("create database {}").format(name))


def _refuse_real_project(project: Project) -> None:
    """Synthetic rows must never reach real history, nor a real source's address be lost."""
    if not {"banner", "roles"} <= set(project.systems):
        reason = "does not have the systems banner and roles enabled"
    elif _has_database(project):
        return
    elif project.has_relation("control.loads") and project.rows(
        "select from control.writes where starts_with(relation, 'raw') and rows_added > 0"
    ):
        reason = "already holds data"
    elif _has_real_sources(project):
        reason = "already names a source of its own"
    else:
        return
    raise QuadError(
        f"This project {reason}. Give the demo a project to itself: "
        "`quad init DIR --system banner --system roles`, then `quad demo` in DIR."
    )


def _has_real_sources(project: Project) -> bool:
    feed = project.folder / ROLES_FOLDER / "authorizations.csv"
    places = [os.environ.get(f"SOURCES__{name}__URL") for name in ("BANNER", "ROLES")]
    for file in (".dlt/secrets.toml", ".dlt/config.toml"):
        sources = _read_toml(project.folder / file).get("sources", {})
        places += [sources.get(name, {}).get("url") for name in ("banner", "roles")]
    is_feed_in_use = feed.exists() and feed.read_bytes() != ROLES_HEADER.encode()
    demo_places = {None, ROLES_FOLDER, DEMO_ROLES_FOLDER, _source_url(project)}
    return is_feed_in_use or not demo_places.issuperset(places)


def _read_toml(path: Path) -> tomlkit.TOMLDocument:
    return tomlkit.parse(path.read_bytes() if path.exists() else "")


def _point_sources_at_demo(project: Project) -> None:
    path = project.folder / ".dlt/secrets.toml"
    secrets = _read_toml(path)
    sources = secrets.setdefault("sources", tomlkit.table(is_super_table=True))
    places = {
        "banner": _source_url(project),
        "roles": DEMO_ROLES_FOLDER,
        "telephone": f"{offices.FEEDS_FOLDER}/telephone",
    }
    for name, place in places.items():
        if name not in project.systems:
            continue
        source = sources.setdefault(name, {})
        if source.get("url") in (None, ROLES_FOLDER):
            source["url"] = place
    path.parent.mkdir(exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(tomlkit.dumps(secrets))


def _show(project: Project) -> None:
    year = project.rows("select max(time_month_key) / 100 from warehouse.financial_balance")[0][0]
    print(f"\nPhysics: statement for fiscal {year} (all data is synthetic)\n")
    with query.session(project, reader=READERS[0]) as cursor:
        cursor.execute(STATEMENT, [demo.PHYSICS_DEPARTMENT, year])
        print_table(["Account", "Budget", "Spent", "Committed", "Available"], cursor)

    print("\nOne query, asked by four readers\n")
    answers = []
    for reader in READERS:
        with query.session(project, reader=reader) as cursor:
            cursor.execute(WHAT_A_READER_SEES, [year])
            answers.append([reader, *(figure or 0 for figure in cursor.fetchall()[0])])
    print_table(["Reader", "Departments", "Ledger lines", f"Spent in {year}"], answers)

    activate = Path(sys.prefix, "bin/activate")
    needs_activating = activate.exists() and "VIRTUAL_ENV" not in os.environ
    hint = f", after `source {os.path.relpath(activate)}`" if needs_activating else ""
    print("\n" + NEXT_STEPS.format(activate=hint))
