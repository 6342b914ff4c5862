"""A folder of numbered extracts, which one process at a time adds to."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from quad.extracts.files import MANIFEST, UNFINISHED

# The lock. It also keeps the last number, so that none is used twice when extracts are deleted.
LAST_NUMBER = ".last"


@dataclass(frozen=True)
class Series:
    folder: Path

    @classmethod
    @contextmanager
    def locked(cls, folder: Path) -> Iterator[Self]:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / LAST_NUMBER).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for left_by_a_crash in folder.glob(f"{UNFINISHED}*"):
                shutil.rmtree(left_by_a_crash)
            yield cls(folder)

    @property
    def extracts(self) -> list[Path]:
        """Oldest first."""
        return sorted(path.parent for path in self.folder.glob(f"{'[0-9]' * 6}/{MANIFEST}"))

    @property
    def last(self) -> Path | None:
        """None if there never was one, or it has been deleted."""
        path = self._numbered(self._last_number)
        return path if path in self.extracts else None

    @contextmanager
    def adding(self) -> Iterator[Path]:
        number = self._last_number + 1
        yield self._numbered(number)
        (self.folder / LAST_NUMBER).write_text(str(number))

    def keep_newest(self, count: int) -> None:
        for path in self.extracts[:-count]:
            self.delete(path)

    def delete(self, extract: Path) -> None:
        # Out of sight first, so that nobody finds half of it.
        shutil.rmtree(extract.rename(self.folder / f"{UNFINISHED}{extract.name}"))

    @property
    def _last_number(self) -> int:
        names = [path.name for path in self.folder.glob("[0-9]" * 6)]
        names.append((self.folder / LAST_NUMBER).read_text().strip())
        return max((int(name) for name in names if name.isdecimal()), default=0)

    def _numbered(self, number: int) -> Path:
        return self.folder / f"{number:06}"
