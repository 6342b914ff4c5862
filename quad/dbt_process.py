"""How dbt is started."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from quad.project import Project

# Ctrl-C ends dbt at once: while it is being imported, Python would print a traceback.
_QUIET_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)"
# dbt makes many objects and little garbage.
_FEWER_COLLECTIONS = "import gc; gc.set_threshold(200_000)"
_IMPORT = f"{_QUIET_CTRL_C}; {_FEWER_COLLECTIONS}; from quad.dbt_shortcuts import main"
_WAIT = "import sys, dbt.task.build, dbt.adapters.postgres; sys.stdin.read() or sys.exit()"
# With -P, no file in the project's folder is taken for a Python module.
PYTHON = [sys.executable, "-P", "-c"]
DBT = [*PYTHON, f"{_IMPORT}; main()"]


def dbt_environment(project: Project) -> dict[str, str]:
    # dbt reads only what profiles.yml says, and libpq takes the rest from here.
    tls = {
        f"PG{name.upper()}": value
        for name, value in project.target.items()
        if name in ("sslmode", "sslrootcert")
    }
    return {**os.environ, **tls, "DBT_ENGINE_PROFILES_DIR": str(project.profiles_folder)}


@contextmanager
def dbt_standing_by(
    project: Project, arguments: Sequence[str], environment: Mapping[str, str]
) -> Iterator[Callable[[], bool]]:
    """Imports dbt while the caller works. What it gives runs dbt, and says whether that passed."""
    with subprocess.Popen(
        [*PYTHON, f"{_IMPORT}; {_WAIT}; main()", *arguments],
        cwd=project.folder,
        env={**dbt_environment(project), **environment},
        stdin=subprocess.PIPE,
    ) as process:

        def run() -> bool:
            process.communicate(b"go")
            return process.returncode == 0

        try:
            yield run
        finally:
            process.kill()
