"""`quad extract` and `quad feeds`: rows as files, once or every night."""

from pathlib import Path
from typing import Annotated

import typer

from quad.commands import finish
from quad.commands.report import AsReader, Edition, Filters
from quad.extracts.file_format import Format
from quad.project import Project

app = typer.Typer()


@app.command()
def extract(
    source: Annotated[str, typer.Argument(metavar="VIEW|REPORT|QUERY")],
    folder: Annotated[
        Path,
        typer.Option(
            "--to", metavar="DIR", file_okay=False, help="Each extract is a numbered folder here."
        ),
    ],
    filters: Filters = None,
    file_format: Annotated[Format, typer.Option("--format")] = Format.CSV,
    reader: AsReader = None,
    which: Edition = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="last|EXTRACT|EDITION", help="Only what has changed since an earlier extract."
        ),
    ] = None,
    group_may_read: Annotated[
        bool, typer.Option("--group-may-read", help="Open the files to their Unix group.")
    ] = False,
) -> None:
    """Write a view, report or query as files, with a manifest of counts, totals and checksums."""
    from quad.extracts.extract import write_extract
    from quad.extracts.manifest import Request

    request = Request(source=source, filters=filters or [], reader=reader, format=file_format)
    said = write_extract(
        Project.built(), request, folder, edition=which, since=since, group_may_read=group_may_read
    )
    print(said)


@app.command()
def feeds(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[FEED]...", help="By default, all.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="All rows, not only the changes.")] = False,
) -> None:
    """Write the recurring extracts, as `quad run` does. Exits 0 only if all were written."""
    from quad.extracts.feeds import declared, write_feeds

    project = Project.built()
    if not (names or declared(project)):
        print("No feed is declared. A feed is a dbt exposure with config.meta.feed.")
    finish(write_feeds(project, names or [], full=full))
