"""A folder of files as a source, on this machine or in a store."""

import glob
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib.metadata import version
from pathlib import Path
from typing import Any

from loaders.declarations import Table
from loaders.errors import LoadError
from loaders.files import arrivals, notes
from loaders.files.checksums import Checksums
from loaders.progress import Report
from loaders.sources import RowFile
from loaders.sources.file_places import Place


@dataclass(frozen=True)
class FolderSource:
    place: Place
    work_folder: Path
    # For each table, the version of each file that this load takes.
    _taken: dict[str, dict[str, str]] = field(default_factory=dict)
    _listings: dict[str, Checksums] = field(default_factory=dict)

    def delivered(self, table: Table, before: Mapping[str, Any]) -> dict[str, Any]:
        pattern = table.files.name.replace("{table}", table.name)
        globs = [arrivals.in_any_case(pattern + packed) for packed in ("", ".gz", ".zip")]
        layout = table.files.copybook
        copybook = str(layout.copybook) if layout else None
        found = [n for n in self.place.names(globs) if arrivals.is_data(n) and n != copybook]
        if listing := table.files.checksums:
            found = [name for name in found if name != listing]
            sums = self._checksums(listing)
            for name in sums.listed.keys() - found:
                if any(fnmatchcase(name, each) for each in globs) and arrivals.is_data(name):
                    raise sums.refusal(name, "is missing, and is in")
        if not found and not table.optional:
            raise LoadError(f"there is no file {self.place.describe(pattern)}.")
        arriving = [name for name in found if self.place.is_being_written(name)]
        for name in arriving:
            # To go on without it would delete its rows.
            if name in before.get("files", found) and (before or arriving == found):
                raise LoadError(_still_arriving(name))
            notes.warning(f"{name} is still being written, so it is left for the next load.")
        files = {name: self.place.version(name) for name in found if name not in arriving}
        self._taken[table.name] = files
        # Whatever else decides the rows.
        reader = hashlib.sha256((table.model_dump_json() + version("quad-warehouse")).encode())
        if listing:
            reader.update(repr([self._checksums(listing).listed.get(n) for n in files]).encode())
        if layout and files:
            reader.update(self._copybook(layout.copybook).read_bytes())
        return {"files": files, "reader": reader.hexdigest()}

    def all_rows(self, table: Table, report: Report) -> Iterator[RowFile]:
        return self._read(table, report, as_text=False)

    def all_rows_as_text(self, table: Table, report: Report) -> Iterator[RowFile]:
        return self._read(table, report, as_text=True)

    def _read(self, table: Table, report: Report, *, as_text: bool) -> Iterator[RowFile]:
        from loaders.files.reading import read_files  # pyarrow is slow to import.
        from loaders.sources.row_files import write_row_files, write_text_files

        if table.name not in self._taken:
            self.delivered(table, {})
        versions = self._taken[table.name]
        if table.files.copybook and versions:
            table = table.with_copybook_at(self._copybook(table.files.copybook.copybook))
        paths = {}
        for name in versions:
            paths[name] = self.place.fetch(name, self.work_folder)
            if table.files.checksums:
                self._checksums(table.files.checksums).check(name, paths[name])
            report(len(paths), len(versions))
        write = write_text_files if as_text else write_row_files
        try:
            yield from read_files(paths, table, self.work_folder, write)
        except LoadError:
            self._refuse_changed(versions)
            raise
        self._refuse_changed(versions)

    def _checksums(self, name: str) -> Checksums:
        """Read once, so that all of a load's tables come from one delivery."""
        if name not in self._listings:
            if not self.place.names([glob.escape(name)]):
                raise LoadError(f"there is no file {self.place.describe(name)}.")
            self._listings[name] = Checksums(self.place.fetch(name, self.work_folder), name)
        return self._listings[name]

    def _copybook(self, path: Path) -> Path:
        """Among the system's files, or else in the project."""
        if not path.is_absolute() and self.place.names([glob.escape(str(path))]):
            return self.place.fetch(str(path), self.work_folder)
        if not path.is_file():
            raise LoadError(f"there is no copybook {path} with the files, or in the project.")
        return path

    def _refuse_changed(self, versions: Mapping[str, str]) -> None:
        for name, was in versions.items():
            if self.place.version(name) != was:
                raise LoadError(_still_arriving(name))


def _still_arriving(name: str) -> str:
    return f"{name} is still being written. Load again when it is whole."
