"""What dbt knows of the project: its manifest, and the catalog of what is built."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from quad.dbt_process import DBT, dbt_environment
from quad.errors import QuadError
from quad.project import Project

Json = dict[str, Any]

LAYERS = {"staging": "staging", "conform": "conform", "quality": "quality"}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str


@dataclass(frozen=True, eq=False)
class Relation:
    """A source table, seed, snapshot or model."""

    node: Json
    columns: list[Column]

    @property
    def id(self) -> str:
        return str(self.node["unique_id"])

    @property
    def name(self) -> str:
        """As people look for it: a source table with its system, a model as the database does."""
        return str(self.node.get("alias") or f"{self.node['source_name']}.{self.node['name']}")

    @property
    def description(self) -> str:
        return " ".join(self.node["description"].split())

    @property
    def meta(self) -> Json:
        return self.node["config"].get("meta") or {}

    @property
    def key(self) -> list[str]:
        key = self.node["config"].get("unique_key") or []
        return [key] if isinstance(key, str) else list(key)

    @property
    def layer(self) -> str:
        kind = str(self.node["resource_type"])
        if kind == "source" and self.node["source_name"] == "control":
            return "control"
        if kind != "model":
            return kind
        if self.node["config"]["materialized"] == "front_room":
            return "report" if "reports" in self.node["fqn"][:-1] else "view"
        return LAYERS.get(self.node["fqn"][1], "star")

    @property
    def is_front_room(self) -> bool:
        return self.layer in ("view", "report")


@dataclass(frozen=True)
class Artifacts:
    manifest: Json
    catalog: Json

    @classmethod
    def generate(cls, project: Project) -> Self:
        # Not in target/, which a run may be writing.
        with tempfile.TemporaryDirectory(dir=project.private_folder) as work:
            with suppress(FileNotFoundError):
                shutil.copy(project.folder / "target/partial_parse.msgpack", work)
            options = ["--quiet", "--no-use-colors", "--target-path", work, "--log-path", work]
            finished = subprocess.run(
                [*DBT, "docs", "generate", *options],
                cwd=project.folder,
                env=dbt_environment(project),
                check=False,
            )
            if finished.returncode != 0:
                raise QuadError(
                    "dbt could not compile the project, so the site is unchanged. Mend what it "
                    "says above. `quad docs --health` needs no dbt."
                )
            manifest, catalog = (
                json.loads(Path(work, name).read_bytes())
                for name in ("manifest.json", "catalog.json")
            )
        return cls(manifest, catalog)

    @cached_property
    def relations(self) -> dict[str, Relation]:
        """By dbt's id. One that is not built yet has no columns."""
        built = self.catalog["nodes"] | self.catalog["sources"]
        return {
            id: Relation(node, list(_columns(node, built.get(id, {}).get("columns", {}))))
            for id, node in sorted((self.manifest["sources"] | self.manifest["nodes"]).items())
            if node["resource_type"] in ("source", "seed", "snapshot", "model")
        }

    def parents_of(self, child: Relation) -> list[Relation]:
        ids = self.manifest["parent_map"][child.id]
        return [self.relations[id] for id in ids if id in self.relations]

    def in_layer(self, *layers: str) -> list[Relation]:
        return [each for each in self.relations.values() if each.layer in layers and each.columns]


def _columns(node: Json, built: Json) -> Iterator[Column]:
    for name in sorted(built, key=lambda name: built[name]["index"]):
        description = node["columns"].get(name, {}).get("description", "")
        yield Column(name, built[name]["type"], " ".join(description.split()))
