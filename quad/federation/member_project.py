"""The dbt project of a member: its own template, and what it shares with a full warehouse."""

import shutil
from pathlib import Path

import yaml

SHARED_FOLDERS = ("macros", "models/staging/roles", "tests/dbt")
SHARED_MODELS = (
    *("grants", "grant_faults", "cost_collector_scopes", "department_scopes"),
    *("department", "cost_collector", "gl_account", "time_month", "conformed_fact"),
    *("edition", "my_access"),
)


def copy_member_models(template: Path, folder: Path) -> None:
    for name in SHARED_FOLDERS:
        shutil.copytree(template / name, folder / name)
    shutil.copytree(template / "member", folder, dirs_exist_ok=True)
    for name in SHARED_MODELS:
        [model] = (template / "models").rglob(f"{name}.sql")
        _write(folder / model.relative_to(template), model.read_text())

    models = {model.stem for model in (folder / "models").rglob("*.sql")}
    for path in sorted((template / "models").rglob("*.yml")):
        copy = folder / path.relative_to(template)
        if not copy.exists() and (kept := _descriptions_of(models, path)):
            _write(copy, yaml.safe_dump(kept, sort_keys=False, allow_unicode=True, width=100))

    described = "".join(path.read_text() for path in (folder / "models").rglob("*.yml"))
    for path in (template / "models").rglob("*.md"):
        names = (line.split()[2] for line in path.read_text().splitlines() if "{% docs" in line)
        if any(f'doc("{name}")' in described for name in names):
            _write(folder / path.relative_to(template), path.read_text())


def _descriptions_of(models: set[str], path: Path) -> dict[str, list[object]]:
    """The part of a YAML file that a member needs."""
    whole = yaml.safe_load(path.read_bytes())
    kept = {"models": [each for each in whole.get("models", []) if each["name"] in models]}
    if path.name == "_control__sources.yml":
        kept["sources"] = whole["sources"]
    return {kind: entries for kind, entries in kept.items() if entries}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
