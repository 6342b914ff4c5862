"""Gives a project the demo university's ERPs and feeds as its sources, and plays their days."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import psycopg2
import tomlkit
from psycopg2 import sql

from quad import demo, profile
from quad.demo import offices, sap
from quad.demo.database import transaction
from quad.errors import QuadError
from quad.project import Project
from quad.scaffold import NO_LEDGER_CURRENCIES, ROLES_FOLDER, ROLES_HEADER, fill_site_seeds

DEFAULT_LINES = 60_000
DEMO_ROLES_FOLDER = ".quad/demo_roles"


def _say(line: str) -> None:
    print(line, flush=True)


def set_up(
    project: Project, lines: int | None, seed: int | None, say: Callable[[str], None] = _say
) -> None:
    """Builds the university's ERP and roles feed, and makes them the project's sources."""
    url = _source_url(project)
    _refuse_real_project(project)
    _create_database(project)
    if not demo.is_built(url):
        demo.build(
            url,
            lines=DEFAULT_LINES if lines is None else lines,
            seed=1 if seed is None else seed,
            progress=say,
        )
    elif lines is not None or seed is not None:
        raise QuadError(
            "This project has its demo university already. "
            "For another size or seed, start a new one with `quad init`."
        )
    if not (project.folder / DEMO_ROLES_FOLDER).exists():
        (project.private_folder / Path(DEMO_ROLES_FOLDER).name).mkdir()
        demo.write_authorizations(url, project.folder / DEMO_ROLES_FOLDER)
    offices.open_offices(url, project.subjects, project.folder / offices.FEEDS_FOLDER, say)
    if "sap" in project.systems:
        _set_up_medical_school(project, 1 if seed is None else seed)
    _point_sources_at_demo(project)
    fill_site_seeds(project.folder, with_common_tree="sap" in project.systems)


def advance(project: Project, changes: int | None, reorganise: bool, days: int = 1) -> None:
    url = built_source_url(project)
    for left in reversed(range(days)):
        day = demo.advance(
            url,
            changes=changes,
            reorganise=reorganise and not left,
            feeds=project.folder / offices.FEEDS_FOLDER,
        )
        if _has_database(project, "sap"):
            sap.advance(_source_url(project, "sap"), until=day.date)
    print(day.summary())


def spoil(project: Project, stop: bool) -> None:
    demo.spoil(built_source_url(project), stop=stop)
    print("The demo's ERP now has bad records. Try `quad run`, then `quad errors`.")


def _set_up_medical_school(project: Project, seed: int) -> None:
    _create_database(project, "sap")
    url = _source_url(project, "sap")
    if not demo.is_built(url):
        print("Adding the medical school's SAP", flush=True)
        with transaction(_source_url(project)) as database:
            campus = database.state()
        sap.build(url, campus_lines=campus.ledger_lines, seed=seed, today=campus.today)
    settings = project.folder / "dbt_project.yml"
    text = settings.read_text()
    if NO_LEDGER_CURRENCIES in text:
        declared = f"  ledger_currencies: {{sap: {sap.CURRENCY}}}"
        settings.write_text(text.replace(NO_LEDGER_CURRENCIES, declared))


def built_source_url(project: Project) -> str:
    if not _has_database(project):
        raise QuadError("This project has no demo university. Run `quad demo` first.")
    return _source_url(project)


def _database_name(project: Project, system: str) -> str:
    return f"{project.target['dbname']}_demo_{system}"


def _source_url(project: Project, system: str = "banner") -> str:
    return profile.url_of(project.target | {"dbname": _database_name(project, system)})


def _has_database(project: Project, system: str = "banner") -> bool:
    return bool(
        project.rows("select from pg_database where datname = %s", _database_name(project, system))
    )


def _create_database(project: Project, system: str = "banner") -> None:
    if not _has_database(project, system):
        with closing(psycopg2.connect(project.url)) as connection:
            connection.autocommit = True
            name = sql.Identifier(_database_name(project, system))
            connection.cursor().execute(sql.SQL("create database {}").format(name))


def _refuse_real_project(project: Project) -> None:
    """Synthetic rows must never reach real history, nor a real source's address be lost."""
    if not {"banner", "roles"} <= set(project.systems):
        reason = "does not have the systems banner and roles enabled"
    elif "sap" in project.systems and _has_real_sap(project):
        reason = "already names an SAP of its own"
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
    places = _places(project, "banner") | _places(project, "roles")
    is_feed_in_use = feed.exists() and feed.read_bytes() != ROLES_HEADER.encode()
    demo_places = {ROLES_FOLDER, DEMO_ROLES_FOLDER, _source_url(project)}
    return is_feed_in_use or not demo_places.issuperset(places)


def _has_real_sap(project: Project) -> bool:
    places = _places(project, "sap") - {_source_url(project, "sap")}
    return bool(places) and not _has_database(project, "sap")


def _places(project: Project, system: str) -> set[str]:
    """Everywhere that the project's settings say a system is."""
    places = [os.environ.get(f"SOURCES__{system.upper()}__URL")]
    for file in (".dlt/secrets.toml", ".dlt/config.toml"):
        sources = _read_toml(project.folder / file).get("sources", {})
        places.append(sources.get(system, {}).get("url"))
    return {str(place) for place in places if place is not None}


def _read_toml(path: Path) -> tomlkit.TOMLDocument:
    return tomlkit.parse(path.read_bytes() if path.exists() else "")


def _point_sources_at_demo(project: Project) -> None:
    path = project.folder / ".dlt/secrets.toml"
    secrets = _read_toml(path)
    sources = secrets.setdefault("sources", tomlkit.table(is_super_table=True))
    places = {
        "banner": _source_url(project),
        "sap": _source_url(project, "sap"),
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
