"""The groups of commands under `quad`. Each command imports what it needs, when it runs."""

from typing import NoReturn

import typer


def finish(succeeded: bool) -> NoReturn:
    raise typer.Exit(0 if succeeded else 1)
