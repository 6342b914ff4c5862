"""`quad preview`: prints the rows that a file would load."""

import logging
import sys
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from loaders import data_types
from loaders.declarations import Column, Table
from loaders.files import notes
from loaders.files.reading import read_files
from loaders.files.repeats import without_spare_zeros
from loaders.sources.row_files import read_texts
from loaders.sources_yaml import read_systems
from quad import project_settings
from quad.errors import QuadError
from quad.scaffold import TEMPLATE


def show(name: str, path: Path) -> None:
    """Prints nothing of a file that would be refused."""
    table = _declared(name)
    if table.files.copybook and (beside := path.parent / table.files.copybook.copybook).is_file():
        table = table.with_copybook_at(beside)
    notes.addHandler(logging.StreamHandler())
    notes.setLevel(logging.INFO)
    with tempfile.TemporaryDirectory(prefix="quad-preview-") as folder:
        files = list(read_files({path.name: path}, table, Path(folder)))
        output = sys.stdout.buffer
        output.write(",".join(column.name for column in table.file_columns).encode() + b"\n")
        for batch in (batch for file in files for batch in read_texts(file, table)):
            fields = [_field(batch[column.name], column) for column in table.file_columns]
            lines = pc.binary_join_element_wise(*fields, ",")
            output.write("\n".join([*lines.to_pylist(), ""]).encode())


def _declared(name: str) -> Table:
    """Outside a project, as Quad ships it."""
    folder = Path.cwd() if Path("dbt_project.yml").exists() else TEMPLATE
    variables = project_settings.read(folder)["vars"]
    tables = {
        f"{system.name}.{table.name}": table
        for system in read_systems(folder / "models/staging", variables).values()
        for table in system.tables
    }
    if name not in tables:
        system = name.partition(".")[0]
        near = [each for each in tables if each.startswith(f"{system}.")]
        choices = near or sorted({each.partition(".")[0] + ".*" for each in tables})
        raise QuadError(f"There is no table {name!r}. Choose from {', '.join(choices)}.")
    return tables[name]


def _field(texts: pa.Array, column: Column) -> pa.Array:
    """Each value in one form, however the file wrote it."""
    if column.data_type.startswith("numeric"):
        texts = without_spare_zeros(texts)
        _, scale = data_types.precision_and_scale(column.data_type) or (0, 0)
        if scale:
            texts = pc.replace_substring_regex(texts, r"^(-?\d+)$", r"\1.")
            texts = pc.binary_join_element_wise(texts, "0" * scale, "")
            texts = pc.replace_substring_regex(texts, rf"(\.\d{{{scale}}}|NaN)0*$", r"\1")
    elif data_types.kind(column.data_type) == "time":
        texts = pc.replace_substring(texts, ".000000", "")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(texts, r'[",\r\n]'), quoted, texts).fill_null("")
