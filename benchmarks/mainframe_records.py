"""A synthetic mainframe extract: fixed EBCDIC records with text and each kind of number."""

from decimal import Decimal
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COPYBOOK = """\
      * Synthetic payments.
       01  PAYMENT.
           05  PAYMENT-ID     PIC 9(10).
           05  PAID-ON        PIC 9(8).
           05  DEPARTMENT     PIC X(6).
           05  ACCOUNT        PIC 9(4).
           05  SUPPLIER       PIC X(30).
           05  QUANTITY       PIC S9(4) COMP.
           05  TAX            PIC S9(7)V99.
           05  AMOUNT         PIC S9(9)V99 COMP-3.
           05  FILLER         PIC X(25).
"""
_RECORDS_AT_ONCE = 100_000


def write_records(data: Path, copybook: Path, count: int) -> Decimal:
    """Writes `count` records of 100 bytes and their copybook, and gives the total of AMOUNT."""
    copybook.write_text(COPYBOOK)
    total = 0
    with data.open("wb") as file:
        for start in range(0, count, _RECORDS_AT_ONCE):
            n = np.arange(start, min(start + _RECORDS_AT_ONCE, count), dtype=np.int64) + 1
            cents = n * 104_729 % 5_000_000 - 500_000
            fields = [
                _unsigned(n, 10),
                _unsigned(20260001 + (1 + n % 12) * 100 + n % 28, 8),
                _text("D", len(n)),
                _unsigned(n % 701, 5),
                _unsigned(6000 + n * 31 % 211, 4),
                _text("SYNTHETIC SUPPLIER ", len(n)),
                _unsigned(n * 7919 % 3001, 4),
                _text(" " * 7, len(n)),
                (n % 200 - 20).astype(">i2").view(np.uint8).reshape(-1, 2),
                _zoned(cents // 5, 9),
                _packed(cents, 11),
                _text(" " * 25, len(n)),
            ]
            file.write(np.hstack(fields).tobytes())
            total += int(cents.sum())
    return Decimal(total).scaleb(-2)


def _text(text: str, count: int) -> NDArray[np.uint8]:
    return np.tile(np.frombuffer(text.encode("cp037"), np.uint8), (count, 1))


def _unsigned(values: NDArray[np.int64], width: int) -> NDArray[np.uint8]:
    digits = np.abs(values)[:, None] // 10 ** np.arange(width - 1, -1, -1) % 10
    return np.asarray(digits | 0xF0, np.uint8)


def _zoned(values: NDArray[np.int64], width: int) -> NDArray[np.uint8]:
    zoned = _unsigned(values, width)
    zoned[:, -1] &= np.where(values < 0, 0xDF, 0xCF).astype(np.uint8)
    return zoned


def _packed(values: NDArray[np.int64], width: int) -> NDArray[np.uint8]:
    halves = np.column_stack([_unsigned(values, width) & 0xF, np.where(values < 0, 0xD, 0xC)])
    return np.asarray(halves[:, 0::2] << 4 | halves[:, 1::2], np.uint8)
