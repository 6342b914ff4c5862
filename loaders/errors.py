"""Expected failures. Each message names the cause and, where there is one, the remedy."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg2


class DeclarationError(Exception):
    """A mistake in the sources YAML."""


class LoadError(Exception):
    """A load cannot be whole."""


class Interrupted(LoadError):
    """A connection dropped, or the source gave up its snapshot. Loading again may work."""


class Unreachable(LoadError):
    """The source did not let the load in."""


@contextmanager
def failing_as(subject: str) -> Iterator[None]:
    """Reports whatever a database, a file or a check refuses as a `LoadError` about `subject`."""
    try:
        yield
    except (LoadError, OSError, psycopg2.Error) as error:
        failure = Interrupted if is_interruption(error) else LoadError
        raise failure(f"{subject}: {explain(error)}") from error


def is_interruption(error: BaseException) -> bool:
    if isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError):
        # No code: the server said nothing. Else a shutdown, or a conflict on a standby.
        return error.pgcode is None or error.pgcode.startswith(("08", "57P", "40"))
    return isinstance(error, Interrupted)


def refused_value(error: psycopg2.Error) -> LoadError:
    """Names the table and column at which COPY stopped, but not the line of a work file."""
    place = re.sub(r"^COPY (?:_\d+_)?(\S+), line \d+", r"\1", error.diag.context or "")
    return LoadError(f"{place}: {explain(error)}")


def explain(error: BaseException) -> str:
    """The error on one line, without the SQL that PostgreSQL quotes."""
    if isinstance(error, psycopg2.Error) and error.diag.message_primary:
        parts = (error.diag.message_primary, error.diag.message_detail, error.diag.message_hint)
        return " ".join(f"{part.rstrip('.')}." for part in parts if part).replace("\n", "; ")
    return " ".join(line.strip() for line in str(error).splitlines())
