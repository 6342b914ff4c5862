"""Where a system's files are: a folder on this machine, or a store that dlt can open."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self

from loaders.errors import LoadError, explain
from loaders.files import arrivals, limits
from loaders.filesystems import open_filesystem
from loaders.sources import new_path


class Place(Protocol):
    def names(self, globs: Sequence[str]) -> list[str]:
        """Of the files that match any, oldest first where that is known."""

    def describe(self, name: str) -> str: ...

    def version(self, name: str) -> str:
        """Differs once the file has been written again."""

    def is_being_written(self, name: str) -> bool: ...

    def fetch(self, name: str, work_folder: Path) -> Path: ...


@dataclass(frozen=True)
class LocalFolder:
    folder: Path

    def names(self, globs: Sequence[str]) -> list[str]:
        paths = {path for glob in globs for path in self.folder.glob(glob) if not path.is_dir()}
        in_order = sorted(paths, key=lambda path: (path.lstat().st_mtime_ns, path))
        return [str(path.relative_to(self.folder)) for path in in_order]

    def describe(self, name: str) -> str:
        return str(self.folder / name)

    def version(self, name: str) -> str:
        return arrivals.version_of(self.folder / name)

    def is_being_written(self, name: str) -> bool:
        return arrivals.is_being_written(self.folder / name)

    def fetch(self, name: str, work_folder: Path) -> Path:
        return self.folder / name


@dataclass(frozen=True)
class Store:
    filesystem: Any
    top: str

    @classmethod
    def open(cls, url: str, system: str) -> Self:
        with _as_load_errors():
            filesystem, top = open_filesystem(url, ("sources", system))
        return cls(filesystem, top.rstrip("/"))

    def names(self, globs: Sequence[str]) -> list[str]:
        found: dict[str, Any] = {}
        with _as_load_errors():
            for glob in globs:
                found |= self.filesystem.glob(f"{self.top}/{glob}", detail=True)
        files = (path for path, details in found.items() if details["type"] != "directory")
        return sorted(path.removeprefix(f"{self.top}/") for path in files)

    def describe(self, name: str) -> str:
        return f"{name} in the store"

    def version(self, name: str) -> str:
        with _as_load_errors():
            self.filesystem.invalidate_cache()
            return str(self.filesystem.ukey(f"{self.top}/{name}"))

    def is_being_written(self, name: str) -> bool:
        """A bucket shows an object only once it is whole."""
        return False

    def fetch(self, name: str, work_folder: Path) -> Path:
        path = new_path(work_folder, "fetched")
        with _as_load_errors():
            size = self.filesystem.size(f"{self.top}/{name}") or 0
            limits.refuse_above(limits.FILE_BYTES, size, f"{name}: bytes")
            self.filesystem.get_file(f"{self.top}/{name}", str(path))
        return path


@contextmanager
def _as_load_errors() -> Iterator[None]:
    """Each kind of store has errors of its own."""
    try:
        yield
    except LoadError:
        raise
    except Exception as error:
        raise LoadError(f"{type(error).__name__}: {explain(error)}") from error
