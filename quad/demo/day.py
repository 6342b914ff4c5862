"""Plays one more day in the demo university's ERP."""

import datetime
from dataclasses import dataclass
from pathlib import Path

from quad.demo import books, offices, university
from quad.demo.database import Database, DemoError, transaction
from quad.demo.university import Move, Rename

MIN_DEFAULT_CHANGES = 100
CHANGES_PER_CORRECTION = 20
DAYS_BETWEEN_GRANTS = 9
# While the old year's accrual period is still open.
AUDIT_DAY = (8, 10)
# The rest is kept for new business, so that a backlog cannot crowd it out.
SHARE_FOR_DUE_DOCUMENTS = 0.6


@dataclass(frozen=True)
class Day:
    """What a day changed.

    `posted`, `edited` and `deleted` count FGBTRND rows, and no row is in two of
    them. `reworded` counts FGBTRNH rows of which only the description changed.
    """

    date: datetime.date
    posted: int
    edited: int
    deleted: int
    renamed: Rename | None
    moved: Move | None
    reworded: int = 0

    def summary(self) -> str:
        """Tell of the day in a few plain lines."""
        lines = [
            f"The demo university is now at {self.date.isoformat()}.",
            f"Ledger lines: {self.posted:,} posted, {self.edited:,} edited, "
            f"{self.deleted:,} deleted. Descriptions changed: {self.reworded:,}.",
        ]
        chart = university.CHART
        if self.renamed:
            lines.append(
                f"Department {chart}-{self.renamed.code} was renamed from "
                f'"{self.renamed.old_title}" to "{self.renamed.new_title}".'
            )
        if self.moved:
            lines.append(
                f"Department {chart}-{self.moved.code} moved from school "
                f"{chart}-{self.moved.old_parent} to {chart}-{self.moved.new_parent}."
            )
        return "\n".join(lines)


def advance(
    url: str,
    *,
    changes: int | None = None,
    reorganise: bool = True,
    feeds: Path = Path(offices.FEEDS_FOLDER),
) -> Day:
    """Play the next day, in one transaction.

    About `changes` ledger lines are posted, edited or deleted: by default 0.1% of
    the ledger. On 1 July the year's opening entries come on top of that, and on
    10 August the auditors' adjustment.
    """
    if changes is not None and changes < 0:
        raise DemoError(f"A day cannot have {changes:,} changes. Ask for 0 or more.")
    with transaction(url) as database:
        database.require_built()
        # The row lock makes a second caller wait, and then play the day after.
        database.query("update simulator.state set today = today + 1")
        database.run("schema/workspace")
        state = database.state()
        day = state.today
        if changes is None:
            changes = max(MIN_DEFAULT_CHANGES, state.ledger_lines // 1000)

        # Corrections come first, so that they never touch the day's own postings.
        edited, deleted, reworded = _correct(database, day, changes)
        is_new_year = day == books.year_start(books.fiscal_year(day))
        if is_new_year:
            books.open_year(database, day)
        if (day.month, day.day) == AUDIT_DAY:
            books.adjust_last_year(database, day)
        new_grant = (
            day.toordinal() % DAYS_BETWEEN_GRANTS == 0
            and changes >= MIN_DEFAULT_CHANGES
            and not is_new_year
        )
        _do_business(database, day, changes - edited - deleted, new_grant=new_grant)
        books.summarise(database, day)
        renamed, moved = university.reorganise(database, day) if reorganise else (None, None)
        offices.advance_offices(database, feeds, day)
        posted = database.state().ledger_lines - state.ledger_lines + deleted
    return Day(day, posted, edited, deleted, renamed, moved, reworded)


def _correct(database: Database, day: datetime.date, changes: int) -> tuple[int, int, int]:
    database.run(
        "ledger/choose_corrections",
        day_number=day.toordinal(),
        documents=changes // CHANGES_PER_CORRECTION,
    )
    [(edited, deleted, reworded)] = database.run("ledger/correct", day=day)
    return edited, deleted, reworded


def _do_business(database: Database, day: datetime.date, lines: int, *, new_grant: bool) -> None:
    goal = database.state().ledger_lines + lines
    if new_grant:
        university.award_grants(database, 1, starts_on=day)
        books.set_budgets(database, day)
    room = goal - database.state().ledger_lines
    books.post_due(database, day, day, int(room * SHARE_FOR_DUE_DOCUMENTS))
    books.trade(database, day, day, goal - database.state().ledger_lines)
