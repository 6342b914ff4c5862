"""Reads a mainframe extract by its copybook, as text."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.header import Header
from loaders.files.sheet import Rows, Sheet, empty_as_null
from loaders.mainframe.layout import Layout
from loaders.mainframe.plan import RECORD_NUMBER, Plan
from loaders.mainframe.reader import read_mainframe


def read_extract(path: Path, layout: Layout, table: Table) -> Sheet:
    names = [column.name for column in table.file_columns]
    # Otherwise rows are numbered as they come.
    by_record = not (layout.rows or Plan(layout).has_item(RECORD_NUMBER))
    wanted = [*names, RECORD_NUMBER] if by_record else names

    def rows() -> Iterator[Rows]:
        done = 0
        try:
            for batch in read_mainframe(path, layout, wanted):
                numbers = np.arange(done + 1, done + len(batch) + 1)
                if by_record:
                    numbers = batch.columns[-1].cast(pa.int64()).to_numpy()
                yield Rows(list(map(empty_as_null, batch.columns[: len(names)])), numbers)
                done += len(batch)
        except LoadError as error:
            raise LoadError(str(error).removeprefix(f"{path.name}, ")) from None

    header = Header(names, {name: place for place, name in enumerate(names)}, 0)
    return Sheet(header, rows, decimal_mark=".")
