"""Splits a copybook's text into entries, each a list of words."""

import re
from collections.abc import Iterator

from loaders.errors import LoadError

_INDICATOR, _MARGIN = 6, 72
_LEVEL_AT_THE_LEFT = re.compile(r" {0,5}\d\d? +[A-Za-z]")
_WORD = re.compile(r"""\*>.*|[A-Z]{0,2}(?:'[^']*'|"[^"]*")+|\S+?(?=[.,;]?(?:\s|$))""")
_LISTING_CONTROLS = {"EJECT", "SKIP1", "SKIP2", "SKIP3"}


def entries(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each entry's first line, and its words in upper case."""
    words: list[str] = []
    first_line = 0
    for number, line in _code_lines(text):
        for word in _WORD.findall(line.upper()):
            if word == ".":
                if words:
                    yield first_line, words
                words = []
            elif word not in {",", ";", *_LISTING_CONTROLS} and not word.startswith("*>"):
                first_line = first_line if words else number
                words.append(word)
    if words:
        raise LoadError(f"line {first_line}: the entry has no full stop within column {_MARGIN}.")


def _code_lines(text: str) -> list[tuple[int, str]]:
    lines = text.rstrip("\x1a").expandtabs().split("\n")
    if any(map(_LEVEL_AT_THE_LEFT.match, lines)):
        return [(n, line) for n, line in enumerate(lines, 1) if not line.lstrip().startswith("*")]
    code: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        indicator, area = line[_INDICATOR : _INDICATOR + 1], line[_INDICATOR + 1 : _MARGIN]
        if indicator in ("*", "/") or line.lstrip().startswith("*"):
            continue
        if indicator == "-" and code:
            start, before = code.pop()
            code.append((start, before.rstrip() + re.sub(r"""^ *['"]?""", "", area)))
        elif indicator.strip():
            raise LoadError(f"line {number}: {indicator!r} in column 7 is not supported.")
        elif area.strip():
            code.append((number, area))
    return code
