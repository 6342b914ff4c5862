"""Reads Parquet, as text, so that its values pass the same checks as any file's."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import limits
from loaders.files.header import Header, find_header
from loaders.files.sheet import ROWS_PER_BATCH, Rows, Sheet, empty_as_null


def read_parquet(path: Path, table: Table) -> Sheet:
    footer = parquet.read_metadata(path)
    size = sum(footer.row_group(group).total_byte_size for group in range(footer.num_row_groups))
    limits.refuse_above(limits.UNPACKED_BYTES, size, "bytes when unpacked")
    header = find_header([Header(parquet.read_schema(path).names, {}, 0)], table)
    # Only these are read.
    titles = [header.titles[place] for place in header.places.values()] or header.titles
    places = {name: place for place, name in enumerate(header.places)}
    mark = table.files.decimal_mark or "."
    numbers = {header.titles[place] for place in header.places_of_kind("number", table)}

    def rows() -> Iterator[Rows]:
        done = 0
        with parquet.ParquetFile(path) as file:
            for batch in file.iter_batches(ROWS_PER_BATCH, columns=titles):
                columns = [_texts(batch[t], t, mark if t in numbers else ".") for t in titles]
                yield Rows(columns, np.arange(done + 1, done + len(batch) + 1))
                done += len(batch)

    return Sheet(replace(header, titles=titles, places=places), rows, decimal_mark=mark)


def _texts(values: pa.Array, title: str, mark: str) -> pa.Array:
    """A declared decimal mark is about text, so a true number is written with it too."""
    try:
        texts = values.cast(pa.string())
    except pa.ArrowException:
        raise LoadError(f"the column {title} holds {values.type}, not plain values.") from None
    if mark != "." and (pa.types.is_floating(values.type) or pa.types.is_decimal(values.type)):
        texts = pc.replace_substring(texts, ".", mark)
    return empty_as_null(texts)
