"""A project's private PostgreSQL cluster.

It listens on no port. Its only socket lies inside `.quad`, a folder that no other account may
enter, so it needs no password and any number of projects can run side by side.
"""

import fcntl
import os
import pwd
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quad import postgres_programs
from quad.errors import QuadError
from quad.remedies import with_remedy

DATA_FOLDER = ".quad/postgres"
MEGABYTE = 2**20
# What pg_isready exits with. Between them is a server that is starting or recovering.
ACCEPTING, NO_ANSWER = 0, 2
SECONDS_FOR_OLD_SERVER_TO_GO = 10
# The owner is no superuser, so the default set-up proves that none is needed.
BOOTSTRAP_SQL = """\
create role quad login createrole createdb
create database quad owner quad
"""


@dataclass(frozen=True)
class PrivateServer:
    project_folder: Path
    # Settings that a new cluster gets in place of ours.
    settings: Mapping[str, str] = field(default_factory=dict)
    # The folder of PostgreSQL's programs, if it is not to be found among those installed.
    programs: Path | None = None

    @property
    def data(self) -> Path:
        return self.project_folder / DATA_FOLDER

    @property
    def version(self) -> int | None:
        """The major version of PostgreSQL that made it, if it has been made."""
        return _version_of(self.data)

    def is_running(self) -> bool:
        if not (self.data / "postmaster.pid").exists():
            return False
        return self._run(self.data, "pg_ctl", "status", check=False) == 0

    def start(self) -> None:
        """Starts the server, making it first if need be. Does nothing if it is running."""
        with self._one_at_a_time():
            if not self.data.exists():
                self._create()
            # Just after a crash, what is left of the old server takes a moment to go.
            deadline = time.monotonic() + SECONDS_FOR_OLD_SERVER_TO_GO
            while (state := self._state()) != ACCEPTING:
                if state >= NO_ANSWER:
                    start = ["start", "--timeout=3600", "--log={data}/server.log"]
                    is_last_try = time.monotonic() > deadline
                    if self._run(self.data, "pg_ctl", *start, check=is_last_try) == 0:
                        return
                time.sleep(0.5)

    def write_file(self, name: str, text: str) -> None:
        """In the server's folder, for the server alone to read."""
        path, folder = self.data / name, self.data.stat()
        path.touch(mode=0o600)
        path.write_text(text)
        shutil.chown(path, folder.st_uid, folder.st_gid)

    def _state(self) -> int:
        place = ["--host={data}", f"--port={self.settings.get('port', 5432)}"]
        return self._run(self.data, "pg_isready", *place, "--username=quad", check=False)

    def stop(self) -> None:
        with self._one_at_a_time():
            if self.is_running():
                self._run(self.data, "pg_ctl", "stop", "--timeout=3600", "--mode=fast")

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        self.data.parent.mkdir(exist_ok=True)
        self.data.parent.chmod(0o700)
        with (self.data.parent / "server.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _create(self) -> None:
        # Made aside and renamed, so that an interrupted start leaves no half-made cluster.
        unfinished = self.data.with_suffix(".new")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(mode=0o700)
        if account := _service_account():
            os.chown(unfinished, account.pw_uid, account.pw_gid)
        options = ["--username=postgres", "--auth-local=trust", "--auth-host=reject"]
        self._run(unfinished, "initdb", *options, "--encoding=UTF8", "--locale=C")
        with (unfinished / "postgresql.conf").open("a") as config:
            settings = {**_settings(), **self.settings}
            config.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
        self._run(unfinished, "postgres", "--single", "postgres", stdin=BOOTSTRAP_SQL)
        unfinished.rename(self.data)

    def _run(
        self, data: Path, program: str, *arguments: str, stdin: str = "", check: bool = True
    ) -> int:
        programs = self.programs or postgres_programs.find(_version_of(data))
        with _access_to(data) as (path, process_options):
            finished = subprocess.run(
                [programs / program, *(argument.format(data=path) for argument in arguments)],
                env={"PGDATA": path, "PATH": os.defpath, "LC_ALL": "C"},
                cwd="/",
                input=stdin,
                capture_output=True,
                text=True,
                check=False,
                **process_options,
            )
        if check and finished.returncode != 0:
            log = data / "server.log"
            lines = log.read_text(errors="replace").splitlines()[-3:] if log.exists() else []
            said = "\n".join([f"PostgreSQL's {program} failed: {finished.stderr.strip()}", *lines])
            raise QuadError(with_remedy(said) + (f"\nThe server's log is {log}." if lines else ""))
        return finished.returncode


def _version_of(data: Path) -> int | None:
    file = data / "PG_VERSION"
    return int(file.read_text()) if file.exists() else None


@contextmanager
def _access_to(data: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """The path that PostgreSQL's programs know `data` by, and how to start them."""
    account = _service_account()
    if account is None:
        yield str(data), {}
        return
    # The account may not enter the folders above `data`, so it inherits a handle on it.
    handle = os.open(data, os.O_RDONLY)
    try:
        yield (
            f"/proc/self/fd/{handle}",
            {
                "user": account.pw_uid,
                "group": account.pw_gid,
                "extra_groups": [],
                "pass_fds": [handle],
            },
        )
    finally:
        os.close(handle)


def _service_account() -> pwd.struct_passwd | None:
    """The account to run PostgreSQL as, since it refuses to run as root."""
    if os.geteuid() != 0:
        return None
    if sys.platform != "linux":
        raise QuadError("PostgreSQL refuses to run as root. Run Quad without sudo.")
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


def _settings() -> dict[str, str]:
    """Few large queries and bulk writes, leaving memory for other projects."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // MEGABYTE
    return {
        "listen_addresses": "",
        "unix_socket_directories": ".",
        "unix_socket_permissions": "0700",
        "timezone": "UTC",
        "shared_buffers": f"{min(memory // 8, 8192)}MB",
        "effective_cache_size": f"{memory // 2}MB",
        "work_mem": f"{min(memory // 128, 256)}MB",
        "maintenance_work_mem": f"{min(memory // 24, 1024)}MB",
        "temp_buffers": f"{min(memory // 128, 256)}MB",
        # A container's /dev/shm is often too small for a parallel hash join.
        "dynamic_shared_memory_type": "mmap",
        "random_page_cost": "1.1",
        "jit": "off",
        "max_locks_per_transaction": "256",
        "max_wal_size": "8GB",
        "checkpoint_timeout": "30min",
        # A table made and filled in one transaction is then written once, not twice.
        "wal_level": "minimal",
        "max_wal_senders": "0",
        # A killed run's query ends and lets go of its locks.
        "client_connection_check_interval": "2s",
    }
