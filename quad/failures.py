"""Ends a command that failed, was interrupted or lost its reader, with one message at most."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg2

from loaders.errors import DeclarationError, LoadError, explain
from quad.errors import QuadError
from quad.remedies import with_remedy

INTERRUPTED = 128 + signal.SIGINT
SECONDS_TO_TIDY_UP = 3


@contextmanager
def reported() -> Iterator[None]:
    _end_soon_after_interrupt()
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Else Python tries the pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except psycopg2.Error as error:
        # Not the detail, which may quote a row.
        said = filter(None, [error.diag.message_primary, error.diag.message_hint])
        sys.exit("Error: " + with_remedy(". ".join(said) or explain(error)))
    except OSError as error:
        sys.exit(f"Error: {with_remedy(str(error))}")
    except (QuadError, DeclarationError, LoadError) as error:
        sys.exit(f"Error: {error}")
    except SystemExit as ending:
        # What typer makes of Ctrl-C.
        if ending.code == INTERRUPTED:
            _say_interrupted()
        raise


def _end_soon_after_interrupt() -> None:
    """Python cannot raise KeyboardInterrupt while the driver waits for a query."""
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)

    def watch() -> None:
        while os.read(signals, 1)[0] != signal.SIGINT:
            pass
        time.sleep(SECONDS_TO_TIDY_UP)
        _say_interrupted()
        os._exit(INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()


def _say_interrupted() -> None:
    print("\nInterrupted. Run it again to finish.", file=sys.stderr, flush=True)
