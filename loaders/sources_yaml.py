"""Reads declarations from dbt's sources YAML. dbt's own keys are ignored, and Jinja is not run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from loaders.declarations import WORKERS, Changes, Column, Declaration, FileFormat, System, Table
from loaders.errors import DeclarationError, explain

_FastestSafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_COLUMN_SETTINGS = set(Column.model_fields) - {"name", "data_type"}


class _Config(BaseModel):
    meta: dict[str, Any] | None = None


class _Node(BaseModel):
    """The part of a dbt source, table or column that the loaders read."""

    name: str
    identifier: str | None = None
    raw_schema: str | None = Field(None, alias="schema")
    data_type: str | None = None
    config: _Config | None = None
    # Where dbt had `meta` before 1.10.
    meta: dict[str, Any] | None = None
    tables: list[Any] = []
    columns: list[Any] = []

    @property
    def settings(self) -> dict[str, Any]:
        return (self.meta or {}) | ((self.config and self.config.meta) or {})


class _SystemSettings(Declaration):
    """A system's `meta`, which each of its tables inherits."""

    owner: str | None = None
    contact: str | None = None
    source_schema: str | None = None
    files: FileFormat = FileFormat()
    subjects: tuple[str, ...] = ()
    connections: int = WORKERS
    located_with: str | None = None


def read_systems(
    models_folder: Path, variables: Mapping[str, Any] | None = None
) -> dict[str, System]:
    """Every source declared under the folder, by name. Raises `DeclarationError`.

    `variables` are the dbt project's, which can turn a table, or its `changes`, on and off.
    """
    systems: dict[str, System] = {}
    paths = [*models_folder.rglob("*.yml"), *models_folder.rglob("*.yaml")]
    for path in sorted(paths, key=lambda path: (len(path.parts), path)):
        with _inside(str(path)):
            for entry in _source_entries(path):
                system = _system(entry, variables or {})
                known = systems.get(system.name)
                systems[system.name] = _joined(known, system) if known else system
    return systems


def _joined(first: System, more: System) -> System:
    """A system may be declared in several files. The first has the settings of the whole."""
    with _inside(f"source {first.name}"):
        if first.raw_schema != more.raw_schema:
            raise DeclarationError("it is declared twice, with different schemas")
        both = {
            "tables": first.tables + more.tables,
            "grant_tables": first.grant_tables + more.grant_tables,
        }
        return System.model_validate(dict(first) | both)


def _source_entries(path: Path) -> list[Any]:
    document = yaml.load(path.read_bytes(), _FastestSafeLoader)
    entries = document.get("sources") if isinstance(document, dict) else None
    if not isinstance(entries, list | None):
        raise DeclarationError("sources: must be a list")
    return entries or []


def _system(entry: Any, variables: Mapping[str, Any]) -> System:
    with _inside(_label("source", entry)):
        node = _Node.model_validate(entry)
        settings = _SystemSettings.model_validate(node.settings)
        tables = [_table(table, settings, variables) for table in node.tables]
        supplied = {name for name, by in variables.get("subjects", {}).items() if node.name in by}
        return System(
            name=node.name,
            raw_schema=node.raw_schema or node.name,
            tables=tuple(t for t in tables if not t.subjects or supplied.intersection(t.subjects)),
            grant_tables=tuple(t.name for t in tables if _holds_grants(t, supplied)),
            connections=settings.connections,
            located_with=settings.located_with,
            owner=settings.owner,
            contact=settings.contact,
        )


def _holds_grants(table: Table, supplied: set[str]) -> bool:
    """A system that supplies a ledger as well as grants keeps the guard on its ledger."""
    return supplied.intersection(table.subjects or supplied) == {"access"}


def _table(entry: Any, system_settings: _SystemSettings, variables: Mapping[str, Any]) -> Table:
    with _inside(_label("table", entry)):
        node = _Node.model_validate(entry)
        inherited = system_settings.model_dump(exclude={"connections", "located_with"})
        settings = inherited | node.settings
        if isinstance(settings["files"], dict):
            settings["files"] = inherited["files"] | settings["files"]
        switch = log_switch = None
        if isinstance(settings.get("changes"), dict):
            settings["changes"] = dict(settings["changes"])  # A YAML anchor shares one dict.
            switch = settings["changes"].pop("when", None)
            log_switch = settings["changes"].pop("log_when", None)
        columns = [_column(column) for column in node.columns]
        table = Table.model_validate(
            settings | {"name": node.identifier or node.name, "columns": columns}
        )
        if log_switch is not None and _is_on(str(log_switch), variables):
            return table.model_copy(update={"changes": Changes(log=True)})
        if switch is None or _is_on(str(switch), variables):
            return table
        return table.model_copy(update={"changes": Changes()})


def _is_on(variable: str, variables: Mapping[str, Any]) -> bool:
    value = variables.get(variable)
    if not isinstance(value, bool):
        raise DeclarationError(
            f"changes.when: set {variable} to true or false under vars in dbt_project.yml"
        )
    return value


def _column(entry: Any) -> Column:
    with _inside(_label("column", entry)):
        node = _Node.model_validate(entry)
        # A column's other `meta` is other tools' business.
        own = {name: value for name, value in node.settings.items() if name in _COLUMN_SETTINGS}
        return Column.model_validate(node.model_dump(include={"name", "data_type"}) | own)


def _label(kind: str, entry: Any) -> str:
    return f"{kind} {entry['name']}" if isinstance(entry, dict) and "name" in entry else kind


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        mistake = error.errors()[0]
        field = ".".join(map(str, mistake["loc"]))
        reason = mistake["msg"].removeprefix("Value error, ")
        if mistake["type"] == "extra_forbidden":
            reason = "there is no such setting"
        raise DeclarationError(": ".join(filter(None, [place, field, reason]))) from None
    except (DeclarationError, yaml.YAMLError) as error:
        raise DeclarationError(f"{place}: {explain(error)}") from None
