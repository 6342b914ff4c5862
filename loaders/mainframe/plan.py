"""Joins a layout to its copybook, and finds the field that a column's name means."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

from loaders.errors import LoadError
from loaders.mainframe.copybook import Item, read_copybook
from loaders.mainframe.layout import Layout, RecordTypes
from loaders.mainframe.pictures import may_have_either_point, shows_a_point

RECORD_NUMBER = "record_number"
OCCURRENCE_NUMBER = "occurrence_number"


@dataclass(frozen=True)
class Column:
    name: str
    item: Item
    # For each OCCURS around it but the one that gives the rows, the occurrence, counted from 0.
    subscripts: tuple[tuple[Item, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Choice:
    field: Item
    # Every type, the skipped ones last.
    values: list[str]
    first_skipped: int
    # For each item of the areas that it decides, the places in `values` of the types that hold it.
    holders: dict[Item, list[int]]


class Plan:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.record = read_copybook(layout.copybook, layout.decimal_point)
        self._items = list(self.record.descendants())
        self._named: dict[str, list[Item]] = defaultdict(list)
        for item in self._items:
            for name in dict.fromkeys(item.names):
                self._named[name].append(item)
        self.rows = self._row_table(layout.rows) if layout.rows else None
        self.blank_as_zero = set(map(self._number, layout.blank_as_zero))
        self.invalid_as_null = set(map(self._number, layout.invalid_as_null))
        self.in_every_record = set(map(self._item, layout.in_every_record))
        self.choices = [self._choice(types) for types in layout.record_types]
        self.choice_of = {item: choice for choice in self.choices for item in choice.holders}
        if len(self.choice_of) < sum(len(choice.holders) for choice in self.choices):
            raise self._refusal("two entries of record_types choose within one REDEFINES")
        self.counters = {
            table: self._counter(table, table.clauses.depending_on)
            for table in self._items
            if table.clauses.depending_on
        }
        self.omits_unused = self._omits_unused()
        self.record_length = layout.record_length or self.record.size
        if self.record_length < self.record.size:
            raise self._refusal(f"its {self.record.size} bytes do not fit the record_length")
        self._check_deciders()

    def column(self, name: str) -> Column:
        found = []
        parts = name.split("_")
        for cut in range(len(parts), 0, -1):
            numbers = parts[cut:]
            if not all(number.isdecimal() for number in numbers):
                break
            for item in self._named.get("_".join(parts[:cut]), ()):
                tables = self._numbered_tables(item)
                subscripts = tuple((t, int(n) - 1) for t, n in zip(tables, numbers, strict=False))
                fits = all(0 <= index < table.occurs for table, index in subscripts)
                if item.storage and len(tables) == len(numbers) and fits:
                    found.append(Column(name, item, subscripts))
        if not found:
            close = get_close_matches(name, self.column_names(), n=1)
            raise self._refusal(f"no field is {name}" + "".join(f"; {c} is near" for c in close))
        self._require_one(name, [column.item for column in found])
        for item in found[0].item.path:
            if item in self.choice_of and not item.names and not self.is_always_held(item):
                raise self._refusal(f"{name} is in a FILLER, which record_types cannot take")
            if len(item.area) > 1 and not self.is_decided(item):
                raise self._refusal(
                    f"{name} shares its bytes with another item; name {item} in record_types, "
                    "or in in_every_record if all records hold it"
                )
        self._require_known_point(found[0])
        return found[0]

    def column_names(self) -> list[str]:
        names = []
        for item in self._items:
            if item.storage and item.names:
                name = next((n for n in item.names if len(self._named[n]) == 1), str(item))
                ranges = [range(1, table.occurs + 1) for table in self._numbered_tables(item)]
                names += ["_".join([name, *map(str, ns)]) for ns in itertools.product(*ranges)]
        return names

    def has_item(self, name: str) -> bool:
        return name in self._named

    def is_decided(self, item: Item) -> bool:
        return item in self.choice_of or self.is_always_held(item)

    def is_always_held(self, item: Item) -> bool:
        # FILLER cannot be named. It is how a copybook gives the parts of the item it redefines.
        return (item if item.names else item.area[0]) in self.in_every_record

    def _require_known_point(self, column: Column) -> None:
        picture = column.item.clauses.picture or ""
        if self.layout.decimal_point or not may_have_either_point(picture):
            return
        if not any(shows_a_point(item.clauses.picture or "") for item in self._items):
            raise self._refusal(
                f"{column.name} ({picture}) may have thousands or decimals. "
                'Declare `decimal_point`: "." or, under DECIMAL-POINT IS COMMA, ","'
            )

    def _numbered_tables(self, item: Item) -> list[Item]:
        return [table for table in item.tables if table is not self.rows]

    def _item(self, name: str) -> Item:
        if name not in self._named:
            raise self._refusal(f"no item is {name}")
        self._require_one(name, self._named[name])
        return self._named[name][0]

    def _require_one(self, name: str, items: list[Item]) -> None:
        if len(items) > 1:
            places = " or ".join(".".join(map(str, item.path)) for item in items)
            raise self._refusal(f"{name} may be {places}; put its group's name and _ before it")

    def _number(self, name: str) -> Item:
        item = self._item(name)
        if not item.storage or item.storage.kind == "text":
            raise self._refusal(f"{name} is not a number")
        return item

    def _row_table(self, name: str) -> Item:
        table = self._item(name)
        if table.tables != [table]:
            raise self._refusal(f"rows must name an OCCURS that is in no other, and {name} is not")
        return table

    def _counter(self, table: Item, name: str) -> Item:
        counter = self._number(name)
        assert counter.storage
        if counter.storage.scale or counter.tables or counter.offset >= table.offset:
            raise self._refusal(f"{table} must depend on a single whole number before it")
        return counter

    def _choice(self, types: RecordTypes) -> Choice:
        field = self._item(types.field)
        if not field.storage or field.tables:
            raise self._refusal(f"the record type {field} must be a field outside any OCCURS")
        values = [value.rstrip() for value in (*types.take, *types.skip)]
        if field.storage.kind != "text":
            values = [value.lstrip("0") for value in values]
        if len(set(values)) < len(values):
            raise self._refusal(f"record_types gives a value of {field} twice")
        holders: dict[Item, list[int]] = {}
        for place, names in enumerate(types.take.values()):
            for item in map(self._item, names):
                if len(item.area) == 1:
                    raise self._refusal(f"record_types takes {item}, which is in no REDEFINES")
                for other in item.area:
                    holders.setdefault(other, [])
                holders[item].append(place)
        return Choice(field, values, len(types.take), holders)

    def _omits_unused(self) -> bool:
        said = self.layout.unused_occurrences
        moved = next((item for item in self._items if item.follows), None)
        if moved and not said and self.layout.records == "fixed":
            raise self._refusal(
                f"{moved} follows {moved.follows[-1]}, whose length varies; "
                "say whether unused_occurrences are omitted or padded"
            )
        return said != "padded"

    def _check_deciders(self) -> None:
        """Types are read in the order given, and then counts, so each must be known by then."""
        for table in self.counters:
            if not all(len(item.area) == 1 or self.is_decided(item) for item in table.path):
                raise self._refusal(f"{table} is in a REDEFINES that record_types does not choose")
        for place, choice in enumerate(self.choices):
            if choice.field.follows:
                raise self._refusal(f"the record type {choice.field} follows a DEPENDING ON")
            for later in self.choices[place + 1 :]:
                if any(item in later.holders for item in choice.field.path):
                    raise self._refusal(f"record_types must give {later.field} first")

    def _refusal(self, cause: str) -> LoadError:
        return LoadError(f"{self.layout.copybook.name}: {cause}.")
