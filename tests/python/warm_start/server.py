"""Imports one program's libraries, then forks for each client."""

import atexit
import gc
import importlib
import marshal
import os
import runpy
import select
import signal
import socket
import sys
import threading
import time
import traceback
from pathlib import Path

HERE = Path(__file__).parent
QUADS_LIBRARIES = [
    "dlt",
    "dlt.destinations.impl.postgres.postgres",
    "jinja2",
    "psycopg2",
    "pyarrow.compute",
    "pyarrow.csv",
    "pyarrow.parquet",
    "pydantic",
    "rich.table",
    "sqlalchemy",
    "typer",
]


def serve(folder, program, listener):
    sys.dont_write_bytecode = False
    gc.set_threshold(200_000)
    if program == "dbt":
        runpy.run_path(HERE / "dbt_reuse.py")["prepare"](folder)
    else:
        for name in QUADS_LIBRARIES:
            importlib.import_module(name)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as client:
            if os.fork() == 0:
                listener.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                try:
                    code = take_place_of(client)
                    if program == "quad":
                        start_dbt_warm(folder)
                    client.send(bytes([run(code)]))
                except Exception:
                    traceback.print_exc()
                finally:
                    os._exit(0)


def take_place_of(client):
    *streams, folder = socket.recv_fds(client, 1, 4)[1]
    with client.makefile("rb") as request:
        code, sys.argv[1:], environment, umask = marshal.load(request)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.fchdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()

    def die_with_client():
        try:
            client.recv(1)
        finally:
            os._exit(1)

    threading.Thread(target=die_with_client, daemon=True).start()
    return code


def start_dbt_warm(folder):
    from quad import dbt_process

    client = [sys.executable, "-IS", str(HERE / "client.py"), str(folder / "dbt")]
    dbt_process.DBT[: len(dbt_process.PYTHON)] = client
    dbt_process.PYTHON[:] = client


def run(code):
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
            return 1
        return ending.code or 0
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    return 0


if __name__ == "__main__":
    folder, sys.argv[0], descriptor = sys.argv[1:]
    serve(Path(folder), sys.argv[0], socket.socket(fileno=int(descriptor)))
