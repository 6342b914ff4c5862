"""Times each command, and awkward nights, on a project that `benchmarks.nightly --keep` left.

python -m benchmarks.wide DIR/10000000/log
"""

import shlex
import shutil
import sys
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

import typer

from benchmarks import agreement, kept, servers, shapes, star_queries
from benchmarks.demo_project import throwaway_project
from benchmarks.erp import FOLDER, Erp
from benchmarks.measuring import PROGRAMS, measure
from benchmarks.scorecard import describe
from benchmarks.warehouses import Quad
from quad import demo_setup
from quad.display import print_table
from quad.project import Project

EVERYTHING = shlex.quote(star_queries.QUERIES["Everything"].format(**Quad.star))
# Each is run as `quad ...`, and must exit 0 and print something.
READING_COMMANDS = [
    "status",
    "edition list",
    f"sql {EVERYTHING}",
    f"sql {EVERYTHING} --as demo_science_dean",
    "report department_statement department_code=U-210100 fiscal_year=2026",
    "report ledger_transactions 'transaction_date>=2026-03-01' --as demo_physics_admin",
    "report year_end_forecast",
    "report gift_balances",
    "extract financial_balance --as demo_science_dean --format parquet --to extracts/balances",
    "docs",
]
FACTS_WRITTEN = """
    select coalesce(sum(rows_added + rows_changed + rows_removed), 0) from control.writes
    where relation = 'store.fct_financial_detail'
"""


class Part(StrEnum):
    commands = "commands"
    verify = "verify"
    replay = "replay"
    reorganisation = "reorganisation"
    back_dated = "back-dated"
    year_end = "year-end"
    editions = "editions"
    prune = "prune"
    people = "people"


SHAPES = {
    Part.reorganisation: shapes.reorganise_the_top,
    Part.back_dated: shapes.back_date,
    Part.year_end: shapes.close_the_year,
}


@dataclass
class Timings:
    rows: list[list[str]] = field(default_factory=list)

    def command(self, warehouse: Quad, arguments: str, after: str = "") -> None:
        measured = measure([PROGRAMS / "quad", *shlex.split(arguments)], warehouse.folder)
        what = f"quad {arguments}{after}"
        if not (printed := measured.output.count("\n")):
            sys.exit(f"{what} printed nothing.")
        self.rows.append([what, f"{measured.seconds:.1f}", f"{measured.megabytes:.0f}"])
        print("{}: {} s, {} MB,".format(*self.rows[-1]), f"{printed:,} lines out", flush=True)

    def night(self, warehouse: Quad, what: str) -> None:
        [before] = servers.one_row(warehouse.url, FACTS_WRITTEN)
        night = warehouse.run()
        [after] = servers.one_row(warehouse.url, FACTS_WRITTEN)
        what = f"quad run, {what}, writing {after - before:,} facts"
        self.rows.append([what, f"{night.seconds:.1f}", f"{night.megabytes:.0f}"])
        print(f"{what}: {describe(night)}", flush=True)


def require_same(before: agreement.Totals, warehouse: Quad, what: str) -> None:
    if where := agreement.disagreement(before, agreement.totals(warehouse)):
        sys.exit(f"{what} changed the totals: {where}")


def replay(warehouse: Quad, timings: Timings) -> None:
    with throwaway_project() as project:
        for name in ("dbt_project.yml", "macros", "models", "seeds", "snapshots"):
            if (original := warehouse.folder / name).is_dir():
                shutil.rmtree(project.folder / name)
                shutil.copytree(original, project.folder / name)
            else:
                shutil.copyfile(original, project.folder / name)
        (project.folder / "archive").symlink_to(warehouse.folder / "archive")
        project.server.start()
        timings.command(Quad(project.folder), "replay")
        require_same(agreement.totals(warehouse), Quad(project.folder), "The replay")


def many_editions(warehouse: Quad, erp: Erp, editions: int, timings: Timings) -> None:
    before, after = agreement.totals(warehouse), f", after {editions:,} more editions"
    [oldest] = servers.one_row(
        warehouse.url, "select min(edition) from control.editions where status = 'readable'"
    )
    shapes.add_editions(Project(warehouse.folder), erp, editions)
    warehouse.run()  # The aggregates and checks catch up with them all at once.
    servers.run(warehouse.url, "vacuum analyze")
    require_same(before, warehouse, "Adding editions")
    erp.play_day()
    timings.night(warehouse, f"0.1% changed{after}")
    for arguments in [*READING_COMMANDS[:3], f"sql {EVERYTHING} --edition {oldest}"]:
        timings.command(warehouse, arguments, after)


def many_people(people: int, subjects: list[str], timings: Timings) -> None:
    with throwaway_project(subjects=subjects) as project:
        shapes.set_up_crowded_demo(project, demo_setup.DEFAULT_LINES, people)
        warehouse, what = Quad(project.folder), f", {people:,} people"
        timings.command(warehouse, "run", f", first{what}")
        [loaded] = servers.one_row(warehouse.url, "select count(*) from warehouse.person")
        if loaded < people:
            sys.exit(f"The warehouse has only {loaded:,} people.")
        servers.run(warehouse.url, "vacuum analyze")
        demo_setup.advance(project, changes=None, reorganise=False)
        timings.night(warehouse, f"a day later{what}")
        timings.night(warehouse, f"no change{what}")


def main(
    folder: kept.Folder,
    parts: Annotated[
        list[Part] | None, typer.Option("--part", help="Repeatable. By default, all.")
    ] = None,
    editions: Annotated[int, typer.Option(min=1)] = 1000,
    people: Annotated[int, typer.Option(min=750)] = 500_000,
    subjects: Annotated[
        list[str] | None, typer.Option("--subject", help="Of the people. By default, personnel.")
    ] = None,
) -> None:
    """It changes the ERP and the project for good."""
    warehouse, erp, timings = Quad(folder), Erp(folder.with_name(FOLDER)), Timings()
    if not ((erp.folder / servers.URL_FILE).exists() and (folder / "archive").exists()):
        sys.exit(f"{folder} is not one of Quad's projects that `benchmarks.nightly --keep` left.")
    erp.server.start()
    chosen, failures = [part for part in Part if not parts or part in parts], []
    if chosen != [Part.people]:
        print(f"Catching up with the ERP: {describe(warehouse.run())}", flush=True)
    for part in chosen:
        try:
            servers.warm(warehouse.server, erp.server)
            match part:
                case Part.commands:
                    for arguments in READING_COMMANDS:
                        timings.command(warehouse, arguments)
                case Part.verify:
                    timings.command(warehouse, "verify")
                case Part.replay:
                    replay(warehouse, timings)
                case Part.editions:
                    many_editions(warehouse, erp, editions, timings)
                case Part.prune:
                    before = agreement.totals(warehouse)
                    timings.command(warehouse, "edition prune --keep 1")
                    require_same(before, warehouse, "Pruning")
                case Part.people:
                    many_people(people, subjects or ["personnel"], timings)
                case _:
                    SHAPES[part](erp)
                    timings.night(warehouse, part)
        except SystemExit as failure:
            failures.append(f"FAILED, {part}: {failure}")
            print(failures[-1], flush=True)
    print_table(["What", "Seconds", "Peak MB"], timings.rows)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    typer.run(main)
