"""How dbt is started."""

import os
import sys

from quad.project import Project

# Ctrl-C ends dbt at once: while it is being imported, Python would print a traceback.
_QUIET_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)"
# dbt makes many objects and little garbage.
_FEWER_COLLECTIONS = "import gc; gc.set_threshold(200_000)"
_RUN = "from dbt.cli.main import cli; cli(prog_name='dbt')"
DBT = [sys.executable, "-c", f"{_QUIET_CTRL_C}; {_FEWER_COLLECTIONS}; {_RUN}"]


def dbt_environment(project: Project) -> dict[str, str]:
    # dbt reads only what profiles.yml says, and libpq takes the rest from here.
    tls = {
        f"PG{name.upper()}": value
        for name, value in project.target.items()
        if name in ("sslmode", "sslrootcert")
    }
    return {**os.environ, **tls}
