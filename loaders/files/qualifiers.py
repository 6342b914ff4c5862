"""Refuses a file in which a column that is not loaded changes what the amounts mean."""

import re
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files.header import Header, letters
from loaders.files.sheet import Rows
from loaders.sources.values import trimmed

_QUALIFIER = (
    r"(debit(or)?credit|credit(or)?debit|drcr|crdr|dc|currency)(ind|indicator|flag|code)?"
    r"|credits?(amount)?"
)


class Qualifiers:
    def __init__(self, header: Header, table: Table) -> None:
        self._titles = {
            place: title.strip()
            for place, title in enumerate(header.titles)
            if table.files.qualifiers == "refuse"
            and place not in header.places.values()
            and re.fullmatch(_QUALIFIER, letters(title))
        }
        # For each, the first row of each of its first two values.
        self._rows: dict[int, dict[str, int]] = {place: {} for place in self._titles}
        self._has_signs = False

    def add_lines(self, rows: Rows, figures: Mapping[str, pa.Array]) -> None:
        for place, seen in self._rows.items():
            if figures and len(seen) < 2 and place < len(rows.columns):
                texts = pc.utf8_upper(trimmed(rows.columns[place]))
                for text in texts.drop_null().unique()[:2].to_pylist():
                    seen.setdefault(text, rows.numbers[pc.index(texts, text).as_py()])
        if self._rows and not self._has_signs:
            signs = (pc.starts_with(each.cast(pa.string()), "-") for each in figures.values())
            self._has_signs = any(each.true_count for each in signs)

    def finish(self) -> None:
        for place, seen in self._rows.items():
            title = self._titles[place]
            is_currency = "currency" in letters(title)
            if len(seen) > 1 and (is_currency or not self._has_signs):
                fault = "be in several currencies" if is_currency else "lack their signs"
                raise LoadError(
                    f"row {max(seen.values())}: the column {title!r} has a second value, so the "
                    f"amounts may {fault}. Declare that column and apply it in staging or, if "
                    "they add up as written, declare `qualifiers: ignore`."
                )
