"""Works on what `benchmarks.nightly --keep DIR` left for one size.

python -m benchmarks.kept advance DIR/10000000
"""

from pathlib import Path
from typing import Annotated

import typer

from benchmarks import erp, servers
from quad.server import DATA_FOLDER, PrivateServer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Folder = Annotated[Path, typer.Argument(exists=True, file_okay=False, resolve_path=True)]


@app.command()
def advance(folder: Folder, changes: int | None = None, reorganise: bool = False) -> None:
    """Play one more day in the ERP."""
    source = erp.Erp(folder / erp.FOLDER)
    source.server.start()
    source.play_day(changes, reorganise=reorganise)


@app.command()
def start(folder: Folder) -> None:
    """Start the ERP's server and every contender's."""
    for server in _servers(folder):
        server.start()


@app.command()
def stop(folder: Folder) -> None:
    """Stop them all."""
    for server in _servers(folder):
        server.stop()


def _servers(folder: Path) -> list[PrivateServer]:
    return [servers.server_in(data.parent.parent) for data in folder.glob(f"*/{DATA_FOLDER}")]


if __name__ == "__main__":
    app()
