"""Works out from PICTURE, USAGE and SIGN how a field is stored."""

import re
from dataclasses import dataclass
from typing import Literal

from loaders.errors import LoadError

Usage = Literal["display", "packed", "binary", "native"]

_MOST_DIGITS = 38
_MOST_BINARY_DIGITS = 18
_PLAIN_NUMBER = re.compile(r"(S?)(9*)V?(9*)")
_EDITED_NUMBER = re.compile(r"B*[-+$]*B*[Z*9,$+-]*(?:\.([Z*9$]*|\+*|-*))?B*(?:[-+]|CR|DB)?B*")
_TRAILING_SIGN = re.compile(r"B*(CR|DB|(?<![-+])[-+])?B*$")
# With either decimal point, one is thousands and the other thousandths.
_EITHER_WAY = re.compile(r"([^.,]*,|[-+$B]*[Z*9]{0,3}\.)(9{3}|([-+Z*$])\3\3)")
# Decimals are suppressed all or none, so `,ZZ9` is thousands.
_ONLY_WITH_A_POINT = re.compile(r".*,.*\..*|.*,.{3},.{3}|[^.]*,[^9].9|[^.]*\.(.?.?|.{4,})")
_ONLY_WITH_A_COMMA = re.compile(r".*\..*[.,].*|.*\.[^9].9|[^.]*,[^.,]{1,2}")
_SWAPPED = str.maketrans(".,", ",.")
_TEXT = re.compile(r"[XA9B0/]+")


@dataclass(frozen=True)
class Sign:
    is_leading: bool = False
    is_separate: bool = False


@dataclass(frozen=True)
class Storage:
    # `native` is COMP-5: binary that its picture does not limit.
    kind: Literal["text", "edited", "zoned", "packed", "binary", "native"]
    size: int
    picture: str
    digits: int = 0
    scale: int = 0
    sign: Sign | None = None
    blank_is_zero: bool = False
    # Of an edited picture: whether it has a comma for a point, and a point between thousands.
    has_decimal_comma: bool = False


def may_have_either_point(picture: str) -> bool:
    return _has_shape(picture, _EITHER_WAY)


def shows_a_point(picture: str) -> bool:
    return _has_shape(picture, _ONLY_WITH_A_POINT)


def shows_a_comma(picture: str) -> bool:
    return _has_shape(picture, _ONLY_WITH_A_COMMA)


def _has_shape(picture: str, shape: re.Pattern[str]) -> bool:
    return bool(shape.fullmatch(_TRAILING_SIGN.sub("", _symbols(picture))))


def _symbols(picture: str) -> str:
    return re.sub(r"([^()])\((0*[1-9]\d{0,5})\)", lambda run: run[1] * int(run[2]), picture)


def storage_of(
    picture: str, usage: Usage, sign: Sign, blank_is_zero: bool, decimal_point: str | None
) -> Storage:
    if decimal_point is None and shows_a_comma(picture):
        raise LoadError(f'PICTURE {picture} seems to need `decimal_point: ","` in the layout')
    symbols = _symbols(picture.translate(_SWAPPED) if decimal_point == "," else picture)
    plain = _PLAIN_NUMBER.fullmatch(symbols)
    if plain and "9" in symbols:
        digits, scale = symbols.count("9"), len(plain[3])
        if digits > (_MOST_BINARY_DIGITS if usage in ("binary", "native") else _MOST_DIGITS):
            raise LoadError(f"PICTURE {picture} has too many digits")
        signed = sign if plain[1] else None
        if usage == "display":
            size = digits + bool(signed and signed.is_separate)
            return Storage("zoned", size, picture, digits, scale, signed, blank_is_zero)
        binary_size = 2 if digits <= 4 else 4 if digits <= 9 else 8
        size = digits // 2 + 1 if usage == "packed" else binary_size
        return Storage(usage, size, picture, digits, scale, signed)
    if usage != "display":
        raise LoadError(f"PICTURE {picture} is not supported for a {usage} number")
    if _TEXT.fullmatch(symbols):
        return Storage("text", len(symbols), picture)
    if edited := _EDITED_NUMBER.fullmatch(symbols):
        return Storage(
            "edited",
            len(symbols),
            picture,
            scale=len(edited[1] or ""),
            sign=Sign() if re.search(r"[-+]|CR|DB", symbols) else None,
            # A picture that suppresses every digit writes zero as spaces.
            blank_is_zero=blank_is_zero or "9" not in symbols,
            has_decimal_comma=decimal_point == ",",
        )
    raise LoadError(f"PICTURE {picture} is not supported")
