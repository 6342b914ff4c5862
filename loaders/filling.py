"""Fills a new table straight from the source, where raw has nothing to compare it with.

dlt lands files only once it has them all, and only as CSV, so this takes half its time.
"""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

import psycopg2
from psycopg2 import sql

from loaders.database import Database
from loaders.errors import LoadError, refused_value
from loaders.sources import RowFile

MOST_FILES_WAITING = 2


def require_all_landed(read: int, landed: int) -> None:
    if landed != read:
        raise LoadError(f"{read} rows were read but {landed} landed. Load again.")


def fill(
    warehouse: Database,
    relation: sql.Identifier,
    files: Iterable[RowFile],
    use_up: Callable[[RowFile], None],
) -> int:
    """Copies each file in while the next is read. This transaction must have made the table."""

    def copy(file: RowFile) -> int:
        with file.path.open("rb") as rows:
            names = file.names_in(rows)
            try:
                copied = warehouse.import_rows(rows, relation, names, file.format, freeze=True)
            except psycopg2.DataError as error:
                raise refused_value(error) from error
        require_all_landed(file.rows, copied)
        use_up(file)
        return copied

    # The disk then works meanwhile, and not all at the commit.
    warehouse.run("set local backend_flush_after = '2MB'")
    rows = 0
    begun: deque[Future[int]] = deque()
    with ThreadPoolExecutor(1) as meanwhile:
        for file in files:
            begun.append(meanwhile.submit(copy, file))
            if len(begun) > MOST_FILES_WAITING:
                rows += begun.popleft().result()
    return rows + sum(copying.result() for copying in begun)
