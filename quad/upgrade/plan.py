"""Decides what becomes of each file, from three versions: as given, the user's, the release's."""

import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from quad import project_settings
from quad.errors import QuadError
from quad.release import Files, digest
from quad.scaffold import first_line, is_site_seed
from quad.upgrade.rule_calls import without_rule_calls
from quad.upgrade.settings import merge_settings

CONFLICTS = "upgrade-conflicts"
MARKER = re.compile(rb"(?m)^ *(<{7} |\|{7} |>{7} |={7}\r?$)")


@dataclass
class Plan:
    # None removes the file.
    changes: dict[str, bytes | None] = field(default_factory=dict)
    # For each file, where its copy with markers goes, and that copy.
    conflicts: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    # The copies that the user has finished merging.
    resolved: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def make_plan(base: Files, ours: Files, theirs: Files, folder: Path) -> Plan:
    plan = Plan()
    # From both, so that a call that the user added beside one of the release's is no conflict.
    base, result = without_rule_calls(base), without_rule_calls(ours)
    for old_name, name in _moves(base, theirs).items():
        if old_name in result and name not in result:
            base[name], result[name] = base.pop(old_name), result.pop(old_name)

    for name in sorted(base.keys() | theirs.keys()):
        given, own, new = base.get(name), result.get(name), theirs.get(name)
        have_both_changed = None not in (own, new) and len({given, own, new}) == 3
        if have_both_changed or name == project_settings.FILE:
            result[name] = _merged(plan, folder, name, given or b"", result[name], theirs[name])
        elif new in (given, own):
            continue
        elif own != given:
            plan.notes.append(
                f"{name} stays, since you edited it. The release has dropped it."
                if new is None
                else f"{name} stays deleted. The release has changed it."
            )
        elif new is None:
            del result[name]
        else:
            result[name] = new

    _refuse_namesakes(result, ours)
    names = sorted(ours.keys() | result.keys())
    plan.changes = {name: result.get(name) for name in names if result.get(name) != ours.get(name)}
    return plan


def _merged(plan: Plan, folder: Path, name: str, given: bytes, own: bytes, new: bytes) -> bytes:
    if name == project_settings.FILE:
        merged, notes = merge_settings(given, own, new, merge_lines)
        plan.notes += notes
    elif not is_site_seed(name):
        merged = merge_lines(given, own, new, *(["--union"] if name == ".gitignore" else []))
        plan.notes.append(f"{name} has your edits and the release's.")
    elif first_line(own).strip() == new.strip():
        return own
    else:
        # A new header needs every row changed, which only the site can do.
        merged = merge_lines(b"", own, new)
    if len(MARKER.findall(merged)) <= len(MARKER.findall(own)):
        return merged

    # Named for its sources, so that a copy from before a later edit is never taken.
    path = PurePath(CONFLICTS, name)
    draft = str(path.with_stem(f"{path.stem}.{digest(own, new)}"))
    if (folder / draft).exists() and not MARKER.search(by_hand := (folder / draft).read_bytes()):
        plan.resolved.append(draft)
        return by_hand
    plan.conflicts[name] = draft, merged
    return own


def merge_lines(given: bytes, own: bytes, new: bytes, *options: str) -> bytes:
    """Where they conflict, the result has both, between markers."""
    versions = {"yours": own, "before": given, "release": new}
    with TemporaryDirectory(prefix="quad-merge-") as folder:
        for name, content in versions.items():
            Path(folder, name).write_bytes(content)
        command = ["git", "merge-file", "--stdout", *options, *versions]
        try:
            finished = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        except FileNotFoundError:
            raise QuadError("Merging your edits needs git. Install it.") from None
    # Up to 127, it is the number of conflicts.
    if not 0 <= finished.returncode <= 127:
        raise QuadError(f"git could not merge: {finished.stderr.decode().strip()}")
    return finished.stdout


def _moves(base: Files, theirs: Files) -> dict[str, str]:
    """The files that the release has put in another folder."""
    dropped = _by_file_name(base.keys() - theirs.keys())
    added = _by_file_name(theirs.keys() - base.keys())
    return {
        old[0]: added[name][0] for name, old in dropped.items() if len(old) == len(added[name]) == 1
    }


def _refuse_namesakes(result: Files, ours: Files) -> None:
    """dbt names a model or seed for its file, and refuses two of one name."""
    nodes = defaultdict(list)
    for name in result:
        if re.fullmatch(r"models/.*\.sql|seeds/.*\.csv", name):
            nodes[PurePath(name).stem].append(name)
    for paths in nodes.values():
        own, new = [p for p in paths if p in ours], [p for p in paths if p not in ours]
        if own and new:
            raise QuadError(
                f"Nothing was upgraded. The release adds {new[0]}, and your {own[0]} has that "
                "name. Rename yours, then run `quad upgrade`."
            )


def _by_file_name(paths: set[str]) -> defaultdict[str, list[str]]:
    grouped = defaultdict(list)
    for path in paths:
        grouped[PurePath(path).name].append(path)
    return grouped
