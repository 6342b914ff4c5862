"""`quad doctor`, `quad upgrade` and `quad --version`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from quad.commands import finish
from quad.project import Project

app = typer.Typer()


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from quad import release

        print(release.describe())
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show it and exit."),
]


def tell_if_behind(context: typer.Context) -> None:
    """When the command ends, so that it is not lost above dbt's output."""
    from quad import release

    if notice := release.notice(Path.cwd()) or release.missing_variables(Path.cwd()):
        context.call_on_close(lambda: print(notice, file=sys.stderr))


@app.command("doctor")
def run_doctor() -> None:
    """Check settings, warehouse, disk, archive and sources. Only reads. Exits 0 if none failed."""
    from quad import doctor

    finish(doctor.run(Project()))


@app.command("upgrade")
def run_upgrade(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
) -> None:
    """Give this project the installed release's SQL, keeping your edits and settings."""
    from quad import upgrade

    finish(upgrade.run(Path.cwd(), dry_run=dry_run))
