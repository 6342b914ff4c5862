"""Turns a file's bytes into text."""

from functools import partial
from pathlib import Path

from loaders.errors import LoadError

# Single-byte encodings cannot be told apart for certain, so any other must be declared.
USUAL_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SAMPLE_BYTES = 2**16


def encoding_of(path: Path) -> str:
    """Judged from the first part of the file that is more than ASCII, however far down."""
    with path.open("rb") as file:
        blocks = iter(partial(file.read, _SAMPLE_BYTES), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), None)
        if sample is None:
            return "utf-8"
        sample += file.read(_SAMPLE_BYTES)
    import chardet  # Slow to import.

    found = chardet.detect(sample, include_encodings=USUAL_ENCODINGS, no_match_encoding="cp1252")
    return found["encoding"] or "utf-8"


def not_text(encoding: str) -> LoadError:
    return LoadError(
        f"the file is not {encoding} text. Save it as UTF-8, or declare its `encoding`."
    )
