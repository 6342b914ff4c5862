"""The contenders, night by night, on one ERP."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from benchmarks import agreement, disk, servers
from benchmarks.erp import Erp
from benchmarks.scorecard import Case, Scorecard, describe
from benchmarks.warehouses import QUAD_WAYS, Contender, Warehouse
from quad.demo import Day


@dataclass
class Race:
    """Call its parts in the order written: the later ones leave some contenders behind."""

    lines: int
    erp: Erp
    warehouses: dict[Contender, Warehouse]
    scorecard: Scorecard
    reorganise: bool
    days: list[Day] = field(default_factory=list)

    def first_load(self) -> None:
        self._take_turns(Case.first, list(self.warehouses), compared=list(self.warehouses))

    def nights(self, repeats: int) -> None:
        for left in reversed(range(repeats)):
            self._play_day()
            exact = [who for who in self.warehouses if who != Contender.incremental]
            self._take_turns(Case.night, list(self.warehouses), compared=[] if left else exact)
        self._count_wrong_lines()

    def growth(self, repeats: int, changes: int) -> None:
        """The same number of changes at every size, and then none."""
        log = Contender.log
        same = self.scorecard.nights.get((self.lines, Case.night, log))
        if same and changes == self.lines // 1000:
            self.scorecard.nights[self.lines, Case.fixed, log] = same
        else:
            for _ in range(repeats if log in self.warehouses else 0):
                self._play_day(changes)
                self._take_turns(Case.fixed, [log])
        for _ in range(repeats):
            self._take_turns(Case.unchanged, [log])

    def disk(self, nights: int) -> None:
        """All Quad's ways store the same rows, so the quickest plays the nights that are left."""
        for way in [way for way in QUAD_WAYS if way in self.warehouses][:1]:
            warehouse = self.warehouses[way]
            with warehouse.serving():
                while len(self.days) < nights:
                    self._play_day()
                    print(f"Night {len(self.days)}, {way}: {describe(warehouse.run())}", flush=True)
                self.scorecard.add_disk(self.lines, len(self.days), disk.used(self.erp, warehouse))

    def _play_day(self, changes: int | None = None) -> None:
        self.days.append(self.erp.play_day(changes, reorganise=self.reorganise))

    def _take_turns(
        self, case: Case, contenders: list[Contender], compared: Collection[Contender] = ()
    ) -> None:
        totals = {}
        for who in (who for who in contenders if who in self.warehouses):
            warehouse = self.warehouses[who]
            with warehouse.serving():
                servers.warm(warehouse.server, self.erp.server)
                try:
                    self.scorecard.add(self.lines, case, who, warehouse.run())
                except SystemExit as failure:
                    self.scorecard.fail(f"{self.lines:,} lines, {case}, {who}: {failure}")
                    del self.warehouses[who]
                    continue
                # Autovacuum would have had a day. Reload's tables do not last until then.
                if case == Case.first and who != Contender.reload:
                    servers.run(warehouse.url, "vacuum analyze")
                if who in compared and len(compared) > 1:
                    totals[who] = agreement.totals(warehouse)
        for one, other in pairwise(totals):
            what = f"{self.lines:,} lines, {case}: {one} and {other}"
            if where := agreement.disagreement(totals[one], totals[other]):
                self.scorecard.fail(f"{what} disagree: {where}")
            else:
                print(f"{what} agree.", flush=True)

    def _count_wrong_lines(self) -> None:
        exact = (Contender.reload, Contender.exact, Contender.log)
        trusted = next((self.warehouses[who] for who in exact if who in self.warehouses), None)
        if not (trusted and (suspect := self.warehouses.get(Contender.incremental))):
            return
        with suspect.serving(), trusted.serving():
            wrong = agreement.wrong_lines(suspect, trusted)
        self.scorecard.note(
            f"{self.lines:,} lines: facts that incremental has wrong after {len(self.days)} nights",
            f"{wrong.stale + wrong.deleted:,} ({wrong.stale:,} edited, {wrong.deleted:,} deleted)",
        )
        if wrong.missing:
            self.scorecard.fail(f"incremental lacks {wrong.missing:,} new lines: it is broken")
