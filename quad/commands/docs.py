"""`quad docs`: writes the docs site."""

from pathlib import Path
from typing import Annotated

import typer

from quad.project import Project


def docs(
    folder: Annotated[Path, typer.Option("--to", metavar="DIR")] = Path("site"),
    only_health: Annotated[
        bool, typer.Option("--health", help="Only the health page, which needs no dbt.")
    ] = False,
) -> None:
    """Write a static site: the stars, column lineage, dbt's docs and the warehouse's health."""
    from quad.docs_site import pages

    if only_health:
        pages.write_health(Project(), folder)
    else:
        pages.write_all(Project.built(), folder)
