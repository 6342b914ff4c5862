"""Reads MariaDB in packs: thousands of rows in one value, so that the driver does little.

GROUP_CONCAT packs each range of the primary key. A table with none is streamed a line at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import md5
from itertools import chain, pairwise
from typing import Any

import numpy as np
import sqlalchemy as sa

from loaders.conditions import Condition
from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.hashes import RowHashes
from loaders.progress import Report
from loaders.sources import RowFile, new_path
from loaders.sources.dialects.mariadb import csv_line
from loaders.sources.engines import as_load_errors
from loaders.sources.readers import Readers
from loaders.sources.row_files import BYTES_PER_FILE, check_values
from loaders.sources.sql_queries import Queries, Query, from_hexadecimal
from loaders.sources.sql_source import VALUES_PER_BATCH, SqlSource
from loaders.sources.sql_table import Expression, SqlTable
from loaders.sources.values import NUL_SYMBOL

HASHES_PER_PACK = 100_000
# Ends each row of a pack. UTF-8 has no such byte.
_END = b"\xff"
# In every date with a zero month or day, and seldom in anything else.
_SIGNS_OF_ZERO_DATES = (b"-00-", b"-00,", b"-00 ")


class MariaDBSource(SqlSource):
    def all_rows(
        self, table: Table, report: Report, where: Condition | None = None
    ) -> Iterator[RowFile]:
        if found := self.tables.get(table.name):
            query = found.select(where, _ended(csv_line(found.table)))
            packs = self._packs(found.table, query, _lines_per_pack(table), report)
            yield from self._write(found.table, packs)

    def row_hashes(
        self, table: Table, report: Report, where: Condition | None
    ) -> Iterator[RowHashes]:
        found = self.tables[table.name]
        query = found.select(where, _ended(_hash_and_address(found)))
        for pack in self._packs(found.table, query, HASHES_PER_PACK, report):
            numbers = from_hexadecimal(pack.replace(_END, b"").decode())
            yield RowHashes(*np.ascontiguousarray(numbers.reshape(-1, 2).T))

    def some_rows(self, table: Table, wanted: RowHashes, where: Condition | None) -> list[RowFile]:
        found = self.tables[table.name]
        queries = found.only(found.select(where, _ended(csv_line(found.table))), wanted)
        packs = chain(*(self._streamed(query, _lines_per_pack(table)) for query in queries))
        return list(self._write(found.table, packs))

    def _packs(self, table: SqlTable, query: Query, rows: int, report: Report) -> Iterator[bytes]:
        if not table.stored_by:
            return self._streamed(query, rows)
        # One thread waits for the server's next pack while this one works on the last.
        readers = Readers(query, lambda: query, 1)
        ranges = self._ranges([column.plain for column in table.stored_by], query, rows)
        return chain.from_iterable(readers.map(partial(self._packed, rows), ranges, report))

    def _ranges(self, key: Sequence[Expression], query: Query, rows: int) -> list[Condition]:
        next_start = query.with_only_columns(*key).order_by(*key).offset(rows).limit(1)
        starts: list[Condition] = [sa.true()]
        with as_load_errors():
            while start := self.connection.execute(next_start.where(starts[-1])).first():
                starts.append(_at_or_after(key, start))
        return [sa.and_(start, sa.not_(end)) for start, end in pairwise([*starts, sa.false()])]

    def _packed(self, rows: int, query: Query, part: Condition) -> list[bytes]:
        [row] = query.selected_columns
        joined = sa.func.group_concat(row.op("separator")(sa.literal_column("''")))
        with as_load_errors():
            packing = query.with_only_columns(sa.func.count(), joined).where(part)
            count, pack = self.connection.execute(packing).one()
        if not count:
            return []
        # The server cuts a long pack short, with only a warning.
        if not isinstance(pack, bytes) or pack.count(_END) != count:
            return list(self._streamed(query.where(part), rows))
        return [pack]

    def _streamed(self, query: Query, rows: int) -> Iterator[bytes]:
        for [lines] in self.columns_of(query, rows):
            if None in lines:
                raise LoadError("a row is longer than the server's max_allowed_packet.")
            yield b"".join(lines)

    def _write(self, table: SqlTable, packs: Iterator[bytes]) -> Iterator[RowFile]:
        declared = table.declared
        for first in packs:
            path, rows, doubtful = new_path(self.work_folder), 0, table.doubtful_columns
            with path.open("wb") as file:
                file.write(",".join([*declared.column_names, "_hash\n"]).encode())
                for pack in chain([first], packs):
                    lines = pack.split(_END)[:-1]
                    text = b"".join(_with_hashes(lines)).replace(b"\0", NUL_SYMBOL.encode())
                    if any(sign in text for sign in _SIGNS_OF_ZERO_DATES):
                        doubtful = list(declared.columns)
                    rows += len(lines)
                    file.write(text)
                    if file.tell() > BYTES_PER_FILE:
                        break
            written = RowFile(path, rows)
            yield from check_values(written, declared, doubtful) if doubtful else [written]


def _with_hashes(lines: Sequence[bytes]) -> Iterable[bytes]:
    """Hashes as the server would, to spare it writing each line twice."""
    digests = b"".join([md5(line, usedforsecurity=False).digest() for line in lines])
    hashes = np.frombuffer(digests, ">i8")[::2].tolist()
    return [b"%b,%d\n" % pair for pair in zip(lines, hashes, strict=True)]


def _lines_per_pack(table: Table) -> int:
    return VALUES_PER_BATCH // len(table.columns)


def _ended(row: Expression) -> Expression:
    return sa.func.concat(row, sa.literal_column(f"_binary x'{_END.hex()}'"))


def _hash_and_address(found: Queries) -> Expression:
    address = found.table.address
    digits = sa.func.lpad(sa.func.hex(address.plain), 16, "0") if address else "0" * 16
    return sa.func.concat(found.row_hash, digits)


def _at_or_after(key: Sequence[Expression], values: Sequence[Any]) -> Condition:
    """Written out, since MariaDB uses no index to compare two rows."""
    if len(key) == 1:
        return key[0] >= sa.literal(values[0])
    first = sa.literal(values[0])
    return sa.or_(key[0] > first, sa.and_(key[0] == first, _at_or_after(key[1:], values[1:])))
