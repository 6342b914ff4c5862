"""Reads one copybook entry. A clause that is not known here is refused, never passed over."""

import re
from dataclasses import dataclass

from loaders.errors import LoadError
from loaders.mainframe.layout import column_name
from loaders.mainframe.pictures import Sign, Usage

FILLER = "filler"

_USAGES: dict[str, Usage] = {
    "DISPLAY": "display",
    "PACKED-DECIMAL": "packed",
    "COMP-3": "packed",
    "BINARY": "binary",
    "COMP": "binary",
    "COMP-4": "binary",
    "COMP-5": "native",
}
_CLAUSE_START = re.compile(
    r"PIC(TURE)?|USAGE|DISPLAY(-1)?|PACKED-DECIMAL|BINARY|COMP(UTATIONAL)?(-\w)?|REDEFINES|OCCURS"
    r"|SIGN|LEADING|TRAILING|VALUES?|BLANK|JUST(IFIED)?|SYNC(HRONIZED)?|GLOBAL|EXTERNAL|INDEXED"
    r"|ASCENDING|DESCENDING|DEPENDING|INDEX|POINTER|NATIONAL|GROUP-USAGE|DYNAMIC|UTF-8"
)
_NAME = re.compile(r"(?=.*[A-Z])[A-Z0-9][A-Z0-9_#$@-]*")
_LITERAL = re.compile(
    r"""[A-Z]{0,2}['"].*['"]|[-+]?[\d.,]+|ZERO(E?S)?|(SPACE|QUOTE|NULL|(HIGH|LOW)-VALUE)S?"""
)
_CONDITION_WORDS = {"VALUE", "VALUES", "IS", "ARE", "THRU", "THROUGH", "ALL"}


@dataclass
class Clauses:
    level: int
    name: str = FILLER
    picture: str | None = None
    usage: Usage | None = None
    sign: Sign | None = None
    redefines: str | None = None
    occurs: int | None = None
    fewest: int = 0
    depending_on: str | None = None
    blank_is_zero: bool = False


class _Words:
    def __init__(self, words: list[str]) -> None:
        self.left = list(words)

    def take(self) -> str:
        if not self.left:
            raise LoadError("the entry ends within a clause")
        return self.left.pop(0)

    def skip(self, *choices: str) -> bool:
        is_next = bool(self.left) and self.left[0] in choices
        if is_next:
            self.take()
        return is_next

    def count(self) -> int:
        word = self.take()
        if not word.isdecimal():
            raise LoadError(f"OCCURS {word} is not supported")
        return int(word)

    def name_is_next(self) -> bool:
        word = self.left[0] if self.left else ""
        return bool(_NAME.fullmatch(word)) and not _CLAUSE_START.fullmatch(word)


def read_clauses(entry: list[str]) -> Clauses | None:
    """None for a condition name, which takes up no bytes."""
    level, *rest = entry
    if level == "88":
        # A missing full stop would else hide the next field.
        for word in rest[1:]:
            if word not in _CONDITION_WORDS and not _LITERAL.fullmatch(word):
                raise LoadError(f"{word} is not a value; is a full stop missing?")
        return None
    if not level.isdecimal() or not 1 <= int(level) <= 49:
        raise LoadError(f"{'level ' if level.isdecimal() else ''}{level} is not supported")
    words, clauses = _Words(rest), Clauses(int(level))
    if words.name_is_next():
        clauses.name = column_name(words.take())
    while words.left:
        _read_clause(words, clauses)
    return clauses


def _read_clause(words: _Words, clauses: Clauses) -> None:
    if words.skip("USAGE", "SIGN"):
        words.skip("IS")
    word = words.take().replace("COMPUTATIONAL", "COMP")
    match word:
        case "PIC" | "PICTURE" if not clauses.picture:
            words.skip("IS")
            clauses.picture = words.take()
        case _ if word in _USAGES and not clauses.usage:
            clauses.usage = _USAGES[word]
        case "LEADING" | "TRAILING":
            clauses.sign = Sign(word == "LEADING", words.skip("SEPARATE"))
            words.skip("CHARACTER")
        case "REDEFINES":
            clauses.redefines = column_name(words.take())
        case "OCCURS":
            _read_occurs(words, clauses)
        case "ASCENDING" | "DESCENDING" | "INDEXED":
            words.skip("KEY", "BY")
            words.skip("IS")
            while words.name_is_next():
                words.take()
        case "VALUE":
            words.skip("IS")
            words.skip("ALL")
            if not _LITERAL.fullmatch(value := words.take()):
                raise LoadError(f"VALUE {value} is not supported")
        case "BLANK":
            words.skip("WHEN")
            words.skip("ZERO", "ZEROS", "ZEROES")
            clauses.blank_is_zero = True
        case "JUST" | "JUSTIFIED":
            words.skip("RIGHT")
        case "GLOBAL" | "EXTERNAL":
            pass
        case _ if word.isdecimal():
            raise LoadError(f"{word} is not a clause; is a full stop missing?")
        case _:
            raise LoadError(f"{word} is not supported here")


def _read_occurs(words: _Words, clauses: Clauses) -> None:
    clauses.occurs = words.count()
    if has_range := words.skip("TO"):
        clauses.fewest, clauses.occurs = clauses.occurs, words.count()
    words.skip("TIMES")
    if words.skip("DEPENDING"):
        words.skip("ON")
        clauses.depending_on = column_name(words.take())
        if words.skip("OF", "IN"):
            clauses.depending_on = f"{column_name(words.take())}_{clauses.depending_on}"
    elif has_range:
        raise LoadError("OCCURS with TO needs DEPENDING ON")
    if clauses.occurs < max(clauses.fewest, 1):
        raise LoadError("OCCURS allows no occurrence")
