"""`quad upgrade`: merges the installed release's dbt project into the user's own."""

from collections import Counter
from pathlib import Path

import yaml

from quad import project_settings, release, scaffold
from quad.errors import QuadError
from quad.federation.member_project import for_member
from quad.release import Files
from quad.upgrade import journal
from quad.upgrade.plan import CONFLICTS, Plan, make_plan


def run(folder: Path, *, dry_run: bool = False) -> bool:
    """Says whether there was no conflict. If there was one, the project is as it was."""
    if release.is_checkout(folder):
        raise QuadError("This is Quad's own checkout. Upgrade it with `git pull`.")
    with journal.alone_in(folder):
        if not dry_run:
            journal.roll_back(folder)
        release.notice(folder)
        ours = release.read_files(folder)
        theirs = _for_project(release.read_files(), folder)
        plan = make_plan(_base(folder), ours, theirs, folder)
        if plan.conflicts:
            _show_conflicts(plan, folder, dry_run)
            return False
        if not dry_run:
            journal.write_all(folder, plan.changes | {release.RECORD: release.record_of(theirs)})
            for draft in plan.resolved:
                (folder / draft).unlink()
                journal.remove_empty_parents(folder, draft)
        _show_changes(plan, ours, dry_run)
    return True


def _for_project(files: Files, folder: Path) -> Files:
    """A subject that is new to the project starts off, since its tables need new rights."""
    variables = project_settings.read(folder)["vars"]
    if project_settings.is_member(variables):
        return for_member(files)
    optional = yaml.safe_load(files[project_settings.FILE])["vars"]["star_subjects"]
    left_out = [name for name in (*optional, "people") if not variables["subjects"].get(name)]
    return scaffold.for_site(files, variables["systems"], left_out)


def _base(folder: Path) -> Files:
    """What the project was last given. If its record is lost, every difference is a conflict."""
    record = release.read_record(folder)
    if record and record.is_newer:
        raise QuadError(str(release.notice(folder)))
    return release.unpack(folder / release.RECORD) if record else {}


def _show_conflicts(plan: Plan, folder: Path, dry_run: bool) -> None:
    print("Nothing was upgraded. Both you and the release changed:")
    for name, (draft, content) in plan.conflicts.items():
        print(f"  {name}" + ("" if dry_run else f"\n    merge it in {draft}"))
        if not dry_run and not (folder / draft).exists():
            (folder / draft).parent.mkdir(parents=True, exist_ok=True)
            (folder / draft).write_bytes(content)
    print(f"Edit each copy under {CONFLICTS} until it has no markers, then run `quad upgrade`.")
    if not (folder / release.RECORD).exists():
        print(
            f"More would merge with {release.RECORD}. Restore it from version control if you can."
        )


def _show_changes(plan: Plan, ours: Files, dry_run: bool) -> None:
    for note in plan.notes:
        print(note)
    if not plan.changes:
        print("This project has the installed release's SQL.")
        return
    counts = Counter(
        "removed" if content is None else "changed" if name in ours else "added"
        for name, content in plan.changes.items()
    )
    summary = ", ".join(f"{counts[what]:,} {what}" for what in ("added", "changed", "removed"))
    if dry_run:
        print(f"An upgrade would leave files so: {summary}.")
    else:
        print(f"Upgraded files: {summary}. Now run `quad doctor`, then `quad run`.")
