"""`quad users analyst`: who may develop against production's data."""

from typing import Annotated

import typer

from quad.errors import QuadError
from quad.project import Project

app = typer.Typer(help="Analysts, who see all data and can change none.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME")]
STILL_A_MEMBER = """
    select control.analyst_role() from pg_roles
    where rolname = %s and pg_has_role(oid, control.analyst_role(), 'member')
"""


def is_analyst(project: Project, login: str) -> bool:
    return project.has_relation("control.analysts") and bool(
        project.rows("select where control.is_analyst(%s)", login)
    )


@app.command()
def add(name: Name) -> None:
    """Make the login dev_NAME. It reads ALL raw data and history, with no grant and no mask."""
    [(login,)] = Project.built("control.analysts").rows("select control.add_analyst(%s)", name)
    print(f"{login} can read all data, salaries and confidential people included.")
    print(f"Set its password with `quad users password {login}`.")


@app.command()
def remove(name: Name) -> None:
    """Shut an analyst out now, and drop their schemas with all that is in them."""
    project = Project.built("control.analysts")
    [(login,)] = project.rows("select control.remove_analyst(%s)", name)
    for (role,) in project.rows(STILL_A_MEMBER, login):
        raise QuadError(
            f"{login}'s schemas are dropped, but it is still a member of {role}, by someone "
            "else's grant, and can read all data. Have the server's administrator revoke that."
        )
    print(f"{login} is shut out, and its schemas are dropped.")


@app.command("list")
def list_analysts() -> None:
    """List the analysts."""
    from quad import query

    with Project.built("control.analysts").transaction() as cursor:
        query.show(cursor, "select substr(login, 5) as name, * from control.analysts order by 1")
