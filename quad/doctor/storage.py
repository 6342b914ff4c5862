"""Checks that the project's folder and the archive can be written, and have room."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from loaders.archive.place import Archive
from loaders.errors import LoadError, explain
from quad.findings import Finding, Verdict, judged
from quad.project import Project

GIGABYTE = 10**9
LEAST_FREE = GIGABYTE
ARCHIVE_REMEDY = "or correct [destination.archive] in .dlt/secrets.toml"


def examine_disk(project: Project) -> Iterator[Finding]:
    inside = [project.folder / name for name in (".quad", ".quad/work", "logs", "target")]
    # The work folder may be a link to another disk.
    yield _folders("disk", [project.folder, *inside], "or move the project")


def examine_archive(project: Project) -> Iterator[Finding]:
    try:
        with Archive.configured().opened() as top:
            if "file" not in top.filesystem.protocol:
                # Unlike `children`, this does not take a refusal for an empty folder.
                with suppress(FileNotFoundError):
                    top.filesystem.ls(top.folder)
                yield Finding("archive", Verdict.OK, "the store answers; writing was not tried")
                return
    except LoadError as error:
        yield Finding("archive", Verdict.FAILED, f"{explain(error)} Mend that, {ARCHIVE_REMEDY}.")
        return
    folder = Path(top.folder)
    chains = [*folder.glob("*/history"), *folder.glob("*/raw/*")]
    yield _folders("archive", [folder, *filter(Path.is_dir, chains)], ARCHIVE_REMEDY)


def _folders(name: str, folders: Iterable[Path], or_else: str) -> Finding:
    """One that is not there yet is judged by the folder that it would be made in."""
    nearest = [next(filter(os.path.lexists, [path, *path.parents])) for path in folders]
    for path in nearest:
        if not path.is_dir():
            return Finding(name, Verdict.FAILED, f"{path} is not a folder. Move it, {or_else}.")
        if not os.access(path, os.R_OK | os.W_OK | os.X_OK):
            remedy = f"Give it the right, {or_else}."
            return Finding(name, Verdict.FAILED, f"this account cannot write {path}. {remedy}")
    free, path = min((shutil.disk_usage(path).free, path) for path in nearest)
    said = f"{free / GIGABYTE:,.1f} GB free in {path}"
    return judged(name, free >= LEAST_FREE, said, f"only {said}. Free some disk, {or_else}.")
