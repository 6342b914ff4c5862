"""Changes a project's files all together or not at all."""

import fcntl
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from quad import release
from quad.errors import QuadError

# In the journal, the list of the files that did not exist.
ADDED = "added.json"


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Takes the lock on the project's folder, which a run holds too."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise QuadError("A run or an upgrade is going on here. Try when it ends.") from None
        yield
    finally:
        os.close(handle)


def write_all(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """None removes a file. If the process is killed, the journal is left for `roll_back`."""
    before = {name: (folder / name).read_bytes() for name in changes if (folder / name).exists()}
    added = json.dumps([name for name in changes if name not in before]).encode()
    journal = folder / release.JOURNAL
    journal.parent.mkdir(mode=0o700, exist_ok=True)
    with journal.with_suffix(".new").open("wb") as file:
        file.write(release.pack(before | {ADDED: added}))
        file.flush()
        os.fsync(file.fileno())
    journal.with_suffix(".new").rename(journal)
    try:
        _write(folder, changes)
    except BaseException:
        roll_back(folder)
        raise
    journal.unlink()


def roll_back(folder: Path) -> None:
    journal = folder / release.JOURNAL
    if journal.exists():
        before = release.unpack(journal)
        added = json.loads(before.pop(ADDED))
        _write(folder, dict.fromkeys(added) | before)
        journal.unlink()


def remove_empty_parents(folder: Path, name: str) -> None:
    with suppress(OSError):
        for parent in PurePath(name).parents[:-1]:
            (folder / parent).rmdir()


def _write(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    for name, content in changes.items():
        path = folder / name
        if content == (path.read_bytes() if path.is_file() else None):
            continue
        if content is None:
            path.unlink()
            remove_empty_parents(folder, name)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
