"""Follows docs/own-system.md: every file and command here is read from the page."""

import re
import shlex
import tempfile
from pathlib import Path

from harness import Site

from quad.scaffold import TEMPLATE

PAGE = Path(__file__).parents[2] / "docs/own-system.md"
STEP = re.compile(r"(?:(Write|Add to|Change) `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def follow(site):
    """Returns the paths that the page had us write, add to or change."""
    touched = {}
    for action, named, language, text in STEP.findall(PAGE.read_text()):
        if action:
            path = site.folder / named
            touched[named] = action
        if action == "Write":
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x") as file:
                file.write(text)
        elif action == "Add to":
            path.write_text(path.read_text() + text)
        elif language == "diff":
            lines = text.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != x) for x in "+-")
            site.edit(path, old, new)
        elif language == "sh":
            for program, *arguments in map(shlex.split, text.splitlines()):
                if program == "cd":
                    site.__init__(site.folder / arguments[0])
                else:
                    site.run(program, *arguments)
        else:
            assert language == "console", f"The page does not say what to do with:\n{text}"
            command, printed = text.removeprefix("$ ").split("\n", 1)
            assert site.run(*shlex.split(command)) == printed
    return touched


def test_the_page_ends_in_a_secured_star():
    # Not under pytest's own folder, whose paths can outgrow a socket's.
    with tempfile.TemporaryDirectory(prefix="quad-") as folder:
        site = Site(folder)
        try:
            touched = follow(site)

            seen = "select count(*), sum(fee_amount) from warehouse.permit"
            assert site.rows(seen) == [(3, 1150)]
            assert site.rows(seen, user="chemistry_admin") == [(2, 730)]
            assert site.rows(seen, user="budget_officer") == [(0, None)]
            assert not site.rows("select * from control.error_events where resolved_at is null")
            for name in touched:
                assert not name.endswith(".py")
                assert not (name.endswith(".sql") and (TEMPLATE / name).exists())
        finally:
            if (site.folder / "dbt_project.yml").exists():
                site.quad("db", "stop")
