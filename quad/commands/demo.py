"""`quad demo`: the synthetic university."""

from pathlib import Path
from typing import Annotated

import typer

from quad.commands import finish
from quad.project import Project

app = typer.Typer(invoke_without_command=True)


@app.callback()
def run_demo(
    context: typer.Context,
    lines: Annotated[int | None, typer.Option(help="Ledger lines. 60,000 by default.")] = None,
    seed: Annotated[int | None, typer.Option(help="Another seed, another university.")] = None,
) -> None:
    """Build a synthetic university, run the warehouse on it, and show the result."""
    if context.invoked_subcommand is None:
        from quad import demo_tour

        finish(demo_tour.run(Project(), lines, seed))


@app.command()
def advance(
    changes: Annotated[int | None, typer.Option(min=0, help="Ledger lines to change.")] = None,
    reorganise: Annotated[bool, typer.Option(help="Rename one department, move another.")] = True,
    days: Annotated[int, typer.Option(min=1, help="Play this many, the last with any move.")] = 1,
) -> None:
    """Play one more day in the demo's ERP. `quad run` then picks it up."""
    from quad import demo_setup

    demo_setup.advance(Project(), changes, reorganise, days)


@app.command()
def federation(
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the three projects in this new folder.")
    ] = None,
) -> None:
    """Run an authority and two members on three servers, through releases and a refusal."""
    import tempfile

    from quad.demo.federation import tour

    with tempfile.TemporaryDirectory(prefix="quad-") as scratch:
        tour.run((keep or Path(scratch)).absolute())


@app.command()
def spoil(
    stop: Annotated[bool, typer.Option(help="Add a line that stops the run.")] = False,
) -> None:
    """Put one of each kind of bad record in the demo's ERP, for the screens and audit to find."""
    from quad import demo_setup

    demo_setup.spoil(Project(), stop)
