"""Times `quad load` on files, CSV beside dlt's filesystem source, and checks every copy.

python -m benchmarks.files --rows 1000000 --rows 5000000
"""

import shutil
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from psycopg2 import sql

from benchmarks import ledger, servers
from benchmarks.contenders import RAW_LEDGER, Stage
from benchmarks.loading import Results
from loaders.database import connect
from quad.display import print_table

PAYMENT_TYPES = {
    "payment_id": "bigint",
    "paid_on": "date",
    **dict.fromkeys(["department", "account", "supplier"], "text"),
    "quantity": "integer",
    **dict.fromkeys(["tax", "amount"], "numeric(11,2)"),
}


class Part(StrEnum):
    csv = "csv"
    xlsx = "xlsx"
    mainframe = "mainframe"


def write_ledger(stage: Stage, rows: int, name: str) -> tuple[object, ...]:
    """Writes the only file in the stage's folder, and gives its totals."""
    path = empty_feed(stage) / name
    servers.run(stage.warehouse_url, *ledger.create("postgresql", rows))
    names = [column for column, *_ in ledger.COLUMNS]
    with connect(stage.warehouse_url) as database, database.transaction():
        if path.suffix == ".csv":
            database.export_rows(sql.SQL("table ledger"), names, path)
        else:
            import openpyxl

            book = openpyxl.Workbook(write_only=True)
            sheet = book.create_sheet()
            sheet.append(names)
            for row in database.stream(sql.SQL("table ledger"), 10_000):
                sheet.append(row)
            book.save(path)
    totals = servers.one_row(stage.warehouse_url, ledger.TOTALS.format("ledger"))
    servers.run(stage.warehouse_url, "drop table ledger")
    return totals


def empty_feed(stage: Stage) -> Path:
    feed = Path(stage.source_url)
    shutil.rmtree(feed, ignore_errors=True)
    feed.mkdir()
    return feed


def from_csv(stage: Stage, rows: int, results: Results) -> None:
    totals, case = write_ledger(stage, rows, "ledger.csv"), f"CSV, {rows:,} rows"
    seconds = []
    for who, file_format in [("dlt, DuckDB and ADBC", "parquet"), ("dlt, DuckDB and COPY", "csv")]:
        measured = stage.dlt_files(file_format)
        stage.check("copied.ledger", totals)
        results.add(case, who, measured)
        seconds.append(measured.seconds)
    results.add(case, "Quad", stage.quad(), min(seconds))
    results.add(f"{case}, seen before", "Quad", stage.quad_load(), min(seconds))
    stage.check(RAW_LEDGER, totals)


def from_xlsx(stage: Stage, rows: int, results: Results) -> None:
    totals = write_ledger(stage, rows, "ledger.xlsx")
    stage.set_up_quad([ledger.declaration(files={"name": "ledger.xlsx"})])
    results.add(f"xlsx, {rows:,} rows", "Quad", stage.quad_load())
    stage.check(RAW_LEDGER, totals)


def from_mainframe(stage: Stage, records: int, results: Results) -> None:
    from benchmarks.mainframe_records import write_records

    feed = empty_feed(stage)
    total = write_records(feed / "payments.dat", feed / "payments.cpy", records)
    meta = {"key": ["payment_id"], "files": {"name": "*.dat", "copybook": "payments.cpy"}}
    columns = [{"name": name, "data_type": kind} for name, kind in PAYMENT_TYPES.items()]
    stage.set_up_quad([{"name": "payments", "config": {"meta": meta}, "columns": columns}])
    results.add(f"Mainframe, {records:,} records", "Quad", stage.quad_load())
    query = "select count(*), sum(amount) from raw_erp.payments"
    if (found := servers.one_row(stage.warehouse_url, query)) != (records, total):
        sys.exit(f"The payments have the totals {found}, and the file {(records, total)}.")


def main(
    sizes: Annotated[list[int] | None, typer.Option("--rows", help="Of CSV. Repeatable.")] = None,
    xlsx_rows: int = 200_000,
    records: int = 1_000_000,
    only: Annotated[list[Part] | None, typer.Option(help="Repeatable.")] = None,
) -> None:
    parts, results = only or list(Part), Results()
    with (
        tempfile.TemporaryDirectory(prefix="quad-benchmark-") as folder,
        servers.postgres() as warehouse_url,
    ):
        stage = Stage(Path(folder, "project"), str(Path(folder, "feed")), warehouse_url)
        if Part.csv in parts:
            for rows in sizes or [1_000_000, 5_000_000]:
                from_csv(stage, rows, results)
        if Part.xlsx in parts:
            from_xlsx(stage, xlsx_rows, results)
        if Part.mainframe in parts:
            from_mainframe(stage, records, results)
    print_table(["Case", "Contender", "Seconds", "Peak MB", "Times the fastest peer"], results.rows)


if __name__ == "__main__":
    typer.run(main)
