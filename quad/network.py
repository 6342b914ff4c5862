"""Opens the private server to the network: for readers, with TLS and SCRAM, and no other way."""

import ssl
from ipaddress import ip_address
from pathlib import Path

from quad.errors import QuadError
from quad.server import PrivateServer

SETTINGS_FILE = "network.conf"
LOCAL_RULE = "local all all trust\n"
NETWORK_RULE = "hostssl quad +quad_reader,+quad_analyst all scram-sha-256\n"
# The socket is named for the port, and profiles.yml knows it by this name.
USUAL_SOCKET = ".s.PGSQL.5432"


def serve(server: PrivateServer, address: str, port: int, certificate: Path, key: Path) -> None:
    try:
        address = address if address == "*" else str(ip_address(address))
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise QuadError(
            f"{certificate} and {key} must be a PEM certificate and its key, with no passphrase."
        ) from None
    except ValueError:
        raise QuadError(f"{address!r} is not an IP address, or * for all.") from None

    _close(server)
    server.write_file("server.crt", certificate.read_text())
    server.write_file("server.key", key.read_text())
    server.write_file("pg_hba.conf", LOCAL_RULE + NETWORK_RULE)
    server.write_file(SETTINGS_FILE, f"listen_addresses = '{address}'\nport = {port}\nssl = on\n")
    if (socket := f".s.PGSQL.{port}") != USUAL_SOCKET:
        (server.data / USUAL_SOCKET).symlink_to(socket)
    try:
        server.start()
    except QuadError:
        reason = (server.data / "server.log").read_text().splitlines()[-5:]
        stop_serving(server)
        raise QuadError("\n".join(["The server cannot listen there:", *reason])) from None


def stop_serving(server: PrivateServer) -> None:
    _close(server)
    server.start()


def _close(server: PrivateServer) -> None:
    if not server.data.exists():
        server.start()
    server.stop()
    for name in (SETTINGS_FILE, USUAL_SOCKET, "server.crt", "server.key"):
        (server.data / name).unlink(missing_ok=True)
    server.write_file("pg_hba.conf", LOCAL_RULE)
    include = f"include_if_exists = '{SETTINGS_FILE}'\n"
    settings = (server.data / "postgresql.conf").read_text()
    if include not in settings:
        server.write_file("postgresql.conf", settings + include)
