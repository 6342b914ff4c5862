"""Starts `quad` and dbt as forks of a process that has already imported their libraries.

Each is still a process of its own, with the caller's folder, environment and streams.
"""

import atexit
import functools
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
PROGRAMS = {
    "quad": "from quad.cli import main; main()",
    "dbt": "from quad.dbt_shortcuts import main; main()",
}


def _read_at_start(environment):
    return {k: v for k, v in environment.items() if k.startswith(("PYTHON", "LANG", "LC_"))}


ENVIRONMENT = dict(os.environ)


def suits(environment):
    return _read_at_start(environment) == _read_at_start(ENVIRONMENT)


def command(program):
    return [sys.executable, "-IS", HERE / "client.py", _servers() / program, PROGRAMS[program]]


@functools.cache
def _servers():
    """The folder of their sockets. They end when this process does."""
    folder = Path(tempfile.mkdtemp(prefix="quad-warm-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for program in PROGRAMS:
        with socket.create_server(str(folder / program), family=socket.AF_UNIX) as listener:
            server = subprocess.Popen(
                [sys.executable, "-P", HERE / "server.py", folder, program, str(listener.fileno())],
                env=ENVIRONMENT,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
            )
        atexit.register(server.communicate)
    return folder
