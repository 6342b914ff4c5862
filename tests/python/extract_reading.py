"""Reads extracts as a downstream system would, following docs/extracts.md."""

import hashlib
import json
from collections import Counter
from decimal import Decimal

import pyarrow as pa
from pyarrow import csv, parquet


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def csv_rows(path, names):
    table = csv.read_csv(
        path,
        parse_options=csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        convert_options=csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    return [tuple(v and v.removeprefix("'") for v in row.values()) for row in table.to_pylist()]


def parquet_rows(path, names=None):
    return [tuple(row.values()) for row in parquet.read_table(path).to_pylist()]


class Copy:
    """A downstream copy, fed only by extracts."""

    def __init__(self):
        self.rows, self.digest = Counter(), None

    def apply(self, folder):
        manifest = manifest_of(folder)
        result = manifest["result"]
        names = [column["name"] for column in result["columns"]]
        files = {}
        for file in manifest["files"]:
            path = folder / file["name"]
            assert hashlib.sha256(path.read_bytes()).hexdigest() == file["sha256"]
            read = csv_rows if path.suffix == ".csv" else parquet_rows
            files[path.stem] = Counter(read(path, names))
            assert files[path.stem].total() == file["rows"]

        if manifest["kind"] == "full":
            self.rows = files["rows"]
        else:
            assert manifest["applies_to"] == self.digest
            assert files["deleted"] <= self.rows
            assert not files["deleted"] & files["added"]
            self.rows = self.rows - files["deleted"] + files["added"]
        self.digest, self.files = result["digest"], files

        assert self.rows.total() == result["rows"]
        for name, total in result["totals"].items():
            place = names.index(name)
            assert sum(Decimal(row[place] or 0) for row in self.rows.elements()) == Decimal(total)
        return manifest
