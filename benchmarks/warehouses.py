"""The contenders of the nightly benchmark. Each is a project with a server of its own."""

import json
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import ClassVar

import sqlalchemy as sa
import tomlkit
import yaml

from benchmarks import servers, star_queries
from benchmarks.demo_project import throwaway_project
from benchmarks.erp import Erp
from benchmarks.measuring import PROGRAMS, measure
from loaders.declarations import Table
from quad import demo, nightly, scaffold
from quad.project import Project
from quad.server import PrivateServer

BASELINES = Path(__file__).with_name("baselines")
BASELINE_SEEDS = ("banner/banner_ledger_fields.csv", "site/overhead_*.csv")
# Nights follow within minutes here, and stars are rechecked by the clock.
A_DAY_PASSES = """
    update control.rechecks
    set checked_at = checked_at - interval '1 day', spent_at = spent_at - interval '1 day'
"""


class Contender(StrEnum):
    reload = "reload"
    incremental = "incremental"
    exact = "exact"
    cheap = "cheap"
    log = "log"


# Quad's ways, quickest first, and the variable that turns each on.
QUAD_WAYS = {
    Contender.log: "banner_log_changes",
    Contender.cheap: "banner_cheap_changes",
    Contender.exact: None,
}


@dataclass(frozen=True)
class Night:
    load_seconds: float
    build_seconds: float
    megabytes: float
    seconds_by_node: dict[str, float]

    @property
    def seconds(self) -> float:
        return self.load_seconds + self.build_seconds


@dataclass(frozen=True)
class Warehouse(ABC):
    folder: Path
    # Where its readers find `lines`, `balances`, `accounts` and `collectors`.
    star: ClassVar[dict[str, str]]

    @property
    def server(self) -> PrivateServer:
        return servers.server_in(self.folder)

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def run(self) -> Night:
        """From source to published."""

    @contextmanager
    def serving(self) -> Iterator[None]:
        """One at a time, so that none loses memory or processor time to another."""
        self.server.start()
        try:
            yield
        finally:
            self.server.stop()

    def _seconds_by_node(self) -> dict[str, float]:
        results = json.loads((self.folder / "target/run_results.json").read_bytes())["results"]
        return {node["unique_id"].split(".")[2]: node["execution_time"] for node in results}


class Quad(Warehouse):
    star: ClassVar = star_queries.FRONT_ROOM | {"balances": "warehouse.financial_balance"}

    @property
    def url(self) -> str:
        return Project(self.folder).url

    def run(self) -> Night:
        if Project(self.folder).has_relation("control.rechecks"):
            servers.run(self.url, A_DAY_PASSES)
        whole = measure([PROGRAMS / "quad", "run"], self.folder, milestone=" loaded in ")
        load = whole.seconds_to_milestone
        return Night(load, whole.seconds - load, whole.megabytes, self._seconds_by_node())


class Baseline(Warehouse):
    star: ClassVar = {
        "lines": "analytics.fct_financial_detail",
        "balances": "analytics.fct_financial_balance",
        "accounts": "analytics.dim_gl_account",
        "collectors": "analytics.dim_cost_collector",
    }

    @property
    def url(self) -> str:
        return servers.url_in(self.folder)

    def run(self) -> Night:
        is_first = not (self.folder / "target").exists()
        way = "replace"
        if self.folder.name == Contender.incremental:
            way = "append" if is_first else "merge"
        options = ["--full-refresh"] if way == "append" else []
        script = Path(__file__).with_name("dlt_banner.py")
        load = measure([sys.executable, script, way], self.folder)
        build = measure([PROGRAMS / "dbt", "build", *options], self.folder)
        megabytes = max(load.megabytes, build.megabytes)
        return Night(load.seconds, build.seconds, megabytes, self._seconds_by_node())


def set_up(contender: Contender, erp: Erp) -> Warehouse:
    """An empty warehouse beside the ERP, in place of any that was there."""
    folder = erp.folder.with_name(contender.value)
    if folder.exists():
        servers.server_in(folder).stop()
        shutil.rmtree(folder)
    if contender in QUAD_WAYS:
        return _set_up_quad(folder, erp, QUAD_WAYS[contender])
    return _set_up_baseline(folder, erp)


def finance_tables() -> tuple[Table, ...]:
    """Those that Quad reads from Banner for finance alone."""
    with throwaway_project() as project:
        return nightly.declared_systems(project)["banner"].tables


def _set_up_quad(folder: Path, erp: Erp, variable: str | None) -> Quad:
    scaffold.write_project(folder, ["banner", "roles"], ["finance"])
    scaffold.fill_site_seeds(folder)
    demo.write_authorizations(erp.url, folder / scaffold.ROLES_FOLDER)
    sources = {"banner": {"url": erp.url}, "roles": {"url": scaffold.ROLES_FOLDER}}
    (folder / ".dlt/secrets.toml").write_text(tomlkit.dumps({"sources": sources}))
    if variable:
        settings = folder / "dbt_project.yml"
        before, found, after = settings.read_text().partition(f"{variable}: false")
        if not found:
            sys.exit(f"dbt_project.yml has no `{variable}: false` to turn on.")
        settings.write_text(f"{before}{variable}: true{after}")
    return Quad(folder)


def _set_up_baseline(folder: Path, erp: Erp) -> Baseline:
    for part in ("shared", folder.name):
        shutil.copytree(BASELINES / part, folder, dirs_exist_ok=True)
    for pattern in BASELINE_SEEDS:
        for seed in (scaffold.TEMPLATE / "seeds").glob(pattern):
            shutil.copy(seed, folder / "seeds")
    url = servers.create(folder)
    servers.server_in(folder).stop()

    target = sa.make_url(url).translate_connect_args(username="user", database="dbname")
    target |= {"type": "postgres", "schema": "analytics", "threads": 4}
    profile = {"baseline": {"target": "default", "outputs": {"default": target}}}
    tables = [
        {"name": table.name, "columns": table.column_names, "key": table.key}
        for table in finance_tables()
    ]
    for name, text in {
        "profiles.yml": yaml.safe_dump(profile),
        "load.json": json.dumps({"source": erp.url, "warehouse": url, "tables": tables}),
    }.items():
        (folder / name).touch(mode=0o600)
        (folder / name).write_text(text)
    return Baseline(folder)
