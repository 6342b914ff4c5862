"""A warehouse project: its folder, its settings and the way to its database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import psycopg2
from psycopg2.extensions import cursor as Cursor

from quad import profile, project_settings
from quad.errors import QuadError
from quad.privacy import keep_private
from quad.server import DATA_FOLDER, PrivateServer


class Project:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path.cwd()
        self.server = PrivateServer(self.folder)
        self.settings = project_settings.read(self.folder)
        keep_private(self.folder)

    @property
    def systems(self) -> list[str]:
        return list(self.settings["vars"]["systems"])

    @property
    def subjects(self) -> list[str]:
        """Those that an enabled system supplies."""
        suppliers = self.settings["vars"]["subjects"]
        return [name for name in suppliers if set(suppliers[name]) & set(self.systems)]

    @property
    def access_systems(self) -> list[str]:
        """The enabled systems that supply grants."""
        suppliers = self.settings["vars"]["subjects"]["access"]
        return [name for name in self.systems if name in suppliers]

    @cached_property
    def private_folder(self) -> Path:
        """For work files and anything else that no other account may read."""
        folder = self.server.data.parent
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    @property
    def profile_name(self) -> str:
        return profile.dbt_setting("PROFILE") or str(self.settings["profile"])

    @cached_property
    def profiles_folder(self) -> Path:
        """Where profiles.yml is. A project that has no profile anywhere is given the example."""
        if folder := profile.find_folder(self.folder, self.profile_name):
            return folder
        example = (self.folder / "profiles.example.yml").read_bytes()
        (self.folder / "profiles.yml").touch(mode=0o600)
        (self.folder / "profiles.yml").write_bytes(example)
        return self.folder

    @cached_property
    def target(self) -> dict[str, str]:
        return profile.read_target(self.profiles_folder, self.profile_name)

    @property
    def uses_private_server(self) -> bool:
        socket = Path(self.target["host"])
        return socket.match(DATA_FOLDER) and socket.resolve() == self.server.data.resolve()

    @cached_property
    def url(self) -> str:
        """The warehouse's URL. Starts the private server if that is the target."""
        if self.uses_private_server:
            self.server.start()
        return profile.url_of(self.target)

    @contextmanager
    def transaction(self) -> Iterator[Cursor]:
        with closing(psycopg2.connect(self.url)) as connection, connection:
            yield connection.cursor()

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self.transaction() as cursor:
            cursor.execute(query, parameters or None)
            return cursor.fetchall()

    def has_relation(self, name: str) -> bool:
        return bool(self.rows("select to_regclass(%s) is not null", name)[0][0])

    @classmethod
    def built(cls, relation: str = "control.editions") -> Self:
        """The project here, whose warehouse must have the relation."""
        project = cls()
        if not project.has_relation(relation):
            raise QuadError("The warehouse has not been built yet. Run `quad run`.")
        return project
