"""Decodes a column of EBCDIC text."""

import codecs
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from loaders.mainframe.layout import CodePage
from loaders.mainframe.records import Bytes, Mask

SPACE = 0x40
_HIGH_VALUE = 0xFF
_CONTROL = r"[\x00-\x08\x0a-\x1f\x7f-\x9f]"
# Python has no cp1047. It is cp037 with these bytes exchanged.
_CP1047_EXCHANGES = bytes.maketrans(b"\x5f\xb0\xad\xba\xbd\xbb", b"\xb0\x5f\xba\xad\xbb\xbd")


def decode_text(raw: Bytes, code_page: CodePage) -> pa.Array:
    """Without the spaces and low-values that pad it on the right."""
    characters = _characters(code_page)
    encoded = codecs.charmap_decode(raw.tobytes(), "strict", characters)[0].encode()  # type: ignore[arg-type]
    offsets = np.arange(len(raw) + 1, dtype=np.int32) * raw.shape[1]
    if len(encoded) > raw.size:
        widths = np.array([len(character.encode()) for character in characters], np.uint8)
        offsets[1:] = widths[raw].sum(axis=1).cumsum()
    texts = pa.StringArray.from_buffers(len(raw), pa.py_buffer(offsets), pa.py_buffer(encoded))
    return pc.ascii_rtrim(texts, " \0")


def has_controls(raw: Bytes, texts: pa.Array) -> Mask:
    if raw.min() >= SPACE and raw.max() < _HIGH_VALUE:
        return np.zeros(len(raw), np.bool_)
    return as_mask(pc.match_substring_regex(texts, _CONTROL))


def controls_blanked(texts: pa.Array) -> pa.Array:
    return pc.ascii_rtrim(pc.replace_substring_regex(texts, _CONTROL, " "), " ")


def as_mask(holds: pa.Array) -> Mask:
    return np.asarray(holds.fill_null(False).to_numpy(zero_copy_only=False), np.bool_)


@cache
def _characters(code_page: CodePage) -> str:
    if code_page == "cp1047":
        return _CP1047_EXCHANGES.decode("cp037")
    return bytes(range(256)).decode(code_page)
