"""Lets one command at a time write to a warehouse, and records how it ended."""

import fcntl
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from importlib import resources
from pathlib import Path

import psycopg2
from psycopg2 import errors, sql

from loaders import control
from loaders.database import Database, connect
from loaders.errors import DeclarationError, LoadError
from quad import lapses, project_settings
from quad.errors import QuadError
from quad.project import Project
from quad.run import outcomes
from quad.run.unreadable_project import reachable_project

# The session idles for the whole run. If its machine vanishes, it ends within two minutes.
SESSION_SETTINGS = """
    set idle_session_timeout = 0;
    set tcp_keepalives_idle = 60;
    set tcp_keepalives_interval = 10;
    set tcp_keepalives_count = 6;
    set tcp_user_timeout = '2min';
    set default_transaction_isolation = 'read committed'
"""
CLAIM = """
    select control.refuse_second_run();
    select pg_advisory_lock({key});
    delete from control.runs where started_at < now() - interval '400 days';
    insert into control.runs (command, host, pid, lock_key)
    values ({command}, {host}, {pid}, {key}) returning id
"""
FINISH = """
    update control.runs set finished_at = clock_timestamp(), error = {error} where id = {id}
"""
FAILED_TO_START = """
    insert into control.runs (command, host, pid, finished_at, error)
    values ({command}, {host}, {pid}, clock_timestamp(), {error})
"""
_CANNOT_RECORD = (psycopg2.Error, QuadError, OSError)


class AnotherRunIsAlive(QuadError):
    """The refusal of a second run, which leaves no record."""


class Run:
    def __init__(self, command: str, held: ExitStack) -> None:
        self._who = {"command": command, "host": socket.gethostname(), "pid": os.getpid()}
        self._held = held
        self._id: int | None = None
        self.failures: list[str] = []

    def claim(self, project: Project) -> None:
        """Keeps other runs out until this one ends or dies. Fails if one is alive."""
        warehouse = self._held.enter_context(connect(project.url))
        warehouse.run(SESSION_SETTINGS)
        if self._who["command"] in outcomes.WHOLE_RUNS:
            # Even if it is refused: a run that hangs must not keep the last grants alive.
            lapses.note_attempt(project)
        try:
            with _taking_turns(warehouse):
                self._id = warehouse.value(CLAIM, key=secrets.randbits(63), **self._who)
        except errors.ObjectInUse as refusal:
            raise AnotherRunIsAlive(refusal.diag.message_primary) from None
        self.project = project
        self._held.enter_context(_keeping_upgrades_out(project.folder))

    @cached_property
    def token(self) -> str:
        """Taken on first use, so that a mistyped command supersedes no plain `dbt build`."""
        return control.take_writer_token(self.project.url)

    def expect(self, has_worked: bool, otherwise: str) -> bool:
        if not has_worked and otherwise not in self.failures:
            self.failures.append(otherwise)
        return has_worked

    def record(self) -> None:
        error = " ".join(self.failures) or None
        if self._id is not None:
            # Not in the claim's session, which may be lost. A run with no end counts as killed.
            with suppress(*_CANNOT_RECORD), connect(self.project.url) as warehouse:
                warehouse.run(FINISH, id=self._id, error=error)
        elif error and Path(project_settings.FILE).exists():
            self._record_failure_to_start(error)

    def _record_failure_to_start(self, error: str) -> None:
        with suppress(*_CANNOT_RECORD):
            if project := reachable_project():
                with connect(project.url) as warehouse, _taking_turns(warehouse):
                    warehouse.run(FAILED_TO_START, error=error, **self._who)
                if self._who["command"] in outcomes.WATCHED:
                    lapses.note_attempt(project)
                return
        with suppress(OSError):
            outcomes.note_in_folder(Path.cwd(), self._who | {"error": error})


@contextmanager
def recorded(command: str) -> Iterator[Run]:
    """Also records a failure that comes before `claim`, such as a project that cannot be read."""
    with ExitStack() as held:
        run = Run(command, held)
        try:
            yield run
        except AnotherRunIsAlive:
            raise
        except BaseException as error:
            # Only our own messages are known to hold no password.
            is_ours = isinstance(error, QuadError | DeclarationError | LoadError)
            run.failures.append(str(error) if is_ours else f"{type(error).__name__} stopped it.")
            run.record()
            raise
        run.record()


@contextmanager
def only_writer(project: Project, command: str) -> Iterator[Run]:
    with recorded(command) as run:
        run.claim(project)
        yield run


@contextmanager
def _taking_turns(warehouse: Database) -> Iterator[None]:
    """A transaction in which `control.runs` exists, and no other run can start."""
    control.install(warehouse)
    with warehouse.transaction():
        # No reader or analyst can lock this table, and no build waits for it.
        warehouse.run("lock control.identity in exclusive mode")
        if not warehouse.value("select to_regclass('control.runs')"):
            script = resources.files("quad.run").joinpath("runs.sql").read_text("utf-8")
            warehouse.run("{script}", script=sql.SQL(script))
        yield


@contextmanager
def _keeping_upgrades_out(folder: Path) -> Iterator[None]:
    """`quad upgrade` needs the folder's lock to itself."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        # A scheduler may hold the lock on this run's behalf.
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
        yield
    finally:
        os.close(handle)
