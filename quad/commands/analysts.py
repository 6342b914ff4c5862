"""`quad users analyst`: who may develop against production's data."""

from typing import Annotated

import typer

from quad.project import Project

app = typer.Typer(help="Analysts, who see all data and can change none.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME")]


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
    [(login,)] = Project.built("control.analysts").rows("select control.remove_analyst(%s)", name)
    print(f"{login} is shut out, and its schemas are dropped.")


@app.command("list")
def list_analysts() -> None:
    """List the analysts."""
    from quad import query

    with Project.built("control.analysts").transaction() as cursor:
        query.show(cursor, "select substr(login, 5) as name, * from control.analysts order by 1")
