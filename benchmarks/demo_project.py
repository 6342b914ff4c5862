"""A throwaway project on the demo university, with a private server of its own."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quad import demo_setup
from quad.project import Project
from quad.scaffold import write_project


@contextmanager
def throwaway_project(
    systems: Sequence[str] = ("banner", "roles"),
    subjects: Sequence[str] = ("finance",),
    *,
    keep: bool = False,
) -> Iterator[Project]:
    folder = Path(tempfile.mkdtemp(prefix="quad-benchmark-"))
    write_project(folder, list(systems), subjects)
    project = Project(folder)
    try:
        yield project
    finally:
        if keep:
            print(f"The project is in {folder}.")
        else:
            project.server.stop()
            shutil.rmtree(folder)


@contextmanager
def demo_project(lines: int, seed: int = 1, *, keep: bool = False) -> Iterator[Project]:
    """Its sources are filled, and nothing is loaded yet."""
    with throwaway_project(keep=keep) as project:
        demo_setup.set_up(project, lines, seed)
        yield project
