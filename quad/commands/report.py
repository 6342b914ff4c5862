"""`quad report`: lists and runs the standard reports."""

from typing import Annotated

import typer

from quad.project import Project

Filters = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[COLUMN=VALUE]...", help="Or, in quotes, COLUMN>=VALUE or COLUMN<=VALUE."
    ),
]
AsReader = Annotated[str | None, typer.Option("--as", metavar="USER", help="Act as this reader.")]
Edition = Annotated[
    str | None, typer.Option("--edition", metavar="EDITION", help="Read an earlier edition.")
]


def report(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="With none, list them.")
    ] = None,
    filters: Filters = None,
    reader: AsReader = None,
    which: Edition = None,
) -> None:
    """List the reports, or run one. Prints a table on a terminal, and CSV in a pipe."""
    from quad import editions, query, reports
    from quad.display import print_table

    project = Project.built()
    if name is None:
        print_table(["Report", "Question"], reports.questions(project).items())
        return
    edition = editions.PUBLISHED if which is None else editions.Edition.find(project, which)
    with query.session(project, reader, edition) as cursor:
        report_file = reports.find(project, name)
        query.show(cursor, reports.statement(cursor, report_file, filters or [], edition))
