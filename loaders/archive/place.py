"""Where the archive is: a folder, or any of dlt's filesystem destinations."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from loaders.archive.chain import Chain
from loaders.errors import LoadError, explain
from loaders.filesystems import open_filesystem
from loaders.settings import setting

SECTIONS = ("destination", "archive")
DEFAULT_FOLDER = "archive"
DEFAULT_KEEP_DAYS = 400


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
            yield Chain(*open_filesystem(self.url, SECTIONS))
        except LoadError:
            raise
        except Exception as error:
            raise LoadError(f"{type(error).__name__}: {explain(error)}") from error
