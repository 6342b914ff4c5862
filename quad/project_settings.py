"""Reads dbt_project.yml, and refuses one that lacks what every command needs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from loaders.errors import explain
from quad.errors import QuadError

FILE = "dbt_project.yml"
DEFAULT_OVERDUE_HOURS = 36


def read(folder: Path) -> dict[str, Any]:
    try:
        with (folder / FILE).open("rb") as file:
            settings: dict[str, Any] = yaml.safe_load(file)
    except FileNotFoundError:
        above = next((parent for parent in folder.parents if (parent / FILE).exists()), None)
        raise QuadError(
            f"This folder has no {FILE}. Go to {above or 'the folder of a project'}, "
            "or make one with `quad init DIR --system NAME`."
        ) from None
    except yaml.YAMLError as error:
        raise QuadError(f"Cannot read {FILE}. Correct it: {explain(error)}") from error

    _require(settings, "profile", str, "quad")
    _require(settings, "vars.systems", list, "[banner, roles]")
    _require(settings, "vars.subjects.access", list, "[roles]")
    for subject in settings["vars"]["subjects"]:
        _require(settings, f"vars.subjects.{subject}", list, "[banner], or [] for none")
    overdue_after_hours(settings["vars"])
    return settings


def is_member(variables: Mapping[str, Any]) -> bool:
    return "authority" in variables["systems"]


def overdue_after_hours(variables: Mapping[str, Any]) -> float:
    hours = variables.get("overdue_after_hours", DEFAULT_OVERDUE_HOURS)
    if isinstance(hours, bool) or not isinstance(hours, int | float) or not hours > 0:
        raise QuadError(
            f"overdue_after_hours in {FILE} is {hours!r}. "
            f"Set it to a number above 0, such as {DEFAULT_OVERDUE_HOURS}."
        )
    return float(hours)


def _require(settings: object, path: str, kind: type, example: str) -> None:
    value = settings
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    items = value if isinstance(value, list) else []
    if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
        raise QuadError(f"{FILE} needs {path}. Set it, such as to {example}.")
