"""Throwaway servers on loopback, since the peers cannot use a Unix socket."""

import os
import secrets
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from psycopg2 import sql

from loaders.database import connect
from quad.server import PrivateServer

URL_FILE = ".quad/url"
LOGICAL_DECODING = {
    "wal_level": "logical",
    "max_wal_senders": "2",
    "max_slot_wal_keep_size": "20GB",
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def postgres(**settings: str) -> Iterator[str]:
    """The URL of an empty database on a server with Quad's own settings, and those given."""
    with tempfile.TemporaryDirectory(prefix="quad-benchmark-") as folder:
        try:
            yield create(Path(folder), **settings)
        finally:
            server_in(Path(folder)).stop()


def create(folder: Path, **settings: str) -> str:
    """As `postgres`, but the server stays in the folder until it is stopped and deleted."""
    port, password = free_port(), secrets.token_hex(16)
    server = PrivateServer(folder, {"listen_addresses": "127.0.0.1", "port": str(port)} | settings)
    server.start()
    (folder / URL_FILE).write_text(f"postgresql://quad:{password}@127.0.0.1:{port}/quad")
    rules = "local all all trust\nhost all quad 127.0.0.1/32 scram-sha-256\n"
    (server.data / "pg_hba.conf").write_text(rules)
    run(
        superuser_of(server),
        f"alter role quad replication password '{password}'",
        "grant pg_checkpoint to quad",
        "select pg_reload_conf(), pg_sleep(0.5)",
    )
    return url_in(folder)


def url_in(folder: Path) -> str:
    return (folder / URL_FILE).read_text()


def server_in(folder: Path) -> PrivateServer:
    """One that `create` made, or else a project's own."""
    if (folder / URL_FILE).exists():
        return PrivateServer(folder, {"port": str(urlsplit(url_in(folder)).port)})
    return PrivateServer(folder)


def superuser_of(server: PrivateServer) -> str:
    return f"host={server.data} port={server.settings['port']} user=postgres"


def warm(*servers: PrivateServer) -> None:
    """Reads their tables into the system's cache, if they fit, so that turn order cannot tell."""
    files = [file for server in servers for file in server.data.glob("base/*/*")]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    buffer = bytearray(2**22)
    # A server may delete a file at any time.
    with suppress(FileNotFoundError):
        if sum(file.stat().st_size for file in files) < 0.6 * memory:
            for file in files:
                with file.open("rb", buffering=0) as stream:
                    while stream.readinto(buffer):
                        pass


def run(url: str, *statements: str) -> None:
    with connect(url) as database:
        for statement in statements:
            database.run("{statement}", statement=sql.SQL(statement))


def one_row(url: str, query: str) -> tuple[Any, ...]:
    with connect(url) as database:
        return database.rows("{query}", query=sql.SQL(query))[0]
