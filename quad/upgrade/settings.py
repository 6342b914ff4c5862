"""Merges dbt_project.yml key by key, since by lines an edit would conflict with its neighbours.

It works on the user's own text, so that their comments and layout stay.
"""

import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import yaml

from quad.errors import QuadError

ABSENT: Any = object()
# These say how the release's models fit together. Every other variable is the site's.
WIRING = ("subjects", "star_subjects")

MergeLines = Callable[[bytes, bytes, bytes], bytes]


@dataclass(frozen=True)
class Entry:
    """A key of a block mapping, and its lines without their margin."""

    comments: str
    text: str
    # Where the lines of the mapping under it begin, if it has one.
    inner_start: int | None

    def split(self) -> tuple[str, str]:
        lines = self.text.splitlines(keepends=True)
        return "".join(lines[: self.inner_start]), "".join(lines[self.inner_start :])


def merge_settings(
    given: bytes, own: bytes, new: bytes, merge_lines: MergeLines
) -> tuple[bytes, list[str]]:
    """The merged text, and what to tell of it."""
    merge = _Merge(merge_lines)
    values = [yaml.safe_load(text) or {} for text in (given, own, new)]
    try:
        text = merge.mapping((), own.decode(), new.decode(), *values)
    except (yaml.YAMLError, UnicodeDecodeError):
        raise QuadError(
            "Nothing was upgraded. Write dbt_project.yml in UTF-8, as one document with a key "
            "to a line, then run `quad upgrade`."
        ) from None
    return (text.encode() if merge.has_changed else own), merge.notes


@dataclass
class _Merge:
    merge_lines: MergeLines
    notes: list[str] = field(default_factory=list)
    has_changed: bool = False

    def mapping(
        self, path: tuple[str, ...], own_text: str, new_text: str, given: Any, own: Any, new: Any
    ) -> str:
        margin, own_entries = _entries(own_text)
        new_entries = _entries(new_text)[1]
        keys = list(own_entries)
        for before, key in pairwise([None, *new_entries]):
            if key not in keys:
                keys.insert(keys.index(before) + 1 if before is not None else len(keys), key)
        merged = (
            self._entry(
                (*path, key),
                own_entries.get(key),
                new_entries.get(key),
                *(values.get(key, ABSENT) for values in (given, own, new)),
            )
            for key in keys
        )
        return textwrap.indent("".join(merged), margin)

    def _entry(
        self,
        path: tuple[str, ...],
        mine: Entry | None,
        release: Entry | None,
        given: Any,
        own: Any,
        new: Any,
    ) -> str:
        is_variable = path[0] == "vars" and len(path) > 1
        is_the_sites = is_variable and path[1] not in WIRING
        if mine is None:
            # The models need every variable, so one that was deleted comes back.
            is_needed = given is ABSENT or (is_variable and len(path) == 2)
            if release is None or own is not ABSENT or not is_needed:
                return ""
            self._tell(path, f"is new: {_shown(new)}")
            return release.comments + release.text
        if release is None:
            if own == given and not is_the_sites:
                self._tell(path, "is gone")
                return ""
        elif mine.inner_start and release.inner_start:
            head, inner = mine.split()
            known = given if isinstance(given, dict) else {}
            return (
                mine.comments
                + head
                + self.mapping(path, inner, release.split()[1], known, own, new)
            )
        elif new not in (given, own):
            if own == given and not is_the_sites:
                self._tell(path, f"is now {_shown(new)}")
                return mine.comments + release.text
            if not is_variable:
                self.has_changed = True
                conflict = self.merge_lines(b"", mine.text.encode(), release.text.encode())
                return mine.comments + conflict.decode()
            if given is not ABSENT:
                name = ".".join(map(str, path))
                self.notes.append(f"{name} stays as it is. The release has {_shown(new)}.")
        return mine.comments + mine.text

    def _tell(self, path: tuple[str, ...], change: str) -> None:
        self.has_changed = True
        self.notes.append(f"{'.'.join(map(str, path))} {change}")


def _entries(text: str) -> tuple[str, dict[Any, Entry]]:
    """A block mapping's margin, and its entries. Each has the comments above it."""
    lines = (text if text.endswith("\n") else text + "\n").splitlines(keepends=True)
    keys = _keys(text)
    margin = " " * keys[0][0].start_mark.column

    def first_comment(line: int) -> int:
        while line and lines[line - 1].strip()[:1] in ("", "#"):
            line -= 1
        return line

    def cut(start: int, end: int) -> str:
        return "".join(line.removeprefix(margin) for line in lines[start:end])

    starts = [0, *(first_comment(key.start_mark.line) for key, _ in keys[1:]), len(lines)]
    entries = {}
    for (key, inner_line), (start, end) in zip(keys, pairwise(starts), strict=True):
        line = key.start_mark.line
        inner_start = first_comment(inner_line) - line if inner_line else None
        name = key.value if key.style or key.value == "<<" else yaml.safe_load(key.value)
        entries[name] = Entry(cut(start, line), cut(line, end), inner_start)
    return margin, entries


def _keys(text: str) -> list[tuple[Any, int | None]]:
    """Each outermost key, and the line on which a block mapping under it starts.

    From tokens, since a part of a file may use an anchor that is defined in another.
    """
    keys: list[tuple[Any, int | None]] = []
    depth = 0
    tokens: list[Any] = list(yaml.scan(text))
    for token, following in pairwise(tokens):
        if token.id in ("<block mapping start>", "<block sequence start>", "{", "["):
            depth += 1
        elif token.id in ("<block end>", "}", "]"):
            depth -= 1
        elif depth == 1 and token.id == "?" and following.id == "<scalar>":
            keys.append((following, None))
        elif (
            depth == 1 and token.id in (":", "<anchor>") and following.id == "<block mapping start>"
        ):
            keys[-1] = keys[-1][0], following.start_mark.line
    if not keys or len({key.start_mark.line for key, _ in keys}) < len(keys):
        raise yaml.YAMLError
    return keys


def _shown(value: object) -> str:
    return json.dumps(value, default=str)
