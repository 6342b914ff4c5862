"""Finds the warehouse of a project whose dbt_project.yml may be broken, to record that there."""

import re
from pathlib import Path

from quad import profile, project_settings
from quad.errors import QuadError
from quad.project import Project
from quad.server import PrivateServer

PROFILE = re.compile(rb"""^profile:[ "']*([\w.-]+)""", re.MULTILINE)


class _UnreadableProject(Project):
    def __init__(self, folder: Path) -> None:
        named = PROFILE.search((folder / project_settings.FILE).read_bytes())
        self.folder = folder
        self.server = PrivateServer(folder)
        self.settings = {"profile": named[1].decode() if named else "quad"}


def reachable_project() -> Project | None:
    """The project here, good only for reaching its warehouse. None if it has never had one."""
    folder = Path.cwd()
    if not (folder / project_settings.FILE).exists():
        return None
    try:
        project = Project(folder)
    except QuadError:
        project = _UnreadableProject(folder)
    return project if profile.find_folder(folder, project.profile_name) else None
