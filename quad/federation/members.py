"""The authority's links to its members, through postgres_fdw and verified TLS."""

import re
import ssl
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import psycopg2
from psycopg2 import errors, sql

from loaders.database import compose, listed
from loaders.tls import VERIFIED
from quad import profile
from quad.errors import QuadError
from quad.project import Project

ENABLE_LINKS = """
    create extension if not exists postgres_fdw;
    grant usage on foreign data wrapper postgres_fdw to {owner}
"""
MAY_LINK = """
    select from pg_foreign_data_wrapper
    where fdwname = 'postgres_fdw' and has_foreign_data_wrapper_privilege(oid, 'usage')
"""
OPTIONS_SET = """
    select option_name from pg_foreign_server, pg_options_to_table(srvoptions) where srvname = %s
"""


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    database: str
    # None trusts this machine's own certificates.
    root_certificate: Path | None


def authority_here() -> Project:
    project = Project()
    if not project.settings["vars"].get("released_dimensions"):
        raise QuadError(
            "This project is not a dimension authority. "
            "List its `released_dimensions` in dbt_project.yml, then `quad run`."
        )
    return Project.built("warehouse.dimension_release")


def names(project: Project) -> list[str]:
    return [name for (name,) in project.rows("select federation.members()")]


def add(project: Project, name: str, address: Address) -> None:
    """For a member that is known, changes its address and keeps people's logins."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or name == "authority":
        raise QuadError(
            "A member's name is up to 40 small letters, digits and _, and is not `authority`."
        )
    _enable_links(project)
    options = {
        "host": address.host,
        "port": str(address.port),
        "dbname": address.database,
        "sslmode": VERIFIED,
        "sslrootcert": _roots_for_server(project, name, address.root_certificate),
        # libpq would prefer it to TLS, and so check no certificate.
        "gssencmode": "disable",
        "connect_timeout": "10",
        "fetch_size": "10000",
        "updatable": "false",
        "truncatable": "false",
    }
    present = {option for (option,) in project.rows(OPTIONS_SET, name)}
    settings = listed(
        sql.SQL(f"{'set' if option in present else 'add'} {option} ") + sql.Literal(value)
        for option, value in options.items()
    )
    # Only the first release's SQL leaves readers this USAGE. Today's link_members() revokes it.
    [(reader,)] = project.rows("select reader from control.roles")
    link = compose(
        """
        create server if not exists {name} foreign data wrapper postgres_fdw;
        alter server {name} options ({settings});
        comment on server {name} is 'A member of the federation';
        grant usage on foreign server {name} to {reader};
        select control.link_members()
        """,
        name=sql.Identifier(name),
        settings=settings,
        reader=sql.Identifier(reader),
    )
    with project.transaction() as cursor:
        cursor.execute(link)


def remove(project: Project, name: str) -> None:
    _require_member(project, name)
    with project.transaction() as cursor:
        cursor.execute(compose("drop server {name} cascade", name=sql.Identifier(name)))
        cursor.execute("delete from control.requested_codes where member = %s", [name])


def keep_login(project: Project, name: str, person: str | None, user: str, password: str) -> None:
    """Keeps it only if it works. With no person, it is the authority's own."""
    _require_member(project, name)
    if person and not project.rows("select from control.readers where username = %s", person):
        raise QuadError(f"{person!r} is not a reader. See `quad users list`.")
    mapping = compose(
        """
        drop user mapping if exists for {person} server {name};
        create user mapping for {person} server {name} options (user {user}, password {password});
        set local role {person}
        """,
        person=sql.Identifier(person or project.target["user"]),
        name=sql.Identifier(name),
        user=user,
        password=password,
    )
    with project.transaction() as cursor:
        cursor.execute(mapping)
        cursor.execute("select from federation.versions(%s)", [[name]])


def collect_requests(project: Project) -> None:
    """A member that is down keeps its last list, and does not fail the authority's night."""
    if not project.has_relation("control.requested_codes"):
        return
    for name in names(project):
        try:
            project.rows("select control.collect_requests(%s)", name)
        except errors.UndefinedObject:
            print(
                f"{name} was not asked for codes: `quad federation login {name}`", file=sys.stderr
            )
        except psycopg2.Error as error:
            print(f"{name} was not asked for codes: {error.diag.message_primary}", file=sys.stderr)


def _require_member(project: Project, name: str) -> None:
    if name not in names(project):
        raise QuadError(f"There is no member {name!r}. Add it with `quad federation add`.")


def _enable_links(project: Project) -> None:
    if project.rows(MAY_LINK):
        return
    enable = compose(ENABLE_LINKS, owner=sql.Identifier(project.target["user"]))
    if not project.uses_private_server:
        with project.transaction() as cursor:
            raise QuadError(f"First have a superuser run:{enable.as_string(cursor)}")
    superuser = profile.url_of(project.target | {"user": "postgres"})
    with closing(psycopg2.connect(superuser)) as connection, connection:
        connection.cursor().execute(enable)


def _roots_for_server(project: Project, name: str, certificate: Path | None) -> str:
    """The server opens the file, and the private one can read only its own folder."""
    if certificate is None:
        return ssl.get_default_verify_paths().cafile or "system"
    if not project.uses_private_server:
        return str(certificate)
    project.server.write_file(f"member_{name}.crt", certificate.read_text())
    return f"member_{name}.crt"
