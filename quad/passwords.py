"""Takes a password from a person or a pipe, never from the command line."""

import sys

import typer

from quad.errors import QuadError


def ask_for_password() -> str:
    if sys.stdin.isatty():
        secret = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    else:
        secret = sys.stdin.readline().rstrip("\r\n")
    if not secret:
        raise QuadError("The password is empty.")
    return str(secret)
