"""Recurring extracts: the dbt exposures that have `config.meta.feed`. Jinja is not run."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import psycopg2
import yaml
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from quad.errors import QuadError
from quad.extracts.file_format import Format
from quad.project import Project

FOLDER = "extracts"
REF = re.compile(r"""\s*ref\(\s*['"](\w+)['"]\s*\)\s*""")


class Feed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Required, so that a forgotten line does not send everyone's rows.
    reader: str = Field(alias="as", min_length=1)
    format: Format = Format.CSV
    filters: list[str] = []
    query: str | None = None
    to: str | None = None
    changes_only: bool = True
    keep: PositiveInt | None = None
    group_may_read: bool = False


def write_feeds(project: Project, only: Sequence[str] = (), *, full: bool = False) -> bool:
    """Says whether all were written. One that fails does not stop the rest."""
    exposures = declared(project)
    if unknown := [name for name in only if name not in exposures]:
        choices = f"Choose from {', '.join(exposures)}." if exposures else "None is declared."
        raise QuadError(f"There is no feed {unknown[0]!r}. {choices}")
    all_written = True
    for name in only or exposures:
        try:
            print(f"Feed {name}: {_write(project, name, exposures, full)}", flush=True)
        except (QuadError, OSError, psycopg2.Error) as error:
            said = str(error).strip().splitlines()[0]
            print(f"Feed {name} was not written: {said}", file=sys.stderr)
            all_written = False
    return all_written


def declared(project: Project) -> dict[str, dict[str, Any]]:
    """Each enabled feed's exposure, by name."""
    found = {}
    for path in sorted((project.folder / "models").rglob("*.y*ml")):
        try:
            for exposure in _feeds_in(path):
                if exposure["name"] in found:
                    raise QuadError(f"Two feeds are named {exposure['name']!r}. Rename one.")
                found[exposure["name"]] = exposure
        except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
            raise QuadError(f"Cannot read the exposures in {path}: {error}") from error
    return found


def folders(project: Project) -> set[Path]:
    return {_folder(project, exposure) for exposure in declared(project).values()}


def _feeds_in(path: Path) -> Iterator[dict[str, Any]]:
    text = path.read_bytes()
    # Parsing every model's YAML would slow each night.
    if b"exposures" in text and b"feed" in text:
        for exposure in (yaml.safe_load(text) or {}).get("exposures") or []:
            config = exposure.get("config") or {}
            meta = (exposure.get("meta") or {}) | (config.get("meta") or {})
            if "feed" in meta and config.get("enabled", True):
                yield exposure | {"feed": meta["feed"] or {}}


def _write(project: Project, name: str, exposures: dict[str, dict[str, Any]], full: bool) -> str:
    # A project with no feed should not wait for pyarrow.
    from quad.extracts.extract import LAST, write_extract
    from quad.extracts.manifest import Request
    from quad.extracts.withdrawal import withdraw_revoked

    feed = _settings(exposures[name])
    folder = _folder(project, exposures[name])
    for other in exposures.keys() - {name}:
        if _folder(project, exposures[other]) == folder:
            raise QuadError(f"{other} writes to {folder} too. Give each its own `to`.")
    withdraw_revoked(project, folder, feed.reader)
    source = feed.query or _only_view(exposures[name])
    return write_extract(
        project,
        Request(source=source, filters=feed.filters, reader=feed.reader, format=feed.format),
        folder,
        since=LAST if feed.changes_only and not full else None,
        keep=feed.keep,
        group_may_read=feed.group_may_read,
    )


def _settings(exposure: dict[str, Any]) -> Feed:
    if "{{" in str(exposure["feed"]):
        raise QuadError("Jinja is not run in config.meta.feed. Write the values themselves.")
    try:
        return Feed.model_validate(exposure["feed"])
    except ValidationError as error:
        faults = [
            f"{'.'.join(['config.meta.feed', *map(str, each['loc'])])}: {each['msg']}"
            for each in error.errors()
        ]
        raise QuadError("; ".join(faults)) from None


def _folder(project: Project, exposure: dict[str, Any]) -> Path:
    """Of any feed, even one whose other settings are faulty."""
    to = exposure["feed"].get("to") if isinstance(exposure["feed"], dict) else None
    return (project.folder / Path(str(to or f"{FOLDER}/{exposure['name']}")).expanduser()).resolve()


def _only_view(exposure: dict[str, Any]) -> str:
    parents = exposure.get("depends_on") or []
    view = REF.fullmatch(str(parents[0])) if len(parents) == 1 else None
    if not view:
        raise QuadError("It needs exactly one ref() under `depends_on`, or else a `query`.")
    return view[1]
