"""Dates as people write them, made ISO. Day-first or month-first holds for a whole file.

Only each distinct day and time of day passes through Python.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property, lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from loaders.declarations import Column
from loaders.files.sheet import NO_TEXT, Sheet, each_distinct, refuse_first

ORDERS = ("day_first", "month_first")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
# SAS puts a colon before the time, and Oracle writes it with points.
_DAY_AND_TIME = (
    r"(?s)^(?P<day>.*?)(?:(?:T|,?\s+|:)"
    r"(?P<time>\d{1,2}:\d\d.*|\d\d\.\d\d\.\d\d(?:\.\d+(?: [AP]M)?| [AP]M)))?$"
)
_TIME = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.](\d\d)(\.\d+)?)? ?([ap]m)?", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_SHORT_YEAR = re.compile(r"(\d\d)([-/.])(\d\d?)\2(\d\d)")
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
# 1954 to 2099. A smaller number is more likely a year or a mistake.
_SERIALS = range(20_000, 73_051)


@dataclass
class Dates:
    sheet: Sheet
    columns: Sequence[Column]
    declared_order: str | None

    def made_iso(self, texts: pa.Array, column: Column) -> pa.Array:
        """Null for what is no date. In a text column, also for what is in doubt."""
        encoded = texts.dictionary_encode()
        days, times = _days_and_times(encoded.dictionary)

        def iso(day: str) -> str | None:
            first, second = readings(day)
            moment = first
            if (first or second) and _SHORT_YEAR.fullmatch(day) and self._year_may_be_first:
                if column.data_type == "text":
                    return None
                refuse_first(
                    pc.equal(days, day).take(encoded.indices),
                    "may have its year first or last. Declare `date_order` if it is last, "
                    "or else `timestamp_format`",
                )
            if first != second:
                order, reason = self._order
                moment = (first, second)[ORDERS.index(order)] if order else None
                if moment is None and column.data_type != "text":
                    refuse_first(pc.equal(days, day).take(encoded.indices), reason)
            if moment and (moment.time() == time() or column.time_of_day == "drop"):
                return moment.date().isoformat()
            return moment.isoformat(" ") if moment else None

        written = each_distinct(days, iso)
        if column.time_of_day != "drop":
            written = pc.binary_join_element_wise(written, each_distinct(times, _iso_time), "")
        return pc.if_else(pc.equal(days, ""), NO_TEXT, written).take(encoded.indices)

    @cached_property
    def _order(self) -> tuple[str | None, str]:
        """The file's order, and what to say of a date that it does not settle."""
        if self.declared_order:
            return self.declared_order, f"contradicts the declared {self.declared_order}"
        # A text column refuses nothing, so a contradiction has to be found beforehand.
        reads_all = any(column.data_type == "text" for column in self.columns)
        shown: dict[str, int] = {}
        for order, row in self._evidence():
            shown.setdefault(order, row)
            if not reads_all:
                break
        if len(shown) == 1:
            [(order, row)] = shown.items()
            return order, f"contradicts row {row}, which is {order}"
        return None, (
            "may be day-first or month-first, and nothing in the file says which. "
            "Declare `date_order`: day_first or month_first"
        )

    @cached_property
    def _year_may_be_first(self) -> bool:
        """As in 24/01/15. A file has more days than years, and dashes suggest ISO's order."""
        if self.declared_order:
            return False
        firsts, lasts, has_dashes = set(), set(), False
        for column in self.columns:
            for texts, _ in self.sheet.texts(column.name):
                days, _ = _days_and_times(pc.utf8_trim_whitespace(texts.drop_null().unique()))
                for parts in filter(None, map(_SHORT_YEAR.fullmatch, days.unique().to_pylist())):
                    if any(readings(parts[0])) and not _date(parts[1], parts[3], parts[4]):
                        return False
                    firsts.add(parts[1])
                    lasts.add(parts[4])
                    has_dashes |= parts[2] == "-"
                if len(firsts) > len(lasts) + 2:
                    return False
        return len(lasts) >= len(firsts) if has_dashes else len(lasts) > 2 * len(firsts)

    def _evidence(self) -> Iterator[tuple[str, int]]:
        for column in self.columns:
            for texts, numbers in self.sheet.texts(column.name):
                distinct = texts.drop_null().unique()
                days, _ = _days_and_times(pc.utf8_trim_whitespace(distinct))
                for day in days.unique().to_pylist():
                    first, second = readings(day)
                    if (first is None) != (second is None):
                        text = distinct[pc.index(days, day).as_py()]
                        yield ORDERS[first is None], numbers[pc.index(texts, text).as_py()]


def are_dates(texts: pa.Array) -> pa.Array:
    """In either order."""
    encoded = pc.utf8_trim_whitespace(texts).fill_null("").dictionary_encode()
    days = _days_and_times(encoded.dictionary)[0]
    known = [day for day in days.unique().to_pylist() if any(readings(day))]
    return pc.is_in(days, pa.array(known, pa.string())).take(encoded.indices)


@lru_cache(2**16)
def readings(day: str) -> tuple[datetime | None, datetime | None]:
    """What it means if the day comes first, and if the month does."""
    day = _WEEKDAY.sub("", day.lower())
    if parts := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", day):
        first, _, second, year = parts.groups()
        return _date(year, second, first), _date(year, first, second)
    only = _whatever_the_order(day)
    return only, only


def _whatever_the_order(day: str) -> datetime | None:
    if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", day) or re.fullmatch(
        r"((?:19|20)\d\d)(\d\d)(\d\d)", day
    ):
        return _date(*parts.groups())
    if re.fullmatch(r"(19|20)\d{12}", day):
        with suppress(ValueError):
            return datetime.strptime(day, "%Y%m%d%H%M%S")
    if re.fullmatch(r"\d{5}(\.\d+)?", day) and int(day[:5]) in _SERIALS:
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(float(day) * 86_400))
    day = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", day)
    for pattern in (
        r"(?P<day>\d\d?)[-/. ]*(?P<month>[a-z]{3,})[-/., ]*(?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]{3,})[-/. ]*(?P<day>\d\d?)[-/, ]+(?P<year>\d{4}|\d\d)",
        r"(?P<year>\d{4})[-/ ](?P<month>[a-z]{3,})[-/ ](?P<day>\d\d?)",
    ):
        if parts := re.fullmatch(pattern, day):
            for month, name in enumerate(_MONTHS, start=1):
                if name.startswith(parts["month"]):
                    return _date(parts["year"], str(month), parts["day"])
    return None


def _date(year: str, month: str, day: str) -> datetime | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return datetime(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _days_and_times(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    parts = pc.extract_regex(texts, _DAY_AND_TIME)
    return parts.field("day"), parts.field("time")


def _iso_time(text: str) -> str:
    """With a space before it. One that has a zone is left, for its type to judge."""
    if not (parts := _TIME.fullmatch(text)):
        return text and f" {text}"
    hour, minute, second, fraction, half = parts.groups("")
    if half and 1 <= int(hour) <= 12:
        hour = str(int(hour) % 12 + 12 * (half.lower() == "pm"))
    written = f" {hour:0>2}:{minute}:{second or '00'}{fraction}"
    return "" if written == " 00:00:00" else written
