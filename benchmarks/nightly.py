"""Times the night, from source to published, beside two stock stacks on the same ERP.

python -m benchmarks.nightly --lines 1000000 --lines 10000000
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import erp, kept, warehouses
from benchmarks.demo_project import throwaway_project
from benchmarks.race import Race
from benchmarks.scorecard import Case, Scorecard
from benchmarks.warehouses import Contender, Quad
from quad import demo_setup

DEMO_SYSTEMS = ("banner", "sap", "roles", "telephone")


class Part(StrEnum):
    first = "first"
    nights = "nights"
    growth = "growth"
    disk = "disk"
    subjects = "subjects"


@contextmanager
def folder_for(lines: int, keep: Path | None) -> Iterator[Path]:
    folder = keep / str(lines) if keep else Path(tempfile.mkdtemp(prefix="quad-benchmark-"))
    try:
        yield folder
    finally:
        # Kept ones too: a server holds on to its buffers until it stops.
        kept.stop(folder)
        if keep:
            kept.start(folder)
            print(f"Kept, and serving until `python -m benchmarks.kept stop {folder}`.")
        else:
            shutil.rmtree(folder)


def all_subjects(lines: int, seed: int, repeats: int, scorecard: Scorecard) -> None:
    with throwaway_project(DEMO_SYSTEMS, ()) as project:
        demo_setup.set_up(project, lines, seed)
        warehouse = Quad(project.folder)
        warehouse.run()
        for _ in range(repeats):
            scorecard.add(lines, Case.all_subjects, Contender.exact, warehouse.run())


def main(
    sizes: Annotated[
        list[int] | None, typer.Option("--lines", help="Repeatable. By default, 1M and 10M.")
    ] = None,
    contenders: Annotated[
        list[Contender] | None, typer.Option("--contender", help="Repeatable. By default, all.")
    ] = None,
    parts: Annotated[
        list[Part] | None, typer.Option("--part", help="Repeatable. By default, all.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Nights for each median.")] = 3,
    changes: Annotated[int, typer.Option(min=1, help="The fixed number, for growth.")] = 10_000,
    nights: Annotated[int, typer.Option(min=0, help="Before the disk is measured.")] = 30,
    demo_lines: Annotated[int, typer.Option(help="For all subjects.")] = demo_setup.DEFAULT_LINES,
    reorganise: Annotated[bool, typer.Option(help="Move a department every day.")] = False,
    seed: int = 1,
    keep: Annotated[
        Path | None,
        typer.Option(metavar="DIR", resolve_path=True, help="Keep it all here, and reuse its ERP."),
    ] = None,
) -> None:
    sizes, parts = sorted(set(sizes or [1_000_000, 10_000_000])), parts or list(Part)
    chosen = [who for who in Contender if not contenders or who in contenders]
    scorecard = Scorecard()
    try:
        if Part.subjects in parts:
            all_subjects(demo_lines, seed, repeats, scorecard)
            scorecard.print_new_rows()
        for lines in sizes if set(parts) != {Part.subjects} else []:
            with folder_for(lines, keep) as folder:
                source = erp.Erp.built(folder / erp.FOLDER, lines, seed)
                empty = {who: warehouses.set_up(who, source) for who in chosen}
                race = Race(lines, source, empty, scorecard, reorganise)
                race.first_load()
                scorecard.print_new_rows()
                if Part.nights in parts:
                    race.nights(repeats)
                    scorecard.print_new_rows()
                if Part.growth in parts:
                    race.growth(repeats, changes)
                    scorecard.print_new_rows()
                if Part.disk in parts and lines == sizes[-1]:
                    race.disk(nights)
    finally:
        scorecard.print_all()
    if scorecard.failures:
        sys.exit("\n".join(scorecard.failures))


if __name__ == "__main__":
    typer.run(main)
