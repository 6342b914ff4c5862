"""Sets the three warehouses up, each on its own server, with the commands that users would run."""

import csv
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from quad import demo, demo_setup
from quad.errors import QuadError
from quad.project import Project
from quad.scaffold import ROLES_FOLDER, ROLES_HEADER
from quad.server import PrivateServer

QUAD = [sys.executable, "-c", "from quad.cli import main; main()"]
HOST = "127.0.0.1"
LEDGER_LINES = 5000
CERTIFICATE = f"""
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes
    -subj /CN=synthetic -addext subjectAltName=IP:{HOST} -keyout server.key -out server.crt
"""
CONTROLLER, PHYSICIST = "demo_controller", "demo_physics_admin"
GRANTS = f"""\
{CONTROLLER},finance,banner,all,,,
{PHYSICIST},finance,banner,department,{demo.PHYSICS_DEPARTMENT},,
"""
LINE_COLUMNS = ("line_id", "date", "department", "account", "measure", "amount", "currency")


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass
class Site:
    folder: Path
    port: int = field(default_factory=_free_port)

    @property
    def project(self) -> Project:
        return Project(self.folder)

    @property
    def certificate(self) -> Path:
        return self.folder / "server.crt"

    def quad(self, *arguments: object, stdin: str = "", fails: bool = False) -> str:
        words = [str(argument) for argument in arguments]
        finished = subprocess.run(
            [*QUAD, *words],
            cwd=self.folder,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if (finished.returncode != 0) != fails:
            raise QuadError(f"In {self.folder.name}, quad {' '.join(words)}:\n{finished.stdout}")
        return finished.stdout

    def serve(self) -> None:
        subprocess.run(CERTIFICATE.split(), cwd=self.folder, check=True, capture_output=True)
        place = ["--address", HOST, "--port", self.port]
        self.quad("db", "serve", "--certificate", "server.crt", "--key", "server.key", *place)

    def new_password(self, user: str) -> str:
        password = secrets.token_hex(16)
        self.quad("users", "password", user, stdin=password)
        return password

    def take_releases_from(self, place: str) -> None:
        path = self.folder / ".dlt/secrets.toml"
        settings: Any = tomlkit.parse(path.read_text())
        settings["sources"]["authority"]["url"] = place
        path.write_text(tomlkit.dumps(settings))

    def deliver(self, lines: Iterable[Sequence[object]]) -> None:
        with (self.folder / "feeds/activity/lines.csv").open("w", newline="") as file:
            csv.writer(file).writerows([LINE_COLUMNS, *lines])


@dataclass(frozen=True)
class Federation:
    campus: Site
    # Takes releases from the authority's database.
    press: Site
    # Takes them as files.
    hospital: Site

    @property
    def members(self) -> dict[str, Site]:
        return {"hospital": self.hospital, "press": self.press}

    @property
    def erp_url(self) -> str:
        return demo_setup.built_source_url(self.campus.project)

    def open_campus(self) -> None:
        campus = self.campus
        systems = ["--system=banner", "--system=roles", "--subject=finance"]
        campus.quad("init", ".", "--authority", *systems)
        settings = campus.folder / "dbt_project.yml"
        with_files = "release_folder: releases"
        settings.write_text(settings.read_text().replace("release_folder: null", with_files))
        campus.serve()
        demo_setup.set_up(campus.project, LEDGER_LINES, seed=1, say=lambda _: None)
        campus.quad("run")

    def prepare_members(self) -> None:
        for site in self.members.values():
            site.quad("init", ".", "--member")
            (site.folder / ROLES_FOLDER / "authorizations.csv").write_text(ROLES_HEADER + GRANTS)
            site.serve()
        campus = self.campus
        campus.quad("users", "add", "press")
        self.press.take_releases_from(
            f"postgresql://press:{campus.new_password('press')}@{HOST}:{campus.port}/quad"
            f"?sslrootcert={campus.certificate}"
        )
        self.hospital.take_releases_from(str(campus.folder / "releases"))

    def link_members(self, people: Sequence[str]) -> None:
        """Once they have run, and so have logins."""
        for name, site in self.members.items():
            place = ["--host", HOST, "--port", site.port, "--root-certificate", site.certificate]
            self.campus.quad("federation", "add", name, *place)
            site.quad("users", "add", "dimension_authority")
            password = site.new_password("dimension_authority")
            self.campus.quad("federation", "login", name, stdin=password)
            for person in people:
                password = site.new_password(person)
                self.campus.quad("federation", "login", name, "--as", person, stdin=password)


@contextmanager
def three_sites(folder: Path) -> Iterator[Federation]:
    """Empty as yet. Their servers are stopped at the end."""
    sites = [Site(folder / name) for name in ("campus", "press", "hospital")]
    with ExitStack() as servers:
        for site in sites:
            site.folder.mkdir(parents=True)
            servers.callback(PrivateServer(site.folder).stop)
        yield Federation(*sites)
