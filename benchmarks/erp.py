"""The demo university's Banner, on a server of its own, for every contender to read."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from benchmarks import servers
from quad import demo
from quad.server import PrivateServer

FOLDER = "erp"
# As docs/changes.md has them.
PUBLISH_LEDGERS = """
    alter table fimsmgr.fgbtrnd replica identity using index fgbtrnd_fgbtrnd_surrogate_id_idx;
    alter table fimsmgr.fgbopal replica identity full;
    drop publication if exists quad_banner;
    create publication quad_banner
    for table fimsmgr.fgbtrnd, fimsmgr.fgbtrnh, fimsmgr.fgbopal, fimsmgr.fgbgenl
"""


@dataclass(frozen=True)
class Erp:
    folder: Path

    @classmethod
    def built(cls, folder: Path, lines: int, seed: int) -> Self:
        """One that an earlier run kept in the folder is used as it stands."""
        erp, started = cls(folder), time.perf_counter()
        if not (folder / servers.URL_FILE).exists():
            folder.mkdir(parents=True, exist_ok=True)
            servers.create(folder)
        erp.server.start()
        if not demo.is_built(erp.url):
            demo.build(erp.url, lines=lines, seed=seed, progress=lambda it: print(it, flush=True))
            servers.run(erp.url, "vacuum freeze")
            print(f"Built the ERP in {time.perf_counter() - started:.0f} s.", flush=True)
        # Only now, since a build that is not logged is written once.
        settings = servers.LOGICAL_DECODING.items()
        logged = (f"alter system set {name} = '{value}'" for name, value in settings)
        servers.run(servers.superuser_of(erp.server), *logged)
        erp.server.stop()
        erp.server.start()
        drop_slots = "select pg_drop_replication_slot(slot_name) from pg_replication_slots"
        servers.run(erp.url, drop_slots, PUBLISH_LEDGERS)
        return erp

    @property
    def url(self) -> str:
        return servers.url_in(self.folder)

    @property
    def server(self) -> PrivateServer:
        return servers.server_in(self.folder)

    def play_day(self, changes: int | None = None, *, reorganise: bool = False) -> demo.Day:
        """By default it changes 0.1% of the ledger."""
        day = demo.advance(self.url, changes=changes, reorganise=reorganise)
        servers.run(self.url, "checkpoint")  # No contender pays for the ERP's writes.
        print(day.summary().replace("\n", " "), flush=True)
        return day
