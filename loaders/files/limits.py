"""The most that a file may hold. docs/files.md states them."""

from loaders.errors import LoadError

GIB = 2**30
FILE_BYTES = 64 * GIB
UNPACKED_BYTES = 64 * GIB
# Tables seldom pack to a hundredth. A small archive may unpack to this much whatever its ratio.
UNPACKED_RATIO, ALWAYS_UNPACKED_BYTES = 500, GIB // 4
# A workbook is held in memory.
WORKBOOK_BYTES = 2 * GIB
FILES_IN_ZIP = 10_000
COLUMNS = 16_384
CELL_BYTES = 2**20
ROWS_ABOVE_HEADER = 50


def refuse_above(limit: int, found: int, what: str) -> None:
    if found > limit:
        raise LoadError(f"{what}: {found:,} is over the limit of {limit:,}.")
