"""Builds an analyst's change in their own schema, with dbt's state and deferral."""

import json
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from psycopg2 import sql

from quad.dbt_process import DBT, dbt_environment
from quad.errors import QuadError
from quad.project import Project

Node = dict[str, Any]
RELATIONS = ("model", "seed", "snapshot")
DECLARED = ("description", "columns", "meta", "config")
NO_TESTS = ("--exclude-resource-type=test", "--exclude-resource-type=unit_test")
# A load, a failed build or a rollback leaves raw, the drafts and the edition out of step.
IS_OUT_OF_STEP = """
    select exists (
        select from control.writes, control.published_ticks
        where starts_with(relation, 'store.') and tick > edition_tick or written_at > (
            select coalesce(max(finished_at), '-infinity') from control.builds where is_published
        )
    )
"""
EARLIER_BUILDS = """
    select nspname, relname, case relkind when 'v' then 'view' else 'table' end
    from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
    where nspname in (select control.schemas_of_analyst(current_user)) and relkind in ('r', 'v')
        and regexp_replace(relname, '__keys$', '') = any(%s)
"""


class Change:
    """How the project's files differ from the commit that they branched from."""

    def __init__(self, project: Project, against: str) -> None:
        self.project = project
        self.against = against
        self.schema = project.target["user"]
        if not self.schema.startswith("dev_") or project.target.get("schema") != self.schema:
            raise QuadError(
                "That target is not an analyst's. Its `user` and `schema` in profiles.yml must "
                "both be the login that `quad users analyst add NAME` made."
            )
        self._built = project.folder / "target/dev"

    @cached_property
    def is_out_of_step(self) -> bool:
        return bool(self.project.rows(IS_OUT_OF_STEP)[0][0])

    @cached_property
    def nodes_before(self) -> dict[str, Node]:
        """With production's relations."""
        return _nodes(self._state)

    def build_and_test(self) -> None:
        self._build()
        print(f"Your change is built in the schema {self.schema}. Production is unchanged.")

    def build_both_sides(self) -> tuple[dict[str, Node], set[str]]:
        """Builds the same nodes with and without the change. Returns all nodes, and those built.

        Those built have their `compiled_code`, here and in `nodes_before`.
        """
        self._build("--quiet", *NO_TESTS)
        nodes = _nodes(self._built)
        built = _what_ran(self._built) & nodes.keys()
        ancestors = "+" if self.is_out_of_step else ""
        if selected := [
            ancestors + ".".join(node["fqn"])
            for name, node in self.nodes_before.items()
            if name in built
        ]:
            _say(f"Building the same without it, in {self.schema}__before")
            options = [*self._deferral, "--quiet", *NO_TESTS, "--select", *selected]
            self._dbt("before", "build", *options)
            for name, node in _nodes(self._baseline / "target/before").items():
                self.nodes_before.get(name, {})["compiled_code"] = node.get("compiled_code")
        return nodes, built

    def _build(self, *options: str) -> None:
        selection = self._selection()
        with self.project.transaction() as cursor:
            cursor.execute(EARLIER_BUILDS, [[node["alias"] for node in self.nodes_before.values()]])
            for schema, name, kind in cursor.fetchall():
                drop = sql.SQL("drop {} if exists {} cascade")
                cursor.execute(drop.format(sql.SQL(kind), sql.Identifier(schema, name)))
        _say(f"Building your change in {self.schema}")
        self._dbt("after", "build", *self._deferral, "--full-refresh", *options, *selection)
        if not _what_ran(self._built):
            # With nothing selected dbt runs no hook, and this one checks the whole project.
            self._dbt("after", "run-operation", "begin_run", "--quiet")

    def _selection(self) -> list[str]:
        # dbt's state sees neither a variable nor all that the YAML says of a model.
        settings = yaml.safe_load((self._baseline / "dbt_project.yml").read_bytes())
        if settings["vars"] != self.project.settings["vars"]:
            _say("A variable has changed, so everything is built.")
            return []
        self._dbt("after", "parse", "--quiet")
        redeclared = [
            ".".join(node["fqn"])
            for name, node in _nodes(self._built).items()
            if any(node[part] != self.nodes_before.get(name, node)[part] for part in DECLARED)
        ]
        changed = ["state:modified", *redeclared]
        if self.is_out_of_step:
            _say("Production holds unpublished data, so all that the change rests on is built too.")
            return ["--select", *(f"@{each}" for each in changed)]
        return ["--select", *(f"{each}+" for each in changed)]

    @property
    def _deferral(self) -> list[str]:
        return ["--defer", "--favor-state", f"--state={self._state}"]

    @cached_property
    def _baseline(self) -> Path:
        """A copy of the project as it was, kept for as long as that commit is the one."""
        commit = self._git("merge-base", "--end-of-options", "HEAD", self.against)
        folder = self.project.private_folder / "baseline"
        mark = folder / "commit"
        if not (mark.exists() and mark.read_text() == commit):
            shutil.rmtree(folder, ignore_errors=True)
            archive = folder.with_suffix(".zip")
            self._git("archive", f"--output={archive}", commit)
            shutil.unpack_archive(archive, folder)
            archive.unlink()
            mark.write_text(commit)
        if not (folder / "dbt_project.yml").exists():
            raise QuadError(
                f"{self.against} has no dbt_project.yml. Commit the project that production runs."
            )
        return folder

    @cached_property
    def _state(self) -> Path:
        state = self._baseline / "target/production"
        if not (state / "manifest.json").exists():
            self._dbt("production", "parse", "--quiet")
        return state

    def _git(self, *arguments: str) -> str:
        finished = subprocess.run(
            ["git", *arguments], cwd=self.project.folder, capture_output=True, text=True
        )
        if finished.returncode:
            raise QuadError(
                f"Cannot find {self.against} in git. {finished.stderr.strip()}\n"
                "Keep the project in git, and name what production runs with --against."
            )
        return finished.stdout.strip()

    def _dbt(self, side: str, *arguments: str) -> None:
        """`side` is that of development_schema() in the macros."""
        folder = self.project.folder if side == "after" else self._baseline
        options = [
            f"--project-dir={folder}",
            f"--target-path={self._built if side == 'after' else folder / 'target' / side}",
            f"--vars=quad_side: {side}",
            "--use-colors" if sys.stdout.isatty() else "--no-use-colors",
        ]
        command, environment = [*DBT, *arguments, *options], dbt_environment(self.project)
        if subprocess.run(command, cwd=self.project.folder, env=environment).returncode:
            what = "Your change" if side == "after" else f"The project as it is in {self.against}"
            raise QuadError(f"{what} did not build. Production is unchanged.")


def _nodes(target_path: Path) -> dict[str, Node]:
    nodes = json.loads((target_path / "manifest.json").read_bytes())["nodes"]
    return {name: node for name, node in nodes.items() if node["resource_type"] in RELATIONS}


def _what_ran(target_path: Path) -> set[str]:
    results = json.loads((target_path / "run_results.json").read_bytes())["results"]
    return {result["unique_id"] for result in results}


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
