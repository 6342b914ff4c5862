"""Turns text into values of a declared type, a column at a time. What does not fit is refused."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from types import NoneType

import pyarrow as pa
import pyarrow.compute as pc

from loaders import data_types
from loaders.declarations import Column
from loaders.errors import LoadError

# Stands for NUL, which PostgreSQL's text cannot hold.
NUL_SYMBOL = "\u2400"
BYTES_PREFIX = "\\x"

# What looks like a number but does not fit is a fault of the declaration or of the whole file, such
# as thousands marks or a spreadsheet's rounding, so it is refused and never kept as unreadable.
_ANY_NUMBER = r"^[-+(]?\p{Sc}? ?[-+]?[\d.,' ]*\d[\d.,' ]*([eE][-+]?\d+)?[-)]?$"
_TRUE = ["true", "t", "yes", "y", "1"]
_FALSE = ["false", "f", "no", "n", "0"]


def typed_batch(
    batch: pa.RecordBatch,
    columns: Sequence[Column],
    *,
    name_row: Callable[[int], str],
    timestamp_format: str | None = None,
    as_written: pa.RecordBatch | None = None,
) -> pa.RecordBatch:
    """The batch with those columns typed. `name_row` says where a row of the batch came from."""
    for column in columns:
        texts = batch[column.name]
        is_unreadable = None
        if column.unreadable == "keep" and column.data_type.startswith("numeric"):
            is_unreadable = pc.invert(pc.match_substring_regex(trimmed(texts), _ANY_NUMBER))
            texts = pc.if_else(is_unreadable, pa.scalar(None, pa.string()), texts)
        try:
            values = _typed(texts, column.data_type, timestamp_format)
        except ValueError:
            row = _first_misfit(texts, column.data_type, timestamp_format)
            written = (as_written or batch)[column.name][row].as_py()
            raise LoadError(
                f"{name_row(row)}, column {column.name}: {written[:80]!r} "
                f"does not fit {_expectation(column.data_type, timestamp_format)}."
            ) from None
        if is_unreadable is not None:
            values = pc.if_else(is_unreadable, "NaN", values)
        batch = batch.set_column(batch.schema.get_field_index(column.name), column.name, values)
    return batch


def exact_texts(values: Sequence[object]) -> pa.Array:
    """A column of a driver's values, as text."""
    if not set(map(type, values)) <= {str, NoneType}:
        values = list(map(exact_text, values))
    return pc.replace_substring(pa.array(values, pa.string()), "\0", NUL_SYMBOL)


def exact_text(value: object) -> str | None:
    """A float gives the shortest decimal that reads back as the same float."""
    match value:
        case None | str():
            return value
        case bytes() | bytearray() | memoryview():
            return BYTES_PREFIX + value.hex()
        case Decimal():
            return f"{value:f}"
        case bool() | dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
        case _:
            return str(value)


def trimmed(texts: pa.Array) -> pa.Array:
    """Without surrounding spaces, and null if nothing else is left."""
    texts = pc.utf8_trim_whitespace(texts)
    return pc.if_else(pc.equal(texts, ""), pa.scalar(None, pa.string()), texts)


def all_bytes(texts: pa.Array) -> bytes:
    """Every value end to end, and perhaps more: the quickest way to see that none has a byte."""
    return bytes(texts.buffers()[-1] or b"")


def _typed(texts: pa.Array, data_type: str, timestamp_format: str | None) -> pa.Array:
    if data_type == "text":
        _require(pc.invert(pc.match_substring(texts, "\0")))
        return texts
    texts = trimmed(texts)
    match data_type:
        case "boolean":
            return _booleans(texts)
        case "date":
            moments = _timestamps(texts, timestamp_format)
            dates = moments.cast(pa.date32())
            _require(pc.equal(dates.cast(moments.type), moments))
            return dates
        case data_types.TIMESTAMP:
            return _timestamps(texts, timestamp_format)
        case data_types.TIMESTAMPTZ:
            return _iso_moments(texts, "UTC")
        case _:
            return _numbers(texts, data_type)


def _numbers(texts: pa.Array, data_type: str) -> pa.Array:
    """Decimals stay text, which loses no digit however many there are."""
    texts = _without_exponents(texts)
    bits = data_types.INTEGER_BITS.get(data_type)
    whole, fraction = r"\d*", r"\d*"
    if sized := (19, 0) if bits else data_types.precision_and_scale(data_type):
        precision, scale = sized
        whole, fraction = rf"0*\d{{0,{precision - scale}}}", rf"\d{{0,{scale}}}0*"
    _require(pc.match_substring_regex(texts, rf"^[+-]?{whole}(\.{fraction})?$"))
    _require(pc.match_substring_regex(texts, r"\d"))
    if bits is None:
        return texts
    return texts.cast(pa.decimal128(38, 0)).cast(pa.type_for_alias(f"int{bits}"))


def _without_exponents(texts: pa.Array) -> pa.Array:
    """Programs write the odd number as 1.25E7 or 1e+20. Excel's 1.23457E+11 has lost digits."""
    pattern = r"^[+-]?\d+(\.\d*)?(E-?|e[+-]?)\d{1,3}$"
    has_exponent = pc.match_substring_regex(texts, pattern).fill_null(False)
    if not has_exponent.true_count:
        return texts
    plain = [f"{Decimal(text):f}" for text in texts.filter(has_exponent).to_pylist()]
    return pc.replace_with_mask(texts, has_exponent, pa.array(plain))


def _timestamps(texts: pa.Array, timestamp_format: str | None) -> pa.Array:
    if timestamp_format is None:
        return _iso_moments(texts, None)
    encoded = texts.dictionary_encode()
    moments = pc.strptime(encoded.dictionary, timestamp_format, "s")
    # strptime takes 30 February for a day in March, and 24 for a year of the first century.
    written_back = pc.strftime(moments, timestamp_format)
    _require(pc.equal(_zero_padded(written_back), _zero_padded(encoded.dictionary)))
    return moments.take(encoded.indices)


def _iso_moments(texts: pa.Array, zone: str | None) -> pa.Array:
    try:
        return texts.cast(pa.timestamp("us", zone))
    except ValueError:
        # Arrow refuses a seventh decimal even if it is zero.
        shortened = pc.replace_substring_regex(texts, r"(\.\d{6})0+", r"\1")
        return shortened.cast(pa.timestamp("us", zone))


def _zero_padded(texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.utf8_lower(texts), r"\b(\d)\b", r"0\1")


def _booleans(texts: pa.Array) -> pa.Array:
    places = pc.index_in(pc.utf8_lower(texts), pa.array(_TRUE + _FALSE))
    _require(pc.equal(places.is_null(), texts.is_null()))
    return pc.less(places, len(_TRUE))


def _require(holds: pa.Array) -> None:
    if holds.false_count:
        raise ValueError("a value does not fit")


def _first_misfit(texts: pa.Array, data_type: str, timestamp_format: str | None) -> int:
    """Arrow says that a value failed but not which, so halve the range until one is left."""
    start, end = 0, len(texts)
    while end - start > 1:
        middle = (start + end) // 2
        try:
            _typed(texts[start:middle], data_type, timestamp_format)
            start = middle
        except ValueError:
            end = middle
    return start


def _expectation(data_type: str, timestamp_format: str | None) -> str:
    return {
        "text": "text, which cannot hold a NUL character",
        "date": f"date, written {timestamp_format or 'YYYY-MM-DD'} with no time of day",
        data_types.TIMESTAMP: f"timestamp, written {timestamp_format or 'YYYY-MM-DD hh:mm:ss'}",
        data_types.TIMESTAMPTZ: "timestamptz, written YYYY-MM-DD hh:mm:ss+hh:mm",
    }.get(data_type, data_type)
