"""Keeps a project's secrets and data from the machine's other accounts."""

import os
from contextlib import suppress
from pathlib import Path

# dbt's logs and results can quote a value. Made here, so that plain `dbt` finds them closed.
DBT_FOLDERS = ("logs", "target")
PRIVATE = (*DBT_FOLDERS, "profiles.yml", ".dlt/secrets.toml", "feeds", "archive", "errors")


def keep_private(project_folder: Path) -> None:
    for name in PRIVATE:
        path = project_folder / name
        # What is absent, read-only or another account's is not ours to change.
        with suppress(OSError):
            if name in DBT_FOLDERS:
                path.mkdir(exist_ok=True)
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & 0o700)


def write_privately() -> None:
    """From now on, in this process and those that it starts."""
    os.umask(0o077)
