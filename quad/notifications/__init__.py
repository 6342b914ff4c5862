"""Tells people and programs how a run ended. docs/notifications.md has the settings."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from loaders.errors import LoadError
from loaders.settings import setting
from quad.errors import QuadError
from quad.notifications import mail, webhook
from quad.notifications.delivery import SECTION, why_undelivered
from quad.notifications.notice import Notice, notice_of_run
from quad.project import Project

SENDERS = {"webhook": webhook.send, "mail": mail.send}


def announcing(run: Callable[[Project], bool]) -> bool:
    """Does the run and tells of it, however it ends. Says whether both worked."""
    started = time.monotonic()
    project, succeeded, stopped_by = None, False, None
    try:
        with _stoppable():
            project = Project()
            succeeded = run(project)
    except BaseException as error:
        stopped_by = type(error).__name__
        raise
    finally:
        delivered = deliver(
            notice_of_run(project, succeeded, stopped_by, time.monotonic() - started)
        )
    return succeeded and delivered


def channels() -> list[str]:
    """Those that have any setting, so that one which lacks its `url` is an error."""
    return [
        channel
        for channel in SENDERS
        if any(setting(SECTION, channel, name=name) for name in ("url", "to", "when"))
    ]


def deliver(notice: Notice) -> bool:
    """Tries every channel that wants the notice, and says whether all of them took it."""
    try:
        outcomes = [_deliver(channel, notice) for channel in channels()]
    except LoadError as error:
        print(f"No notice was sent: {error}", file=sys.stderr)
        return False
    return all(outcomes)


def _deliver(channel: str, notice: Notice) -> bool:
    try:
        when = setting(SECTION, channel, name="when") or "always"
        if when not in ("always", "failure"):
            raise QuadError('its `when` must be "always" or "failure".')
        if when == "always" or notice.event != "run_succeeded":
            SENDERS[channel](notice)
    except Exception as error:
        print(f"The {channel} was not sent: {why_undelivered(error)}", file=sys.stderr)
        return False
    return True


class Terminated(SystemExit):
    """A scheduler, or someone, asked the run to end."""


@contextmanager
def _stoppable() -> Iterator[None]:
    """By default SIGTERM ends Python at once, and nobody would be told."""

    def terminate(number: int, _frame: object) -> None:
        raise Terminated(128 + number)

    # A handler runs only once a query has returned, so do without if there is no one to tell.
    before = signal.signal(signal.SIGTERM, terminate if channels() else signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
