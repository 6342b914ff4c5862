"""Times the first run and the nights after it, through the commands that users type.

python -m benchmarks.nightly --lines 10000000
"""

import sys
from typing import Annotated

import typer

from benchmarks.demo_project import demo_project
from benchmarks.measuring import PROGRAMS, measure
from quad import demo_setup
from quad.display import print_table
from quad.project import Project

BUILD = ("build", "--exclude-resource-type=unit_test")


def night(project: Project, label: str) -> list[str]:
    load = measure([PROGRAMS / "quad", "load"], project.folder)
    build = measure([PROGRAMS / "dbt", *BUILD], project.folder)
    seconds = [
        f"{each:.1f}" for each in (load.seconds, build.seconds, load.seconds + build.seconds)
    ]
    print(label, *seconds, file=sys.stderr)
    return [label, *seconds, f"{max(load.megabytes, build.megabytes):.0f}"]


def main(
    lines: int = 1_000_000,
    seed: int = 1,
    cheap: Annotated[bool, typer.Option(help="Turn on banner_cheap_changes.")] = False,
    keep: Annotated[bool, typer.Option(help="Leave the project and its server.")] = False,
) -> None:
    with demo_project(lines, seed, cheap=cheap, keep=keep) as project:
        rows = [night(project, "First run")]
        for label in ("The next night", "The night after"):
            demo_setup.advance(project, changes=None, reorganise=True)
            rows.append(night(project, label))
        rows.append(night(project, "A night with no change"))
        print_table([f"{lines:,} lines", "Load s", "Build s", "Total s", "Peak MB"], rows)


if __name__ == "__main__":
    typer.run(main)
