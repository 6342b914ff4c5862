"""Where the archive is: a folder, or any of dlt's filesystem destinations."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from loaders.archive.chain import Chain
from loaders.errors import LoadError, explain
from loaders.settings import setting

SECTIONS = ("destination", "archive")
DEFAULT_FOLDER = "archive"
DEFAULT_KEEP_DAYS = 400
# fsspec accepts any SFTP host key.
UNVERIFIED = ("ftp", "http", "sftp", "smb", "ssh", "webhdfs")


@dataclass(frozen=True)
class Archive:
    url: str
    keep_days: float = DEFAULT_KEEP_DAYS

    @classmethod
    def configured(cls) -> Self:
        days = setting(*SECTIONS, name="keep_days") or str(DEFAULT_KEEP_DAYS)
        try:
            keep_days = float(days)
        except ValueError:
            keep_days = math.nan
        if not keep_days >= 0:
            raise LoadError(f"The archive's keep_days must be a number of days, not {days!r}.")
        return cls(setting(*SECTIONS, name="bucket_url") or DEFAULT_FOLDER, keep_days)

    @contextmanager
    def opened(self) -> Iterator[Chain]:
        """The archive's top. Each kind of store has errors of its own; all become `LoadError`."""
        try:
            yield Chain(*self._filesystem())
        except LoadError:
            raise
        except Exception as error:
            raise LoadError(f"{type(error).__name__}: {explain(error)}") from error

    def _filesystem(self) -> tuple[Any, str]:
        from dlt.common.configuration import resolve_configuration
        from dlt.common.storages import FilesystemConfiguration, fsspec_from_config

        url = self.url if "://" in self.url else str(Path(self.url).expanduser().absolute())
        wanted = FilesystemConfiguration()
        config = resolve_configuration(
            wanted, sections=SECTIONS, explicit_value={"bucket_url": url}
        )
        if config.is_local_filesystem:
            filesystem, _ = fsspec_from_config(config)
            return filesystem, config.make_local_path(config.bucket_url)
        if config.protocol in UNVERIFIED and setting(*SECTIONS, name="sslmode") != "disable":
            raise LoadError(
                f"{config.protocol} does not verify the other machine. Use another store, "
                'or set sslmode = "disable" under [destination.archive].'
            )
        return fsspec_from_config(config)
