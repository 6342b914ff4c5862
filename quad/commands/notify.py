"""`quad notify`: tries the webhook and the mail."""

from typing import Annotated

import typer

from quad.errors import QuadError


def notify(
    failed: Annotated[
        bool, typer.Option("--failed", help="Say that the run failed, as when it was killed.")
    ] = False,
) -> None:
    """Send a test to the webhook and the mail that `quad run` tells. Exits 0 if they took it."""
    from quad import notifications
    from quad.notifications.notice import Notice

    channels = notifications.channels()
    if not channels:
        raise QuadError(
            "There is no one to tell. Give a `url` under [notifications.webhook] or "
            "[notifications.mail] in .dlt/secrets.toml."
        )
    if not notifications.deliver(Notice("run_failed" if failed else "test")):
        raise typer.Exit(1)
    print(f"Sent by {' and '.join(channels)}.")
