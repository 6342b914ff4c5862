"""`quad init`: writes a warehouse project of the user's own."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any

from loaders.sources_yaml import read_systems
from quad import project_settings, release
from quad.errors import QuadError
from quad.federation.member_project import for_member
from quad.privacy import keep_private
from quad.release import MEMBER_FOLDER, PROJECT_FOLDERS, TEMPLATE_FILES, Files
from quad.release import TEMPLATE as TEMPLATE

SITE_SEEDS = "seeds/site"
COMMON_TREE_SEEDS = ("common_departments.csv", "department_crosswalk.csv")
NO_LEDGER_CURRENCIES = "  ledger_currencies: {}"
USUALLY_RELEASED = "[department, cost_collector, gl_account, time_month]"
ROLES_FOLDER = "feeds/roles"
FOLDERS = {"roles": ROLES_FOLDER, "spending": "feeds/spending", "activity": "feeds/activity"}
ROLES_HEADER = "username,subject,source_system,scope,code,starts_on,ends_on\n"


def write_project(
    folder: Path, systems: list[str], subjects: Collection[str] = (), *, is_authority: bool = False
) -> None:
    """With `subjects`, the other optional ones are left with no system."""
    systems = list(dict.fromkeys(systems))
    known = sorted(path.name for path in (TEMPLATE / "models/staging").iterdir() if path.is_dir())
    if unknown := [name for name in systems if name not in known]:
        raise QuadError(f"There is no system {unknown[0]!r}. Choose from {', '.join(known)}.")
    files = for_site(release.read_files(), systems, _left_out(subjects), is_authority=is_authority)
    _write(folder, files)


def write_member(folder: Path) -> None:
    _write(folder, for_member(release.read_files()))


def _write(folder: Path, files: Files) -> None:
    written = (*PROJECT_FOLDERS, *TEMPLATE_FILES, "profiles.yml", ".dlt", ROLES_FOLDER)
    if taken := [name for name in written if (folder / name).exists()]:
        raise QuadError(f"{folder} already has {taken[0]}. Choose a new or empty folder.")

    for name, content in (files | {release.RECORD: release.record_of(files)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    _write_private(folder / "profiles.yml", files["profiles.example.yml"].decode())

    (folder / ".dlt").mkdir()
    variables = project_settings.read(folder)["vars"]
    _write_private(folder / ".dlt/secrets.toml", _source_places(folder, variables))
    for system in FOLDERS.keys() & variables["systems"]:
        (folder / FOLDERS[system]).mkdir(parents=True, exist_ok=True)
    if "roles" in variables["systems"]:
        (folder / ROLES_FOLDER / "authorizations.csv").write_text(ROLES_HEADER)
    keep_private(folder)


def for_site(
    files: Files, systems: list[str], left_out: Collection[str], *, is_authority: bool = False
) -> Files:
    """A release's files as a new project gets them: with its choices, and no demo rows."""
    enabled = f"  systems: [{', '.join(systems)}]"
    text = re.sub(r"(?m)^  systems: .*$", enabled, files[project_settings.FILE].decode())
    text = re.sub(r"(?m)^  ledger_currencies: .*$", NO_LEDGER_CURRENCIES, text)
    for name in left_out:
        text = re.sub(rf"(?m)^(    {name}): \[.*$", r"\1: []", text, count=1)
    if is_authority:
        text = text.replace("released_dimensions: []", f"released_dimensions: {USUALLY_RELEASED}")
    files = {name: files[name] for name in files if not name.startswith(f"{MEMBER_FOLDER}/")}
    headers = {name: first_line(files[name]) for name in files if is_site_seed(name)}
    return files | headers | {project_settings.FILE: text.encode()}


def is_site_seed(name: str) -> bool:
    return name.startswith(f"{SITE_SEEDS}/") and name.endswith(".csv")


def first_line(content: bytes) -> bytes:
    return b"".join(content.splitlines(keepends=True)[:1])


def fill_site_seeds(folder: Path, *, with_common_tree: bool = False) -> None:
    """Gives the demo university's rows to each seed that has none."""
    for demo_seed in (TEMPLATE / SITE_SEEDS).glob("*.csv"):
        if demo_seed.name in COMMON_TREE_SEEDS and not with_common_tree:
            continue
        seed = folder / SITE_SEEDS / demo_seed.name
        rows = demo_seed.read_bytes()
        # A project that is behind may lack the seed.
        if seed.exists() and seed.read_bytes() == first_line(rows) != rows:
            shutil.copyfile(demo_seed, seed)


def _left_out(subjects: Collection[str]) -> list[str]:
    variables = project_settings.read(TEMPLATE)["vars"]
    optional = variables["star_subjects"]
    if unknown := [name for name in subjects if name not in ("finance", *optional)]:
        raise QuadError(
            f"There is no subject {unknown[0]!r}. Choose from finance, {', '.join(optional)}."
        )
    left_out = [name for name in optional if subjects and name not in subjects]
    needs_people = any("person" in optional[name] for name in optional if name not in left_out)
    return left_out if needs_people else [*left_out, "people"]


def _source_places(folder: Path, variables: dict[str, Any]) -> str:
    systems = variables["systems"]
    lines = [
        "# Where each source is: a database URL or a folder. SOURCES__<NAME>__URL overrides it."
    ]
    declared = read_systems(folder / "models/staging", variables)
    for name in (name for name in systems if declared[name].located_with not in systems):
        example = f'# url = "postgresql://user:password@host/{name}"'
        lines += [
            "",
            f"[sources.{name}]",
            f'url = "{FOLDERS[name]}"' if name in FOLDERS else example,
        ]
    return "\n".join(lines) + "\n"


def _write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text)
