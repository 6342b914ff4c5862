"""`quad init`: writes a warehouse project of the user's own."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path

import yaml

from quad.errors import QuadError
from quad.privacy import keep_private

# A wheel carries the dbt project inside the package; a checkout has it one level up.
PACKAGED_TEMPLATE = Path(__file__).parent / "template"
TEMPLATE = PACKAGED_TEMPLATE if PACKAGED_TEMPLATE.exists() else Path(__file__).parent.parent
TEMPLATE_FOLDERS = ("macros", "models", "seeds", "snapshots", "tests/dbt")
WORKFLOW = ".github/workflows/dbt-build.yml"
TEMPLATE_FILES = (WORKFLOW, ".gitignore", ".sqlfluff", "dbt_project.yml", "profiles.example.yml")

SITE_SEEDS = "seeds/site"
COMMON_TREE_SEEDS = ("common_departments.csv", "department_crosswalk.csv")
NO_LEDGER_CURRENCIES = "  ledger_currencies: {}"
ROLES_FOLDER = "feeds/roles"
SPENDING_FOLDER = "feeds/spending"
FOLDERS = {"roles": ROLES_FOLDER, "spending": SPENDING_FOLDER}
ROLES_HEADER = "username,subject,source_system,scope,code,starts_on,ends_on\n"


def write_project(folder: Path, systems: list[str], subjects: Collection[str] = ()) -> None:
    """With `subjects`, the other optional ones are left with no system."""
    systems = list(dict.fromkeys(systems))
    known = sorted(path.name for path in (TEMPLATE / "models/staging").iterdir() if path.is_dir())
    if unknown := [name for name in systems if name not in known]:
        raise QuadError(f"There is no system {unknown[0]!r}. Choose from {', '.join(known)}.")
    left_out = _left_out(subjects)
    written = (*TEMPLATE_FOLDERS, *TEMPLATE_FILES, "profiles.yml", ".dlt", ROLES_FOLDER)
    if taken := [name for name in written if (folder / name).exists()]:
        raise QuadError(f"{folder} already has {taken[0]}. Choose a new or empty folder.")

    for name in TEMPLATE_FOLDERS:
        shutil.copytree(TEMPLATE / name, folder / name)
    for seed in (folder / SITE_SEEDS).glob("*.csv"):
        seed.write_text(_header(seed))
    for name in TEMPLATE_FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(TEMPLATE / name, folder / name)
    _write_private(folder / "profiles.yml", (TEMPLATE / "profiles.example.yml").read_text())

    settings = folder / "dbt_project.yml"
    enabled = f"  systems: [{', '.join(systems)}]"
    text = re.sub(r"(?m)^  systems: .*$", enabled, settings.read_text())
    text = re.sub(r"(?m)^  ledger_currencies: .*$", NO_LEDGER_CURRENCIES, text)
    for name in left_out:
        text = re.sub(rf"(?m)^(    {name}): \[.*$", r"\1: []", text, count=1)
    settings.write_text(text)

    (folder / ".dlt").mkdir()
    _write_private(folder / ".dlt/secrets.toml", _source_places(systems))
    if "roles" in systems:
        (folder / ROLES_FOLDER).mkdir(parents=True)
        (folder / ROLES_FOLDER / "authorizations.csv").write_text(ROLES_HEADER)
    if "spending" in systems:
        (folder / SPENDING_FOLDER).mkdir(parents=True, exist_ok=True)
    keep_private(folder)


def fill_site_seeds(folder: Path, *, with_common_tree: bool = False) -> None:
    """Gives the demo university's rows to each seed that has none."""
    for demo_seed in (TEMPLATE / SITE_SEEDS).glob("*.csv"):
        if demo_seed.name in COMMON_TREE_SEEDS and not with_common_tree:
            continue
        seed = folder / SITE_SEEDS / demo_seed.name
        if seed.read_text() == _header(demo_seed) != demo_seed.read_text():
            shutil.copyfile(demo_seed, seed)


def _left_out(subjects: Collection[str]) -> list[str]:
    variables = yaml.safe_load((TEMPLATE / "dbt_project.yml").read_bytes())["vars"]
    optional = variables["star_subjects"]
    if unknown := [name for name in subjects if name not in ("finance", *optional)]:
        raise QuadError(
            f"There is no subject {unknown[0]!r}. Choose from finance, {', '.join(optional)}."
        )
    left_out = [name for name in optional if subjects and name not in subjects]
    needs_people = any("person" in optional[name] for name in optional if name not in left_out)
    return left_out if needs_people else [*left_out, "people"]


def _header(seed: Path) -> str:
    return seed.read_text().splitlines(keepends=True)[0]


def _source_places(systems: list[str]) -> str:
    lines = [
        "# Where each source is: a database URL or a folder. SOURCES__<NAME>__URL overrides it."
    ]
    for name in (name for name in systems if not name.endswith("_security")):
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
