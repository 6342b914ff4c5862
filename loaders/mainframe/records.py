"""Cuts a file into records, a few megabytes at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from loaders.errors import LoadError

Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

CHUNK_BYTES = 4 << 20
_RDW_BYTES = 4


@dataclass(frozen=True)
class Records:
    data: Bytes
    starts: Integers
    lengths: Integers
    # Counted from 1 in the file.
    first_number: int

    def split(self, most: int) -> Iterator["Records"]:
        for first in range(0, len(self.starts), most):
            part = slice(first, first + most)
            yield Records(
                self.data, self.starts[part], self.lengths[part], self.first_number + first
            )


def fixed_records(file: BinaryIO, length: int) -> Iterator[Records]:
    whole, spare = divmod(file.seek(0, 2), length)
    if spare:
        raise _cut_short(whole + 1, spare, length)
    file.seek(0)
    number = 1
    while chunk := file.read(max(CHUNK_BYTES // length, 1) * length):
        count, spare = divmod(len(chunk), length)
        if spare:
            raise _cut_short(number + count, spare, length)
        starts = np.arange(count, dtype=np.int64) * length
        yield Records(np.frombuffer(chunk, np.uint8), starts, np.full(count, length), number)
        number += count


def variable_records(file: BinaryIO) -> Iterator[Records]:
    number, rest = 1, b""
    while more := file.read(CHUNK_BYTES):
        chunk, position, bounds = rest + more, 0, [0]
        # Each length says where the next one is, so this alone goes record by record.
        while position + _RDW_BYTES <= len(chunk):
            length = chunk[position] << 8 | chunk[position + 1]
            if length <= _RDW_BYTES or chunk[position + 2] or chunk[position + 3]:
                word = chunk[position : position + _RDW_BYTES].hex().upper()
                raise LoadError(
                    f"record {number + len(bounds) - 1}: X'{word}' is not the descriptor word of "
                    "a whole record. Transfer the file in binary, with its RDWs."
                )
            if position + length > len(chunk):
                break
            position += length
            bounds.append(position)
        rest = chunk[position:]
        if position:
            ends = np.array(bounds, np.int64)
            starts = ends[:-1] + _RDW_BYTES
            yield Records(np.frombuffer(chunk, np.uint8), starts, ends[1:] - starts, number)
            number += len(starts)
    if rest:
        raise LoadError(f"record {number}: the file ends {len(rest)} bytes into it.")


def _cut_short(number: int, spare: int, length: int) -> LoadError:
    return LoadError(
        f"record {number}: the file ends after {spare} of its {length} bytes. The file is cut "
        "short, was not transferred in binary, or has another copybook or record length."
    )
