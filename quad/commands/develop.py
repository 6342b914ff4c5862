"""`quad dev`, `quad diff` and `quad demo-copy`: trying a change before it reaches production."""

import os
from pathlib import Path
from typing import Annotated

import typer

from quad.project import Project

app = typer.Typer()
Against = Annotated[
    str, typer.Option(metavar="REF", help="The git branch, tag or commit that production runs.")
]
Target = Annotated[str, typer.Option(metavar="NAME", help="Your target in profiles.yml.")]


def _project(target: str) -> Project:
    os.environ["DBT_ENGINE_TARGET"] = target
    return Project()


@app.command()
def dev(against: Against = "main", target: Target = "dev") -> None:
    """Build and test what you have changed, in your own schema, on production's data."""
    from quad.development import Change

    Change(_project(target), against).build_and_test()


@app.command()
def diff(against: Against = "main", target: Target = "dev") -> None:
    """Show what your change would do to the published figures."""
    from quad import figures_diff
    from quad.development import Change

    figures_diff.show(Change(_project(target), against))


@app.command("demo-copy")
def copy_for_demo(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a project with this one's SQL and the demo's settings, to run `quad demo` in."""
    from quad import demo_copy

    demo_copy.write(Project(), folder)
    print(f"Wrote {folder}. Run `quad demo` in it.")
