"""A folder of the archive, and its numbered entries. An entry exists once it has a manifest."""

import hashlib
import io
import os
import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Self

from loaders.archive.manifest import ArchivedFile, Manifest
from loaders.errors import LoadError

MANIFEST = "manifest.json"
# What a manifest is called while its entry is being dropped.
DROPPED = "manifest.dropped"


@dataclass(frozen=True)
class Chain:
    # An fsspec filesystem.
    filesystem: Any
    folder: str

    def __truediv__(self, name: str) -> Self:
        return type(self)(self.filesystem, f"{self.folder.rstrip('/')}/{name}")

    def children(self) -> list[str]:
        if not self.filesystem.isdir(self.folder):
            return []
        paths = self.filesystem.ls(self.folder, detail=False)
        return sorted(path.rstrip("/").rpartition("/")[2] for path in paths)

    def numbers(self, having: str = MANIFEST) -> list[int]:
        paths = self.filesystem.find(self.folder)
        found = (re.search(rf"/(\d+)/{having}$", path) for path in paths)
        return sorted(int(match[1]) for match in found if match)

    def manifest(self, number: int) -> Manifest:
        path = self._path(number, MANIFEST)
        try:
            return Manifest.unsealed(self._read(path))
        except ValueError:
            raise LoadError(f"{path} is damaged, or a later release of Quad wrote it.") from None

    def read(self, number: int, file: ArchivedFile) -> bytes:
        path = self._path(number, file.name)
        content = self._read(path)
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise LoadError(f"{path} is damaged: its checksum is not the manifest's.")
        return content

    def begin(self, number: int) -> None:
        self.drop_unfinished(number)
        if self._is_local:
            Path(self.folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        self.filesystem.makedirs(self._path(number), exist_ok=True)

    def drop_unfinished(self, number: int) -> None:
        """Clears away whatever an interrupted try left, under the next number or half dropped."""
        for each in (number, *self.numbers(DROPPED)):
            self.drop(each)

    def put(self, number: int, path: Path, name: str, rows: int) -> ArchivedFile:
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            file.seek(0)
            self._write(self._path(number, name), file)
        return ArchivedFile(name=name, rows=rows, sha256=sha256)

    def finish(self, number: int, manifest: Manifest) -> None:
        unfinished = self._path(number, "manifest.unfinished")
        self._write(unfinished, io.BytesIO(manifest.sealed()))
        self.filesystem.mv(unfinished, self._path(number, MANIFEST))

    def drop(self, number: int) -> None:
        """If it is interrupted, what is left is no entry, and so does not look damaged."""
        if self.filesystem.exists(self._path(number, MANIFEST)):
            self.filesystem.mv(self._path(number, MANIFEST), self._path(number, DROPPED))
        if self.filesystem.exists(self._path(number)):
            paths = self.filesystem.find(self._path(number))
            # By name: rm takes a path for a pattern.
            for path in sorted(paths, key=lambda path: path.endswith(DROPPED)):
                self.filesystem.rm_file(path)
            if self.filesystem.exists(self._path(number)):
                self.filesystem.rmdir(self._path(number))

    def drop_files_but(self, number: int, names: Collection[str]) -> None:
        for path in self.filesystem.find(self._path(number)):
            if path.rpartition("/")[2] not in (MANIFEST, *names):
                self.filesystem.rm_file(path)

    @property
    def _is_local(self) -> bool:
        return "file" in self.filesystem.protocol

    def _path(self, number: int, name: str = "") -> str:
        return f"{self.folder}/{number:06}/{name}".rstrip("/")

    def _read(self, path: str) -> bytes:
        try:
            return bytes(self.filesystem.cat_file(path))
        except FileNotFoundError:
            raise LoadError(f"{path} is missing.") from None

    def _write(self, path: str, content: BinaryIO) -> None:
        with self.filesystem.open(path, "wb") as file:
            shutil.copyfileobj(content, file, 2**20)
            if self._is_local:
                # Older entries may be dropped next, so this one must survive a power cut.
                file.flush()
                os.fsync(file.fileno())
