"""The nightly benchmark's figures, each printed when it is known, against their targets."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise

from benchmarks.disk import Disk
from benchmarks.warehouses import QUAD_WAYS, Contender, Night
from quad.display import print_table

SLOWEST_NODES = 6
TIMES_AS_FAST = [
    (Contender.exact, Contender.reload, 5),
    (Contender.cheap, Contender.reload, 7),
    (Contender.log, Contender.reload, 10),
    (Contender.log, Contender.incremental, 2),
]
# What is measured, the figure, the target, and whether it is met.
Row = tuple[str, str, str, str]


class Case(StrEnum):
    first = "first load"
    night = "0.1% changed"
    fixed = "fixed number changed"
    unchanged = "no change"
    all_subjects = "no change, all subjects"


def describe(night: Night) -> str:
    slowest = sorted(night.seconds_by_node.items(), key=lambda node: -node[1])[:SLOWEST_NODES]
    return (
        f"{night.seconds:.1f} s (load {night.load_seconds:.1f}, build {night.build_seconds:.1f}), "
        f"{night.megabytes:.0f} MB\n    of {len(night.seconds_by_node)} nodes: "
        + ", ".join(f"{name} {seconds:.1f}" for name, seconds in slowest)
    )


@dataclass
class Scorecard:
    nights: dict[tuple[int, Case, Contender], list[Night]] = field(
        default_factory=lambda: defaultdict(list)
    )
    other_rows: list[Row] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    _printed: set[Row] = field(default_factory=set)

    def add(self, lines: int, case: Case, contender: Contender, night: Night) -> None:
        self.nights[lines, case, contender].append(night)
        print(f"{lines:,} lines, {case}, {contender}: {describe(night)}", flush=True)

    def add_disk(self, lines: int, nights: int, disk: Disk) -> None:
        used, what = sum(disk.schemas.values()), f"{lines:,} lines, disk after {nights} nights"
        sizes = [*disk.schemas.items(), ("archive", disk.archive)]
        print(f"{what}, MB:", ", ".join(f"{name} {size / 1e6:,.1f}" for name, size in sizes))
        for name, source in {
            "with their indexes": disk.source_with_indexes,
            "without": disk.source_tables,
        }.items():
            against = f"{what}: times the source's tables {name} ({source / 1e6:,.0f} MB)"
            self.other_rows.append(_at_most(against, used / source, 2))
        archive = f"{disk.archive / disk.source_with_indexes:.2f}"
        self.note(f"{what}: the archive, times the source's tables with their indexes", archive)

    def note(self, what: str, figure: str) -> None:
        self.other_rows.append((what, figure, "", ""))

    def fail(self, reason: str) -> None:
        """The run goes on, so that the other figures are not lost, and then exits 1."""
        self.failures.append(reason)
        print(f"FAILED: {reason}", flush=True)

    def print_new_rows(self) -> None:
        for row in (row for row in self._rows() if row not in self._printed):
            self._printed.add(row)
            print("=>", *row, sep="  ", flush=True)

    def print_all(self) -> None:
        times = []
        for (lines, case, contender), nights in self.nights.items():
            parts = [(night.seconds, night.load_seconds, night.build_seconds) for night in nights]
            figures = (f"{statistics.median(part):.1f}" for part in zip(*parts, strict=True))
            each = ", ".join(f"{night.seconds:.1f}" for night in nights)
            peak = f"{max(night.megabytes for night in nights):.0f}"
            times.append([f"{lines:,}", case, contender, *figures, peak, each])
        print()
        print_table(["Lines", "Case", "Who", "Median s", "Load", "Build", "Peak MB", "Each"], times)
        print()
        print_table(["What", "Measured", "Target", ""], self._rows())

    def _seconds(self, lines: int, case: Case, contender: Contender) -> float:
        """Zero if it was not measured."""
        nights = self.nights.get((lines, case, contender))
        return statistics.median(night.seconds for night in nights) if nights else 0

    def _rows(self) -> Iterator[Row]:
        yield from self._ratios()
        yield from self._growth()
        yield from self.other_rows
        ours = [nights for (*_, who), nights in self.nights.items() if who in QUAD_WAYS]
        if ours:
            peak = max(night.megabytes for nights in ours for night in nights)
            yield _at_most("Peak MB of any of Quad's Python processes", peak, 1000)
        for lines, case, contender in self.nights:
            if case == Case.all_subjects:
                seconds = self._seconds(lines, case, contender)
                yield _at_most(f"{lines:,} lines, {case}: seconds", seconds, 30)

    def _ratios(self) -> Iterator[Row]:
        targets = [(Case.first, way, Contender.reload, 1) for way in QUAD_WAYS]
        targets += [(Case.night, *target) for target in TIMES_AS_FAST]
        for lines in sorted({lines for lines, *_ in self.nights}):
            for case, way, peer, target in targets:
                ours, theirs = self._seconds(lines, case, way), self._seconds(lines, case, peer)
                if ours and theirs:
                    what = f"{lines:,} lines, {case}, {way}: times as fast as {peer}"
                    verdict = "met" if theirs / ours >= target else "missed"
                    yield what, f"{theirs / ours:.2f}", f"at least {target}", verdict

    def _growth(self) -> Iterator[Row]:
        idle, extra = {}, {}
        for lines in sorted(lines for lines, case, _ in self.nights if case == Case.unchanged):
            idle[lines] = self._seconds(lines, Case.unchanged, Contender.log)
            extra[lines] = self._seconds(lines, Case.fixed, Contender.log) - idle[lines]
            yield f"{lines:,} lines, {Case.fixed} less none: seconds", f"{extra[lines]:.1f}", "", ""
        for small, large in pairwise(idle):
            what = f"From {small:,} to {large:,} lines, log: times the time"
            if min(extra[small], extra[large]) > 0:
                yield _at_most(f"{what} of the changes", extra[large] / extra[small], 1.5)
            yield _at_most(f"{what} of no change", idle[large] / idle[small], 1.2)


def _at_most(what: str, figure: float, target: float) -> Row:
    return what, f"{figure:.2f}", f"at most {target}", "met" if figure <= target else "missed"
