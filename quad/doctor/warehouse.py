"""Checks the connection to the warehouse, its TLS, and the rights that a run needs."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any

import psycopg2
from psycopg2.extensions import cursor as Cursor
from psycopg2.extras import NamedTupleCursor

from loaders.sources.engines import CONNECT_TIMEOUT_SECONDS
from quad import findings, postgres_programs, profile
from quad.doctor import roles
from quad.errors import QuadError
from quad.findings import Finding, Verdict
from quad.project import Project
from quad.remedies import WAREHOUSE_SETTINGS

FACTS = """
    select
        quote_ident(current_user) as login,
        quote_ident(current_database()) as database,
        current_setting('server_version_num')::integer / 10000 as version,
        current_setting('server_encoding') as encoding,
        current_setting('transaction_read_only') = 'off' as is_writable,
        current_setting('autovacuum') = 'on' as has_autovacuum,
        has_database_privilege(current_database(), 'create')
        and has_database_privilege(current_database(), 'temp') as can_create,
        (
            select rolcreaterole or rolsuper from pg_roles where rolname = current_user
        ) as can_add_roles,
        (
            select min(pg_get_userbyid(nspowner)::text) from pg_namespace
            where nspname in ('control', 'store', 'warehouse')
                and not pg_has_role(nspowner, 'usage')
        ) as other_owner,
        (
            select string_agg(quote_ident(nspname), ', ') from pg_namespace
            where nspname !~ '^pg_' and has_schema_privilege('public', oid, 'create')
        ) as open_schemas
"""
ACCESS_FAULTS = "select place || ': ' || advice from control.access_faults order by 1 limit 20"


def examine(project: Project) -> Iterator[Finding]:
    # Asking for the target would write profiles.yml.
    if profile.find_folder(project.folder, project.profile_name) is None:
        yield _private_server(project)
        return
    target = project.target
    if target.get("type") != "postgres" or not {"schema", "port"} <= target.keys():
        raise QuadError(
            "dbt needs `type: postgres`, `port` and `schema` in profiles.yml. "
            "See profiles.example.yml."
        )
    if project.uses_private_server and not project.server.is_running():
        yield _private_server(project)
        return
    url = profile.url_of({"connect_timeout": str(CONNECT_TIMEOUT_SECONDS)} | target)
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        yield Finding("warehouse", Verdict.OK, f"connected to {target['dbname']}")
        sslmode = target.get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
        yield findings.of_tls("warehouse TLS", target["host"], sslmode, WAREHOUSE_SETTINGS)
        yield from _server_and_rights(connection.cursor(cursor_factory=NamedTupleCursor))


def _private_server(project: Project) -> Finding:
    programs = postgres_programs.find(project.server.version)
    if project.server.version is None:
        return Finding("warehouse", Verdict.OK, f"the first run makes it, with {programs}")
    remedy = "A run starts it. To check it now, run `quad db start`."
    return Finding("warehouse", Verdict.WARNING, f"the private server is stopped. {remedy}")


def _server_and_rights(cursor: Cursor) -> Iterator[Finding]:
    cursor.execute(FACTS)
    facts: Any = cursor.fetchone()
    oldest = postgres_programs.OLDEST_VERSION
    yield from _faults_or(
        Finding("warehouse server", Verdict.OK, f"PostgreSQL {facts.version}"),
        {
            f"it is PostgreSQL {facts.version}. Use {oldest} or later.": facts.version < oldest,
            f"the database is in {facts.encoding}. Make one with `encoding 'UTF8'`.": (
                facts.encoding != "UTF8"
            ),
            "it is read-only. Name the primary server in profiles.yml.": not facts.is_writable,
        },
    )
    if not facts.has_autovacuum:
        remedy = "Set `autovacuum = on`, or statistics will go stale."
        yield Finding("warehouse server", Verdict.WARNING, f"autovacuum is off. {remedy}")

    ask = "Have an administrator run"
    faults = {
        f"{facts.login} cannot make tables. "
        f"{ask} `alter database {facts.database} owner to {facts.login}`.": not facts.can_create,
        f"{facts.login} cannot make readers' roles. "
        f"{ask} `alter role {facts.login} createrole`.": not facts.can_add_roles,
        f"the warehouse belongs to {facts.other_owner}. "
        "Name that user in profiles.yml.": facts.other_owner,
        f"anyone can create in {facts.open_schemas}, so no build would publish. "
        f"{ask} `revoke create on schema {facts.open_schemas} from public`.": facts.open_schemas,
    }
    if not any(faults.values()):
        cursor.execute("select to_regclass('control.access_faults')")
        if cursor.fetchall()[0][0]:
            cursor.execute(ACCESS_FAULTS)
            faults = {fault: True for (fault,) in cursor}
    yield from _faults_or(Finding("warehouse rights", Verdict.OK, "as a run needs them"), faults)
    if not facts.other_owner:
        yield from roles.examine(cursor)


def _faults_or(sound: Finding, faults: Mapping[str, object]) -> list[Finding]:
    present = [fault for fault, is_present in faults.items() if is_present]
    return [Finding(sound.name, Verdict.FAILED, fault) for fault in present] or [sound]
