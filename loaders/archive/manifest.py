"""What an entry of the archive says of itself. Stored archives must always open, so only add."""

import hashlib
import json
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel


class ArchivedFile(BaseModel):
    name: str
    rows: int
    sha256: str


class ArchivedTable(BaseModel):
    schema_name: str
    name: str
    # Each column's PostgreSQL type.
    columns: dict[str, str]
    key: tuple[str, ...] = ()
    indexes: tuple[tuple[str, ...], ...] = ()
    # If not, the files hold the rows written since the entry before.
    is_whole: bool = True
    files: list[ArchivedFile] = []
    # Columns that the files leave out, since every row has this value.
    constants: dict[str, int | str] = {}


class Manifest(BaseModel):
    # Format 2 has no checksum of the manifest itself.
    format: Literal[2, 3] = 3
    written_at: datetime
    # The warehouse's last write that this entry covers.
    tick: int
    # The number and time of the newest entry, up to this one, that needs none before it.
    checkpoint: int
    checkpoint_at: datetime
    tables: list[ArchivedTable]
    # Rows of tables in the `control` schema, by table.
    control: dict[str, list[dict[str, Any]]] = {}

    def sealed(self) -> bytes:
        """As JSON of the newest format, with a checksum of all the rest."""
        content = json.loads(self.model_dump_json()) | {"format": 3}
        return json.dumps(content | {"sha256": _checksum(content)}).encode()

    @classmethod
    def unsealed(cls, text: bytes) -> Self:
        """Raises `ValueError` unless the text is a manifest as it was written."""
        manifest, content = cls.model_validate_json(text), json.loads(text)
        checksum = content.pop("sha256", None)
        if (checksum or manifest.format > 2) and checksum != _checksum(content):
            raise ValueError("The checksum differs.")
        return manifest


def _checksum(content: dict[str, Any]) -> str:
    """The order of keys counts, since it is the order of a table's columns."""
    return hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()
