"""A copybook as a tree of items, each with its place in the record."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from loaders.errors import LoadError
from loaders.mainframe.clauses import FILLER, Clauses, read_clauses
from loaders.mainframe.entries import entries
from loaders.mainframe.pictures import Sign, Storage, storage_of

LONGEST_RECORD = 1 << 20


@dataclass(eq=False)
class Item:
    clauses: Clauses
    parent: "Item | None" = None
    storage: Storage | None = None
    # The children, with those that share bytes together.
    areas: list[list["Item"]] = field(default_factory=list)
    # The items that share this one's bytes, itself among them.
    area: list["Item"] = field(default_factory=list)
    # Of the first occurrence, in a record whose tables are all full.
    offset: int = 0
    size: int = 0
    # The DEPENDING ON tables that come before it, and so may move it.
    follows: tuple["Item", ...] = ()

    def __str__(self) -> str:
        return self.clauses.name

    @property
    def occurs(self) -> int:
        return self.clauses.occurs or 1

    @property
    def extent(self) -> int:
        return self.size * self.occurs

    @property
    def path(self) -> list["Item"]:
        """From the outermost group down to this item."""
        return [*self.parent.path, self] if self.parent else []

    @property
    def tables(self) -> list["Item"]:
        return [item for item in self.path if item.clauses.occurs]

    @property
    def names(self) -> list[str]:
        """Its own name, then that name after each of its groups', the nearest first."""
        groups = [group for group in reversed(self.path[:-1]) if str(group) != FILLER]
        return [] if str(self) == FILLER else [str(self), *(f"{g}_{self}" for g in groups)]

    def descendants(self) -> Iterator["Item"]:
        for area in self.areas:
            for child in area:
                yield child
                yield from child.descendants()


def read_copybook(path: Path, decimal_point: str | None) -> Item:
    """A nameless group that holds the whole copybook."""
    try:
        record = _tree(path.read_text("utf-8-sig", errors="replace"), decimal_point)
        _place(record, 0, ())
    except OSError as error:
        raise LoadError(f"The copybook {path} cannot be read: {error.strerror}.") from None
    except LoadError as error:
        raise LoadError(f"{path.name}, {error}") from None
    if record.size > LONGEST_RECORD:
        raise LoadError(f"{path.name}: a record of {record.size:,} bytes is over the 1 MiB limit.")
    return record


def _tree(text: str, decimal_point: str | None) -> Item:
    record = latest = Item(Clauses(level=0))
    for line, words in entries(text):
        try:
            if clauses := read_clauses(words):
                while latest.parent and latest.clauses.level >= clauses.level:
                    latest = latest.parent
                latest = _add(latest, clauses, decimal_point)
        except LoadError as error:
            cause = str(error) if str(error).endswith("?") else f"{error}."
            raise LoadError(f"line {line}, {' '.join(words[:2])}: {cause}") from None
    if not record.areas:
        raise LoadError("line 1: the copybook describes no field.")
    return record


def _add(group: Item, clauses: Clauses, decimal_point: str | None) -> Item:
    if group.storage:
        raise LoadError(f"it lies within {group}, which has a PICTURE")
    has_own_sign = clauses.sign is not None
    clauses.usage = clauses.usage or group.clauses.usage
    clauses.sign = clauses.sign or group.clauses.sign
    item = Item(clauses, group)
    if clauses.picture:
        usage, sign = clauses.usage or "display", clauses.sign or Sign()
        item.storage = storage_of(
            clauses.picture, usage, sign, clauses.blank_is_zero, decimal_point
        )
        if has_own_sign and not (item.storage.kind == "zoned" and item.storage.sign):
            raise LoadError("SIGN needs a display number whose PICTURE starts with S")
    if clauses.depending_on and group.tables:
        raise LoadError("DEPENDING ON within another OCCURS is not supported")
    before = group.areas[-1] if group.areas else []
    if clauses.level == 1 and before:
        # The records of one file all start at its first byte.
        if before[0].clauses.level != 1:
            raise LoadError("level 01 follows fields that belong to no record")
    elif not clauses.redefines:
        group.areas.append([])
    elif clauses.redefines not in map(str, before):
        raise LoadError(f"it REDEFINES {clauses.redefines}, which is not the item before it")
    item.area = group.areas[-1]
    item.area.append(item)
    return item


def _place(item: Item, offset: int, follows: tuple[Item, ...]) -> tuple[Item, ...]:
    """Gives the DEPENDING ON tables that whatever comes next follows."""
    item.offset, item.follows = offset, follows
    if item.storage:
        item.size = item.storage.size
    elif not item.areas:
        raise LoadError(f"{item}: it has neither a PICTURE nor fields.")
    for area in item.areas:
        afterwards = [_place(child, offset + item.size, follows) for child in area]
        if len(area) > 1 and set(afterwards) != {follows} and not is_last(area[0]):
            raise LoadError(f"{area[0]}: fields after a REDEFINES that varies are not supported.")
        follows = afterwards[0]
        item.size += max(child.extent for child in area)
    return (*follows, item) if item.clauses.depending_on else follows


def is_last(item: Item) -> bool:
    """Whether nothing comes after it in the record."""
    return all(
        step.parent and step.area is step.parent.areas[-1] and not step.parent.clauses.occurs
        for step in item.path
    )
