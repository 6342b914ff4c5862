"""`quad preview` and `quad upload`: a file on its own, outside the nightly load."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from quad.project import Project

app = typer.Typer()
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")]


class DateOrder(StrEnum):
    day_first = "day_first"
    month_first = "month_first"


@app.command()
def preview(name: Annotated[str, typer.Argument(metavar="SYSTEM.TABLE")], file: File) -> None:
    """Print as CSV the rows that a file would load. Needs no database."""
    from quad import file_preview

    file_preview.show(name, file)


@app.command()
def upload(
    file: File,
    reader: Annotated[
        str | None,
        typer.Option("--as", metavar="USER", help="Whose it is, if you connect as the warehouse."),
    ] = None,
    table: Annotated[str | None, typer.Option(help="By default, the file's name.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the table if there is one.")
    ] = False,
    sheet: Annotated[str | None, typer.Option(help="If the workbook has several.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="If the file cannot show.")] = None,
    decimal_mark: Annotated[str | None, typer.Option(help="If the file cannot show.")] = None,
    encoding: Annotated[str | None, typer.Option(help="If not UTF-8, UTF-16 or cp1252.")] = None,
) -> None:
    """Put a spreadsheet in a reader's own schema, to join with the warehouse."""
    from quad import file_upload

    form = file_upload.file_format(
        sheet=sheet, date_order=date_order, decimal_mark=decimal_mark, encoding=encoding
    )
    print(file_upload.run(Project(), file, form, reader=reader, name=table, replace=replace))
