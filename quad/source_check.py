"""`quad source check`: tries a system's database or folder against its YAML. It only reads."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg2
import sqlalchemy as sa
from psycopg2.extensions import parse_dsn

from loaders import tls
from loaders.declarations import System, Table
from loaders.errors import LoadError, explain
from loaders.self_test import check_source
from loaders.sources.engines import postgres_dsn
from loaders.sources.folder import FolderSource
from loaders.sources.location import configured_url, open_source
from quad import findings
from quad.errors import QuadError
from quad.findings import Finding, Verdict
from quad.nightly import declared_systems
from quad.project import Project
from quad.remedies import SOURCE_SETTINGS, with_remedy


def run(project: Project, name: str) -> bool:
    """Prints a line for each check, and says whether all passed."""
    declared = declared_systems(project)
    if name not in declared:
        raise QuadError(
            f"No sources YAML under models/staging declares {name!r}. "
            f"Choose from {', '.join(sorted(declared))}."
        )
    return not findings.show(examine(declared[name]))


def examine(system: System) -> Iterator[Finding]:
    with TemporaryDirectory(prefix="quad-check-") as name:
        folder = Path(name)
        try:
            url = configured_url(system.name, system.located_with)
            without_tables = system.model_copy(update={"tables": ()})
            with open_source(without_tables, url, folder, warehouse_id="") as source:
                if isinstance(source, FolderSource):
                    yield Finding("connection", Verdict.OK, "a folder")
                    yield from (_read_files(source, table) for table in system.tables)
                    return
        except (LoadError, OSError, psycopg2.Error) as error:
            yield _fault("connection", explain(error))
            return
        for outcome in check_source(system, folder, url):
            if outcome.passed:
                yield Finding(outcome.name, Verdict.OK, outcome.detail)
            else:
                yield _fault(outcome.name, outcome.detail)
        yield _transport(url)


def _read_files(source: FolderSource, table: Table) -> Finding:
    """Reads them whole, as a load would, since a bad value may be on the last line."""
    try:
        if not (files := source.delivered(table, {})["files"]):
            return Finding(table.name, Verdict.OK, "absent, and optional")
        rows = sum(file.rows for file in source.all_rows(table, lambda done, total: None))
    except (LoadError, OSError) as error:
        return _fault(table.name, explain(error))
    return Finding(table.name, Verdict.OK, f"{rows:,} rows read; files: {len(files):,}")


def _transport(url: str) -> Finding:
    if dsn := postgres_dsn(url):
        settings = parse_dsn(dsn)
        host = settings.get("host") or os.environ.get("PGHOST", "")
        sslmode = settings.get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
    else:
        parts = sa.make_url(url)
        host = parts.host or ""
        is_implied = "sslrootcert" in parts.query or not tls.is_this_machine(host)
        sslmode = str(parts.query.get("sslmode", tls.VERIFIED if is_implied else "disable"))
    return findings.of_tls("TLS", host, sslmode, SOURCE_SETTINGS)


def _fault(name: str, message: str) -> Finding:
    return Finding(name, Verdict.FAILED, with_remedy(message, SOURCE_SETTINGS))
