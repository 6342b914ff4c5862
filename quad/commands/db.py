"""`quad db`: the project's private server."""

from pathlib import Path
from typing import Annotated

import typer

from quad import profile
from quad.project import Project

app = typer.Typer(help="The project's private PostgreSQL server.", no_args_is_help=True)
PemFile = Annotated[Path, typer.Option(exists=True, dir_okay=False, help="A PEM file.")]


@app.command("start")
def start_server() -> None:
    """Start the server, making it if need be."""
    Project().server.start()
    print("The private server is running.")


@app.command("stop")
def stop_server() -> None:
    """Stop the server."""
    Project().server.stop()
    print("The private server is stopped.")


@app.command("url")
def print_url(reader: Annotated[str | None, typer.Option("--as", metavar="USER")] = None) -> None:
    """Print the warehouse's URL, without any password, for psql or another client."""
    project = Project()
    if project.uses_private_server:
        project.server.start()
    login = {"user": reader or project.target["user"], "password": ""}
    print(profile.url_of(project.target | login))


@app.command()
def serve(
    certificate: PemFile,
    key: PemFile,
    address: Annotated[str, typer.Option(help="The IP address to listen on; * for all.")] = "*",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 5432,
) -> None:
    """Let readers in from the network, with TLS and a password. Restarts the server."""
    from quad import network

    network.serve(Project().server, address, port, certificate, key)
    print(f"Readers can connect on port {port}. Set their passwords with `quad users password`.")


@app.command()
def unserve() -> None:
    """Close the server to the network again. Restarts it."""
    from quad import network

    network.stop_serving(Project().server)
    print("The private server listens on no port.")
