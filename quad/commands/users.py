"""`quad users`: readers' logins, and who may see what."""

import sys
from typing import Annotated

import typer
from psycopg2 import sql
from psycopg2.extensions import encrypt_password

from quad import lapses
from quad.commands import analysts, finish
from quad.errors import QuadError
from quad.passwords import ask_for_password
from quad.project import Project

app = typer.Typer(help="Readers' logins, and who may see what.", no_args_is_help=True)
app.add_typer(analysts.app, name="analyst")
Name = Annotated[str, typer.Argument(metavar="USER")]

READERS = """
    select
        username,
        case
            when login is null then 'no login'
            when not wanted.is_enabled then case
                when not %s then 'disabled, not checked'
                when username = any(%s) then 'disabled, with a fault'
                when rolcanlogin and exists (
                    select from control.powerful_roles as powerful
                    where pg_has_role(login, powerful.oid, 'member')
                ) then 'disabled, but has powers that pass the policies'
                else 'disabled'
            end
            when not rolcanlogin then 'enabled, but cannot log in'
            when not pg_has_role(login, (select reader from control.roles), 'usage')
                then 'enabled, but lacks the reader role'
            when is_ours then 'enabled'
            else 'attached'
        end as login,
        case when readers.is_wanted is null then 'feeds' else 'quad users' end as decided_by,
        (
            select count(*) from control.grants
            where grants.username = wanted.username and control.is_in_force(grants)
        ) as grants_in_force,
        wanted.time_limit
    from control.wanted_readers as wanted
    left join control.readers using (username)
    left join pg_roles on pg_roles.oid = login
    order by username
"""
GRANT_COLUMNS = """
    subject, source_system, scope, code, within_scope, within_code, starts_on, ends_on, reason
"""
ACCESS = f"""
    select {GRANT_COLUMNS}, is_in_force, cost_collectors as cost_collector_count
    from (select (given).*, is_in_force, cost_collectors from control.access_of(%s)) as access
    order by 1, 2, 3, 4, 5, 6, 7
"""
VERSIONS = """
    select cost_collector_key from warehouse.cost_collector where cost_collector_code = %s
"""
WHO_SEES = f"""
    select username, {GRANT_COLUMNS}
    from control.grants inner join control.readers using (username)
    where is_enabled and control.is_in_force(grants) and exists (
        select from control.collectors_under(grants) as key where key = any(%s)
    )
    order by 1, 2, 3, 4, 5
"""
LOG = f"""
    select logged_at, event, username, {GRANT_COLUMNS} from control.access_log
    where coalesce(username = %s, true) order by logged_at, username, event desc
"""
DECIDE = """
    insert into control.readers (username, is_enabled, is_wanted) values (%s, false, %s)
    on conflict (username) do update set is_wanted = excluded.is_wanted;
    select control.disable_readers()
"""


def _project() -> Project:
    return Project.built("control.access_log")


def _show(project: Project, text: str, *parameters: object) -> None:
    from quad import query

    with project.transaction() as cursor:
        query.show(cursor, cursor.mogrify(text, parameters).decode())


def _require_known(project: Project, name: str) -> None:
    if not project.rows("select from control.wanted_readers where username = %s", name):
        raise QuadError(f"{name!r} is not a reader. See `quad users list`.")


def _decide(project: Project, name: str, is_wanted: bool | None, done: str) -> None:
    from quad.run.logins import match_logins

    has_worked = match_logins(project, DECIDE, name, is_wanted)
    if has_worked:
        print(done)
    finish(has_worked)


@app.command("list")
def list_readers() -> None:
    """List every name that is or was in a feed, and the state of its login."""
    from quad.run.logins import login_faults

    project = _project()
    is_checked = project.has_relation("control.login_faults")
    _show(project, READERS, is_checked, list(login_faults(project)))


@app.command()
def rights() -> None:
    """Print the SQL by which a superuser gives Quad the rights that it lacks on its own roles."""
    from quad.role_rights import missing_rights

    with _project().transaction() as cursor:
        for right in missing_rights(cursor):
            print(right.statement)


@app.command()
def sync() -> None:
    """Load the feeds of grants, then create and disable logins to match. Every run does this."""
    from quad import nightly

    project = _project()
    finish(nightly.load(project, project.access_systems))


@app.command()
def add(name: Name) -> None:
    """Make a reader that no feed names, such as another warehouse. It has no grant."""
    _keep_as_reader(_project(), name)


@app.command()
def attach(name: Name) -> None:
    """Make a login that exists a reader, and keep it one even if no feed names it."""
    project = _project()
    if not project.rows("select from pg_roles where rolname = %s", name):
        raise QuadError(f"The server has no login {name!r}.")
    _keep_as_reader(project, name)


def _keep_as_reader(project: Project, name: str) -> None:
    if not project.rows("select where control.can_be_reader(%s)", name):
        raise QuadError(f"{name!r} is reserved, or has powers that a reader must not have.")
    _decide(project, name, True, f"{name} is a reader.")


@app.command()
def disable(name: Name) -> None:
    """Shut a reader out now, whatever the feeds say. Their schema is kept."""
    project = _project()
    _require_known(project, name)
    _decide(project, name, False, f"{name} is disabled, until `quad users reset`.")


@app.command()
def reset(name: Name) -> None:
    """Undo `attach` or `disable`: the feeds decide again."""
    project = _project()
    _require_known(project, name)
    _decide(project, name, None, f"The feeds decide whether {name} is a reader.")


@app.command()
def password(name: Name) -> None:
    """Set a reader's or an analyst's password, from a prompt or from standard input."""
    project = _project()
    if not analysts.is_analyst(project, name):
        _require_known(project, name)
    secret = ask_for_password()
    with project.transaction() as cursor:
        # Hashed here, so that the server cannot log it.
        hashed = encrypt_password(secret, name, cursor, "scram-sha-256")
        alter = sql.SQL("alter role {} password {}")
        cursor.execute(alter.format(sql.Identifier(name), sql.Literal(hashed)))
        cursor.execute("select control.log_login(%s, 'password set')", [name])
    print(f"{name} has a new password.")


@app.command()
def access(name: Name) -> None:
    """Show what someone may see, and why."""
    project = _project()
    _require_known(project, name)
    _show(project, ACCESS, name)
    with project.transaction() as cursor:
        for lapse in lapses.read(cursor, name):
            print(lapse.text, file=sys.stderr)


@app.command()
def who(code: Annotated[str, typer.Argument(metavar="COST_COLLECTOR")]) -> None:
    """Show who can see a cost collector today, and by which grant."""
    project = _project()
    keys = [key for (key,) in project.rows(VERSIONS, code)]
    if not keys:
        raise QuadError(f"There is no cost collector {code!r}.")
    _show(project, WHO_SEES, keys)


@app.command()
def log(name: Annotated[str | None, typer.Argument(metavar="[USER]")] = None) -> None:
    """Show every grant, revocation and change to a login, oldest first."""
    _show(_project(), LOG, name)
