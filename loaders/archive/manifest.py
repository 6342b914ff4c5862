"""What an entry of the archive says of itself. Stored archives must always open, so only add."""

from datetime import datetime
from typing import Any, Literal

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
    format: Literal[1, 2] = 2
    written_at: datetime
    # The warehouse's last write that this entry covers.
    tick: int
    # The number and time of the newest entry, up to this one, that needs none before it.
    checkpoint: int
    checkpoint_at: datetime
    tables: list[ArchivedTable]
    # Rows of tables in the `control` schema, by table.
    control: dict[str, list[dict[str, Any]]] = {}
