"""Mirrors source systems into the warehouse's raw schemas, as the dbt sources YAML declares."""

import os

# Set before any module here can import dlt.
os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"
os.environ.setdefault("RUNTIME__LOG_LEVEL", "CRITICAL")
# A value that PostgreSQL refused once will be refused again.
os.environ.setdefault("LOAD__RAISE_ON_MAX_RETRIES", "1")
