"""The baselines' load of Banner, with the settings that dlt_reload.py calls tuned.

Run it in a baseline's folder, whose `load.json` has the addresses and each table's columns and key.
With `--untuned` it is slower, and needs nothing from benchmarks/requirements.txt.
"""

import json
import os
import sys
from pathlib import Path

import dlt
from dlt.extract import DltResource
from dlt.sources.sql_database import sql_table

LEDGERS = ("fgbtrnd", "fgbtrnh", "fgbopal", "fgbgenl")

# `append` is the first load of those that later `merge`: into empty tables it is much quicker.
way, is_tuned = sys.argv[1], "--untuned" not in sys.argv
settings = json.loads(Path("load.json").read_text())
os.environ["DATA_WRITER__FILE_MAX_ITEMS"] = "250000"
os.environ["LOAD__DELETE_COMPLETED_JOBS"] = "true"
os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"


def resource(name: str, columns: list[str], key: list[str]) -> DltResource:
    by_date = way != "replace" and name in LEDGERS
    activity_date = f"{name}_activity_date"
    if name == "fgbopal":
        key = ["fgbopal_surrogate_id"]  # Its own key has nulls, which a merge never matches.
    streaming = {"conn": settings["source"], "return_type": "arrow_stream"}
    table = sql_table(
        settings["source"].replace("postgresql:", "postgresql+psycopg2:"),
        schema="fimsmgr",
        table=name,
        included_columns=[*columns, *key, activity_date] if by_date else columns,
        backend="connectorx" if is_tuned else "pyarrow",
        chunk_size=100_000,
        backend_kwargs=streaming if is_tuned else {},
        # With no key of its own it hashes no rows in Python. The merge absorbs any repeats.
        incremental=dlt.sources.incremental(activity_date, primary_key=()) if by_date else None,
        primary_key=key if by_date else (),
        write_disposition="append" if by_date else "replace",
    )
    if by_date and way == "merge":
        table.apply_hints(write_disposition={"disposition": "merge", "strategy": "upsert"})
    return table


dlt.pipeline(
    "banner",
    pipelines_dir="pipelines",
    destination=dlt.destinations.postgres(settings["warehouse"]),
    dataset_name="raw_banner",
).run(
    [resource(**table) for table in settings["tables"]],
    loader_file_format="parquet" if is_tuned else "csv",
)
