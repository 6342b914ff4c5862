"""dlt's fastest ways to load a CSV file: DuckDB into Arrow, then Parquet through ADBC or COPY."""

import json
import os
import sys

import dlt
from dlt.sources.filesystem import filesystem, read_csv_duckdb

folder, warehouse_url, file_format, types = sys.argv[1:]
# Several files, so that it loads on every core.
os.environ["DATA_WRITER__FILE_MAX_ITEMS"] = "250000"
rows = filesystem(folder, file_glob="*.csv") | read_csv_duckdb(
    chunk_size=100_000, use_pyarrow=True, header=True, dtype=json.loads(types)
)
dlt.pipeline(
    "files",
    pipelines_dir="pipelines",
    destination=dlt.destinations.postgres(warehouse_url),
    dataset_name="copied",
).run(
    rows.with_name("ledger"),
    write_disposition="replace",
    loader_file_format="parquet" if file_format == "parquet" else "csv",
)
