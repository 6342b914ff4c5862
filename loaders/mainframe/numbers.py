"""Decodes a column of numbers into decimal text. No float is involved, so no digit is lost."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from loaders.mainframe.layout import Layout
from loaders.mainframe.pictures import Storage
from loaders.mainframe.records import Bytes, Mask
from loaders.mainframe.text import SPACE, as_mask, decode_text

# For each cause, the rows that have it.
Faults = dict[str, Mask]

_PLUS, _MINUS = 0x4E, 0x60
_POSITIVE, _NEGATIVE, _UNSIGNED = 0xC, 0xD, 0xF
_OTHER_NEGATIVE = 0xB
_DIGITS_OF_64_BITS = 20


def decode_numbers(raw: Bytes, storage: Storage, layout: Layout) -> tuple[pa.Array, Faults]:
    """The text of a row that has a fault means nothing."""
    match storage.kind:
        case "zoned":
            return _zoned(raw, storage)
        case "packed":
            return _packed(raw, storage)
        case "edited":
            return _edited(decode_text(raw, layout.code_page), storage)
        case _:
            return _binary(raw, storage, storage.kind == "native" or layout.binary_beyond_picture)


def are_blank(raw: Bytes, storage: Storage) -> Mask:
    """All spaces or all low-values: never filled in. In binary those are numbers like any other."""
    if storage.kind in ("binary", "native"):
        return np.zeros(len(raw), np.bool_)
    return np.asarray((raw == SPACE).all(axis=1) | ~raw.any(axis=1))


def zero(storage: Storage) -> str:
    if storage.scale:
        return "0." + "0" * storage.scale
    return "0" * storage.digits if _may_be_code(storage) else "0"


def _zoned(raw: Bytes, storage: Storage) -> tuple[pa.Array, Faults]:
    sign = storage.sign
    negative = bad_sign = np.zeros(len(raw), np.bool_)
    digits = raw ^ np.uint8(0xF0)
    if sign:
        place = 0 if sign.is_leading else -1
        marks = raw[:, place]
        if sign.is_separate:
            negative = marks == _MINUS
            bad_sign = ~negative & (marks != _PLUS)
            digits = digits[:, 1:] if sign.is_leading else digits[:, :-1]
        else:
            # The zones A, B and E are refused: no compiler writes them, and they spell letters.
            zones = marks >> 4
            negative = zones == _NEGATIVE
            bad_sign = ~negative & (zones != _POSITIVE) & (zones != _UNSIGNED)
            digits[:, place] = marks & 0xF
    faults = {"has a bad digit": _not_digits(digits), "has a bad sign": bad_sign}
    return _written(digits, negative, storage), faults


def _packed(raw: Bytes, storage: Storage) -> tuple[pa.Array, Faults]:
    halves = np.empty((len(raw), 2 * storage.size), np.uint8)
    halves[:, 0::2], halves[:, 1::2] = raw >> 4, raw & 0xF
    signs = halves[:, -1]
    negative = (signs == _NEGATIVE) | (signs == _OTHER_NEGATIVE)
    faults = {
        "has a bad digit": _not_digits(halves[:, :-1]),
        "has a bad sign": (signs <= 9) | (negative & (storage.sign is None)),
    }
    if storage.digits % 2 == 0:
        faults["has too many digits"] = halves[:, 0] != 0
    return _written(halves[:, -1 - storage.digits : -1], negative, storage), faults


def _binary(raw: Bytes, storage: Storage, may_outgrow: bool) -> tuple[pa.Array, Faults]:
    values = raw.view(f">{'i' if storage.sign else 'u'}{storage.size}")[:, 0]
    # The least 64-bit number is its own absolute value, which is right once it is unsigned.
    sizes = (np.abs(values.astype(np.int64)) if storage.sign else values).astype(np.uint64)
    padded = pc.ascii_lpad(pa.array(sizes).cast(pa.string()), _DIGITS_OF_64_BITS, "0")
    characters = np.frombuffer(padded.buffers()[2], np.uint8, len(raw) * _DIGITS_OF_64_BITS)
    digits = characters.reshape(len(raw), -1) & np.uint8(0xF)
    cause = "has too many digits (if it may, set binary_beyond_picture)"
    faults = {} if may_outgrow else {cause: sizes >= 10**storage.digits}
    return _written(digits, values < 0, storage), faults


def _edited(texts: pa.Array, storage: Storage) -> tuple[pa.Array, Faults]:
    point, gap = (",", ".") if storage.has_decimal_comma else (".", ",")
    whole = rf"(\d{{1,3}}([{gap}]\d{{3}})+|\d*)" if gap in storage.picture else r"\d*"
    number = rf"{whole}[{point}]" + (rf"\d{{{storage.scale}}}" if storage.scale else "?")
    fill = r"[ *]*\$?[ *]*"
    pattern = rf"{fill}{number}"
    if storage.sign:
        pattern = rf"{fill}[-+]{pattern}|{pattern} *([-+]|CR|DB)?"
    fits = pc.and_(
        pc.match_substring_regex(texts, f"^({pattern})$"), pc.match_substring_regex(texts, r"\d")
    )
    bare = pc.replace_substring_regex(texts, r"\D+", "")
    width = storage.size + 1
    padded = pc.ascii_lpad(bare, width, "0")
    characters = np.frombuffer(padded.buffers()[2], np.uint8, len(texts) * width)
    negative = as_mask(pc.match_substring_regex(texts, "-|CR|DB"))
    written = _written(characters.reshape(-1, width) & np.uint8(0xF), negative, storage)
    return written, {"is not a number of that form": ~as_mask(fits)}


def _not_digits(digits: Bytes) -> Mask:
    if digits.max() <= 9:
        return np.zeros(len(digits), np.bool_)
    return np.asarray((digits > 9).any(axis=1))


def _may_be_code(storage: Storage) -> bool:
    return storage.kind in ("zoned", "packed") and not storage.sign and not storage.scale


def _written(digits: Bytes, negative: Mask, storage: Storage) -> pa.Array:
    characters = digits & np.uint8(0xF) | np.uint8(ord("0"))
    if _may_be_code(storage):
        return _strings(characters)
    point = digits.shape[1] - storage.scale
    whole = pc.ascii_lpad(pc.ascii_ltrim(_strings(characters[:, :point]), "0"), 1, "0")
    parts = [whole, ".", _strings(characters[:, point:])] if storage.scale else [whole]
    if negative.any():
        parts.insert(0, pc.if_else(pa.array(negative & digits.any(axis=1)), "-", ""))
    return pc.binary_join_element_wise(*parts, "")


def _strings(characters: Bytes) -> pa.Array:
    count, width = characters.shape
    offsets = pa.py_buffer(np.arange(count + 1, dtype=np.int32) * width)
    return pa.StringArray.from_buffers(count, offsets, pa.py_buffer(characters.tobytes()))
