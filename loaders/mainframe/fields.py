"""Turns a field's bytes into text, and does with a blank or bad value what the layout says."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from loaders.errors import LoadError
from loaders.mainframe import numbers, text
from loaders.mainframe.copybook import Item
from loaders.mainframe.plan import Plan
from loaders.mainframe.records import Bytes
from loaders.sources.values import NUL_SYMBOL

_NULL = pa.scalar(None, pa.string())
_BYTES_SHOWN = 40


def decode_field(raw: Bytes, item: Item, plan: Plan, name_row: Callable[[int], str]) -> pa.Array:
    """`raw` has a row of bytes for each value."""
    storage, layout = item.storage, plan.layout
    assert storage

    def refusal(row: int, cause: str) -> LoadError:
        shown = raw[row, :_BYTES_SHOWN].tobytes().hex().upper()
        shown += "..." if storage.size > _BYTES_SHOWN else ""
        return LoadError(
            f"{name_row(row)} ({storage.kind}, {storage.picture}): X'{shown}' {cause}."
        )

    if storage.kind == "text":
        texts = text.decode_text(raw, layout.code_page)
        has_controls = text.has_controls(raw, texts)
        if not has_controls.any():
            return texts
        if layout.control_characters == "refuse":
            raise refusal(
                int(has_controls.argmax()),
                "has a control character. The file is not EBCDIC or has another copybook; "
                "else set control_characters to blank or keep",
            )
        if layout.control_characters == "blank":
            return text.controls_blanked(texts)
        return pc.replace_substring(texts, "\0", NUL_SYMBOL)

    texts, faults = numbers.decode_numbers(raw, storage, layout)
    if not any(rows.any() for rows in faults.values()):
        return texts
    is_blank = numbers.are_blank(raw, storage)
    for cause, rows in faults.items():
        if item in plan.invalid_as_null:
            texts = pc.if_else(pa.array(rows), _NULL, texts)
        elif (is_bad := rows & ~is_blank).any():
            raise refusal(int(is_bad.argmax()), cause)
    is_zero = storage.blank_is_zero or item in plan.blank_as_zero
    return pc.if_else(pa.array(is_blank), numbers.zero(storage) if is_zero else _NULL, texts)
