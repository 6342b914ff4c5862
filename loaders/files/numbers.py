"""Numbers as people write them, made plain. One decimal mark holds for a whole file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from loaders import data_types
from loaders.declarations import Column
from loaders.files.sheet import Sheet, each_distinct, matches, refuse_first

_SYMBOLS = {"USD": "$", "US$": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹"}
_CURRENCY = (
    r"[A-Z]{1,2}\$|\p{Sc}|kr\.?|zł|Kč|USD|GBP|EUR|JPY|INR|CAD|AUD|NZD|CHF"
    r"|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|CNY|HKD|SGD|MXN|BRL"
)
_DIGITS = r"[\d.,][\d.,' ]*?"
_REWRITES = [
    (r"[\x{a0}\x{202f}\x{2009}]", " "),
    (r"[\x{2212}\x{2013}]", "-"),
    (r"\x{2019}", "'"),
    # Zero, in a spreadsheet's accounting format.
    (rf"^((?:{_CURRENCY}) *-|- *(?:{_CURRENCY}))$", "0"),
    (rf"^([-+( ]*)(?:{_CURRENCY}) *", r"\1"),
    (rf" *(?:{_CURRENCY})([-) ]*)$", r"\1"),
    (rf"^\( *({_DIGITS}) *\)$", r"-\1"),
    (rf"^({_DIGITS}) *(?:-|(?i:cr))$", r"-\1"),
    (rf"^({_DIGITS}) *(?:\+|(?i:dr))$", r"\1"),
    (r"^([-+]) +", r"\1"),
]
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass
class Numbers:
    sheet: Sheet
    columns: Sequence[Column]
    declared_mark: str | None
    _currencies: dict[str, set[str]] = field(default_factory=dict)

    def are_plain(self, texts: pa.Array, column: Column) -> bool:
        """Whether they fit the column as they stand, which is quick to see."""
        if column.data_type in data_types.INTEGER_BITS:
            most_digits = len(str(2 ** (data_types.INTEGER_BITS[column.data_type] - 1))) - 1
            longest = pc.max(pc.binary_length(texts)).as_py() or 0
            return longest <= most_digits and not pc.ascii_is_decimal(texts).false_count
        precision, scale = data_types.precision_and_scale(column.data_type) or (2, 1)
        if not 0 < scale < precision:
            return False
        pattern = rf"^-?\d{{1,{precision - scale}}}(\.\d{{1,{scale}}})?$"
        if column.data_type == "numeric":
            pattern = r"^-?\d+(\.\d+)?$"
        if pc.match_substring_regex(texts, pattern).false_count:
            return False
        return not pc.match_substring(texts, ".").true_count or self._evidence[0] == "."

    def made_plain(self, texts: pa.Array, column: Column) -> pa.Array:
        """What is no number is left as it was."""
        self._refuse_mixed_currencies(texts, column)
        signed = _with_plain_signs(texts)
        mark = self._mark(signed, column)
        fits = matches(signed, _written_with(mark))
        contradicts = pc.and_not(matches(signed, _written_with(_OTHER[mark])), fits)
        if contradicts.true_count:
            refuse_first(
                contradicts, f"has no decimal {_MARK_NAMES[mark]}, as {self._evidence[1]} has"
            )
        plain = pc.replace_substring_regex(signed, f"[{_OTHER[mark]}' ]", "")
        plain = pc.if_else(fits, pc.replace_substring(plain, ",", "."), texts)
        if self.sheet.decimal_mark:  # No spreadsheet has shortened these.
            plain = pc.replace_substring_regex(plain, r"(\d)E\+", r"\1e+")
        return _without_float_noise(_with_exact_exponents(plain, column), column)

    def _mark(self, signed: pa.Array, column: Column) -> str:
        if not matches(signed, "[.,]").true_count:
            return "."
        if mark := self._evidence[0]:
            return mark
        # Only 1,234 or 1.234 is left. Where commas part the fields, decimals mostly have points.
        _, scale = data_types.precision_and_scale(column.data_type) or (0, 3)
        has_thousandths = scale > 2 and column.data_type not in data_types.INTEGER_BITS
        has_commas, has_semicolons = (self.sheet.delimiter == each for each in ",;")
        is_sure = {
            ".": has_commas or (has_thousandths and not has_semicolons),
            ",": has_commas and not has_thousandths,
        }
        for mark in ".,":
            in_doubt = matches(signed, rf"^[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}$")
            if not is_sure[mark] and in_doubt.true_count:
                refuse_first(
                    in_doubt,
                    "may have decimals or thousands, and nothing in the file says which. "
                    'Declare `decimal_mark`: "." or ","',
                )
        return "."

    @cached_property
    def _evidence(self) -> tuple[str | None, str]:
        """The file's decimal mark, and what shows it."""
        if mark := self.sheet.decimal_mark or self.declared_mark:
            return mark, "the declared `decimal_mark`"
        for rows in self.sheet.rows():
            for column in self.columns:
                texts = rows.columns[self.sheet.header.places[column.name]]
                has_mark = matches(texts, "[.,]")
                # The first few nearly always settle it.
                for end in (100, len(texts)):
                    signed = _with_plain_signs(
                        pc.utf8_trim_whitespace(texts.filter(has_mark)[:end])
                    )
                    point, comma = (matches(signed, _written_with(mark)) for mark in ".,")
                    if (place := pc.index(pc.xor(point, comma), True).as_py()) >= 0:
                        row = rows.numbers[pc.indices_nonzero(has_mark)[place].as_py()]
                        return "." if point[place].as_py() else ",", f"row {row}"
        return None, ""

    def _refuse_mixed_currencies(self, texts: pa.Array, column: Column) -> None:
        seen = self._currencies.setdefault(column.name, set())
        pattern = rf"^[-+(\d.,'\pZ]*(?P<sign>{_CURRENCY})[-()\d.,'\pZ]*$"
        signs = pc.struct_field(pc.extract_regex(texts, pattern), "sign")
        for sign in signs.drop_null().unique().to_pylist():
            seen.add(_SYMBOLS.get(sign, sign))
            if len(seen) > 1:
                refuse_first(pc.equal(signs, sign), "is in another currency than earlier rows")


def are_numbers(texts: pa.Array) -> bool:
    signed = _with_plain_signs(texts)
    return any(not matches(signed, _written_with(mark)).false_count for mark in ".,")


def _with_plain_signs(texts: pa.Array) -> pa.Array:
    is_dressed = matches(texts, r"[^-\d.,]|.-")
    dressed = texts.filter(is_dressed)
    if matches(dressed, r"[\x{ff01}-\x{ff5e}]").true_count:
        dressed = each_distinct(dressed, lambda text: text.translate(_FULL_WIDTH))
    for pattern, replacement in _REWRITES:
        dressed = pc.replace_substring_regex(dressed, pattern, replacement)
    return pc.replace_with_mask(texts, is_dressed, dressed)


def _written_with(mark: str) -> str:
    """Groups are of three digits, or of two and then three as in India."""
    gap = f"[{_OTHER[mark]}' ]"
    grouped = rf"[1-9]\d{{0,2}}({gap}\d{{3}})+|[1-9]\d?({gap}\d\d)+{gap}\d{{3}}"
    return rf"^[-+]?(({grouped}|\d+)([{mark}]\d*)?|[{mark}]\d+)$"


def _with_exact_exponents(texts: pa.Array, column: Column) -> pa.Array:
    """1.23450E+03 has every cent. A spreadsheet's 1.23457E+11 has not, and is left."""
    _, scale = data_types.precision_and_scale(column.data_type) or (0, 0)

    def plain(text: str) -> str:
        number = Decimal(text)
        return f"{number:f}" if int(number.as_tuple().exponent) <= -scale else text

    has_exponent = matches(texts, r"^[-+]?\d(\.\d+)?E\+\d\d?$")
    return pc.replace_with_mask(
        texts, has_exponent, each_distinct(texts.filter(has_exponent), plain)
    )


def _without_float_noise(texts: pa.Array, column: Column) -> pa.Array:
    """0.30000000000000004 is 0.30. A real further decimal is left, to be refused."""
    _, scale = data_types.precision_and_scale(column.data_type) or (0, None)
    if scale is None or scale > 8:
        return texts
    noisy = rf"^-?\d{{1,12}}\.\d{{{scale}}}(0{{5}}|9{{5}})\d{{0,18}}$|^-?\d(\.\d+)?[eE]-1\d$"
    is_noisy = matches(texts, noisy)
    if not is_noisy.true_count:
        return texts
    exact = texts.filter(is_noisy).cast(pa.decimal256(60, 40))
    rounded = pc.round(exact, scale).cast(pa.decimal128(38, scale)).cast(pa.string())
    return pc.replace_with_mask(texts, is_noisy, rounded)
