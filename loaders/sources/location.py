"""Finds where a system is, and opens it as the right kind of source.

Messages here never quote a URL, which may hold a password. Imports are late because pyarrow
is slow to import, and not every source needs it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from loaders.declarations import System
from loaders.errors import LoadError
from loaders.filesystems import UNVERIFIED, VERIFIED
from loaders.settings import setting
from loaders.sources import Source
from loaders.sources.engines import postgres_dsn
from loaders.sources.file_places import LocalFolder, Store
from loaders.sources.folder import FolderSource


@contextmanager
def open_source(
    system: System, url: str | None, work_folder: Path, warehouse_id: str
) -> Iterator[Source]:
    url = url or configured_url(system.name, system.located_with)
    parts = re.fullmatch(r"(\w+)(?:\+\w+)?://(.*)", url, re.DOTALL)
    scheme, place = (parts[1].lower(), parts[2]) if parts else (None, url)
    if dsn := postgres_dsn(url):
        from loaders.sources.postgres import open_postgres

        with open_postgres(dsn, system, work_folder, warehouse_id) as source:
            yield source
    elif scheme in ("file", None):
        path = unquote(re.sub("^localhost/", "/", place)) if scheme else place
        yield FolderSource(LocalFolder(_folder(path)), work_folder)
    elif scheme in (*VERIFIED, *UNVERIFIED):
        yield FolderSource(Store.open(url, system.name), work_folder)
    else:
        from loaders.sources.sql_databases import open_database

        with open_database(url, system, work_folder) as database:
            yield database


def configured_url(system: str, located_with: str | None = None) -> str:
    for name in filter(None, [system, located_with]):
        if url := setting("sources", name, name="url"):
            return url
    raise LoadError(
        f"No source is set. Give a database's URL or a folder as `url` under [sources.{system}] "
        f"in .dlt/secrets.toml, or as SOURCES__{system.upper()}__URL."
    )


def _folder(path: str) -> Path:
    folder = Path(path).expanduser().absolute()
    if folder.is_dir():
        return folder
    if re.search(r"password\s*=|:.*@", path, re.IGNORECASE):
        raise LoadError("The source is neither a database's URL nor a folder.")
    raise LoadError(f"There is no folder {folder}.")
