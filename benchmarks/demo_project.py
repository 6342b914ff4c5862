"""A throwaway project on the demo university, with a private server of its own."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quad import demo_setup
from quad.project import Project
from quad.scaffold import write_project


@contextmanager
def demo_project(
    lines: int, seed: int = 1, *, cheap: bool = False, keep: bool = False
) -> Iterator[Project]:
    """Its sources are filled, and nothing is loaded yet."""
    folder = Path(tempfile.mkdtemp(prefix="quad-benchmark-"))
    write_project(folder, ["banner", "roles"], ["finance"])
    if cheap:
        settings = folder / "dbt_project.yml"
        settings.write_text(settings.read_text().replace("changes: false", "changes: true"))
    project = Project(folder)
    try:
        demo_setup.set_up(project, lines, seed)
        yield project
    finally:
        if keep:
            print(f"The project is in {folder}.")
        else:
            project.server.stop()
            shutil.rmtree(folder)
