"""The `quad` command. Each command imports what it needs, so that `--help` is instant."""

from pathlib import Path
from typing import Annotated

import typer

from quad import failures
from quad.commands import (
    db,
    demo,
    develop,
    docs,
    edition,
    extract,
    federation,
    files,
    finish,
    notify,
    report,
    upkeep,
    users,
)
from quad.errors import QuadError
from quad.privacy import write_privately
from quad.project import Project

app = typer.Typer(
    help="An administrative data warehouse for universities. Run it in a project's folder.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold a password.
    pretty_exceptions_enable=False,
)
source = typer.Typer(help="Work with a source system.", no_args_is_help=True)
history = typer.Typer(help="The history of dimensions.", no_args_is_help=True)
app.add_typer(db.app, name="db")
app.add_typer(history, name="history")
app.add_typer(demo.app, name="demo")
app.add_typer(develop.app)
app.add_typer(edition.app, name="edition")
app.add_typer(federation.app, name="federation")
app.add_typer(extract.app)
app.add_typer(files.app)
app.add_typer(source, name="source")
app.add_typer(upkeep.app)
app.add_typer(users.app, name="users")
app.command()(notify.notify)
app.command()(report.report)
app.command()(federation.drill_across)
app.command()(docs.docs)

Confirmed = Annotated[
    list[str] | None,
    typer.Option(
        "--confirm",
        metavar="SYSTEM[.TABLE]",
        help="Accept that it has shrunk, or that the source retyped a column. Repeatable.",
    ),
]
Exact = Annotated[
    bool, typer.Option("--exact", help="Compare every table whole, whatever its `changes` say.")
]
AsReader = Annotated[str | None, typer.Option("--as", metavar="USER", help="Act as this reader.")]


def main() -> None:
    with failures.reported():
        app()


@app.callback()
def _before_any(context: typer.Context, version: upkeep.Version = False) -> None:
    # A project's SQL is for a team to read.
    if context.invoked_subcommand not in ("init", "upgrade"):
        write_privately()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    systems: Annotated[
        list[str] | None,
        typer.Option("--system", metavar="NAME", help="A system to enable. Repeatable."),
    ] = None,
    subjects: Annotated[
        list[str] | None,
        typer.Option("--subject", metavar="NAME", help="Only this, and finance. Repeatable."),
    ] = None,
    authority: Annotated[bool, typer.Option("--authority", help="Release its dimensions.")] = False,
    member: Annotated[bool, typer.Option("--member", help="Take another's dimensions.")] = False,
) -> None:
    """Write a warehouse project of your own."""
    from quad import scaffold

    if member == bool(systems) or (member and (subjects or authority)):
        raise QuadError("Give each system with --system NAME, or else --member alone.")
    if member:
        scaffold.write_member(folder)
    else:
        scaffold.write_project(folder, systems or [], subjects or [], is_authority=authority)
    print(f"Wrote {folder}. Say where each source is in its .dlt/secrets.toml, then `quad run`.")


@app.command()
def run(context: typer.Context, confirmed: Confirmed = None, exact: Exact = False) -> None:
    """Load every system, then build, test and publish. Exits 0 only if all of it worked."""
    finish(_whole_run(context, confirmed or [], exact=exact, verify=False))


@app.command()
def verify(context: typer.Context) -> None:
    """As `run`, checking all history and the archive too. Exits 0 only if it finds no fault."""
    finish(_whole_run(context, [], exact=True, verify=True))


def _whole_run(context: typer.Context, confirmed: list[str], *, exact: bool, verify: bool) -> bool:
    from quad import nightly, status
    from quad.notifications import announcing
    from quad.run.claim import recorded

    with recorded("quad verify" if verify else "quad run") as run:

        def work(project: Project) -> bool:
            upkeep.tell_if_behind(context)
            run.claim(project)
            return nightly.load_and_build(run, confirmed, exact=exact, verify=verify)

        if not announcing(work) and not run.failures:
            run.failures.append("Its notice was not sent.")
    print()
    status.show(run.project)
    return not run.failures


@app.command()
def explain(model: Annotated[str, typer.Argument(help="Such as fct_financial_detail.")]) -> None:
    """Say, for each input of a star, whether a change is handled incrementally, or why not."""
    from quad import explanation

    explanation.show(Project.built("control.plans"), model)


@app.command()
def errors(
    folder: Annotated[Path, typer.Option("--to", metavar="DIR")] = Path("errors"),
) -> None:
    """Write each source's owner a CSV file of what to correct."""
    from quad import error_lists

    error_lists.write(Project(), folder)


@history.command("import")
def import_history(
    snapshot: Annotated[str, typer.Argument(help="Such as department_history.")],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
) -> None:
    """Take a dimension's history from an earlier warehouse. The next build publishes it."""
    from quad import history_import

    rows = history_import.run(Project.built(), snapshot, file)
    print(f"Imported {rows:,} rows into {snapshot}. Run `quad run` to publish them.")


@app.command()
def load(
    systems: Annotated[
        list[str] | None, typer.Argument(metavar="[SYSTEM]...", help="By default, all.")
    ] = None,
    confirmed: Confirmed = None,
    exact: Exact = False,
) -> None:
    """Bring raw up to date with the sources. Only a change of grants reaches readers at once."""
    from quad import nightly
    from quad.run.claim import recorded

    with recorded("quad load") as run:
        run.claim(Project())
        loaded = nightly.load_systems(run, systems, confirmed or [], exact)
    finish(loaded)


@app.command()
def replay(
    warehouse: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Which, if the archive has several.")
    ] = None,
) -> None:
    """Rebuild a lost warehouse in an empty database, from the archive alone."""
    from quad import recovery

    finish(recovery.replay_and_build(Project(), warehouse))


@app.command()
def erase(
    system: Annotated[str, typer.Argument(metavar="SYSTEM")],
    code: Annotated[str, typer.Argument(metavar="PERSON_CODE")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a person's details everywhere, for good. Keys and totals stay."""
    from quad import erasure

    project = Project.built()
    if not yes:
        typer.echo("This also drops analysts' tables, and deletes extracts that may name them.")
        typer.confirm(f"Erase {system} {code}? It cannot be undone", abort=True)
    finish(erasure.erase(project, system, code))


@app.command("profile")
def profile_table(
    name: Annotated[str, typer.Argument(metavar="SYSTEM.TABLE")],
    schema: Annotated[
        str | None, typer.Option(help="Where the source has it, if not with the system's others.")
    ] = None,
) -> None:
    """Study a source's table. The findings go to stderr, and its YAML to stdout."""
    from quad import profile_report

    profile_report.show(Project(), name, schema)


@app.command()
def sql(
    text: Annotated[str, typer.Argument(metavar="QUERY")],
    reader: AsReader = None,
    which: Annotated[
        str | None, typer.Option("--edition", metavar="EDITION", help="Read an earlier edition.")
    ] = None,
) -> None:
    """Run SQL. Prints a table on a terminal, and CSV in a pipe."""
    from quad import query
    from quad.editions import PUBLISHED, Edition

    project = Project.built() if reader or which else Project()
    chosen = PUBLISHED if which is None else Edition.find(project, which)
    with query.session(project, reader, chosen) as cursor:
        query.run(cursor, chosen.redirect(text))


@app.command("status")
def show_status(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="For a monitoring tool.")] = False,
) -> None:
    """Show the last runs and open errors. Exits 0 only if all is published and recent."""
    from quad import status

    upkeep.tell_if_behind(context)
    finish((status.show_json if as_json else status.show)(Project()))


@source.command("check")
def check_source(system: Annotated[str, typer.Argument(metavar="SYSTEM")]) -> None:
    """Try on a system's source all that a load relies on. Only reads. Exits 0 if all passed."""
    from quad import source_check

    finish(source_check.run(Project(), system))
