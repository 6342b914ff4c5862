"""What an extract says of itself, beside its list of files."""

from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from quad.errors import QuadError
from quad.extracts.file_format import Format
from quad.extracts.files import MANIFEST


class Request(BaseModel):
    # A view's or report's name, or a query.
    source: str
    filters: list[str]
    # None is the warehouse's owner.
    reader: str | None
    format: Format


class Result(BaseModel):
    """All that the request gives: what a copy holds once it has applied the extract."""

    edition: int
    rows: int
    totals: dict[str, str]
    digest: str
    columns: list[dict[str, str]]


class Manifest(BaseModel):
    manifest_version: Literal[1] = 1
    kind: Literal["full", "changes"]
    # Why changes were asked for and not given.
    full_because: str | None
    # The digest of the result to which the changes apply.
    applies_to: str | None
    written_at: datetime
    request: Request
    grants_digest: str
    result: Result

    @classmethod
    def read(cls, path: Path) -> Self:
        """From the file, or the extract's folder."""
        path = path / MANIFEST if path.is_dir() else path
        try:
            return cls.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            raise QuadError(
                f"{path} is not an extract's manifest. Name another extract, or take a full one."
            ) from None
