"""Each way to bring a source's ledger into an empty warehouse, ending with its key indexed."""

import json
import shlex
import shutil
import sys
import sysconfig
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import sqlalchemy as sa
import yaml

from benchmarks import ledger
from benchmarks.measuring import PROGRAMS, Measured, measure
from benchmarks.servers import free_port, one_row, run
from quad import postgres_programs
from quad.scaffold import write_project

RAW_LEDGER = "raw_erp.ledger where not _deleted"


@dataclass(frozen=True)
class Stage:
    folder: Path
    source_url: str
    warehouse_url: str

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        run(self.warehouse_url, "drop schema if exists control, raw_erp, copied cascade")

    def set_up_quad(self, tables: Sequence[object]) -> None:
        self.clear()
        write_project(self.folder, [])
        settings = self.folder / "dbt_project.yml"
        settings.write_text(settings.read_text().replace("systems: []", "systems: [erp]"))
        sources = {"sources": [{"name": "erp", "schema": "raw_erp", "tables": list(tables)}]}
        (self.folder / "models/staging/erp.yml").write_text(yaml.safe_dump(sources))
        url = sa.make_url(self.warehouse_url)
        target = url.translate_connect_args(username="user", database="dbname")
        profile = {"quad": {"outputs": {"default": target}}}
        (self.folder / "profiles.yml").write_text(yaml.safe_dump(profile))

    def quad_load(self) -> Measured:
        """With the archive, as by default."""
        return self._timed([PROGRAMS / "quad", "load"], SOURCES__ERP__URL=self.source_url)

    def quad(self) -> Measured:
        self.set_up_quad([ledger.declaration()])
        return self.quad_load()

    def dlt(self, settings: Literal["stock", "tuned"]) -> Measured:
        script = Path(__file__).with_name("dlt_reload.py")
        return self._copied_by(
            [sys.executable, script, self.source_url, self.warehouse_url, settings],
            RUNTIME__DLTHUB_TELEMETRY="false",
        )

    def dlt_files(self, file_format: str) -> Measured:
        """Told the types, as Quad is: it would otherwise make numbers of the codes."""
        script = Path(__file__).with_name("dlt_files.py")
        types = json.dumps({name: type_.strip("{}") for name, type_, _ in ledger.COLUMNS})
        return self._copied_by(
            [sys.executable, script, self.source_url, self.warehouse_url, file_format, types],
            RUNTIME__DLTHUB_TELEMETRY="false",
        )

    def sling(self) -> Measured:
        [program] = Path(sysconfig.get_path("purelib")).glob("sling_*/bin/sling-*")
        program.chmod(0o755)
        url = sa.make_url(self.source_url)
        is_postgres = url.drivername == "postgresql"
        stream = f"{'public' if is_postgres else url.database}.ledger"
        places = ["--src-conn=SOURCE", f"--src-stream={stream}", "--tgt-conn=TARGET"]
        return self._copied_by(
            [program, "run", *places, "--tgt-object=copied.ledger", "--mode=full-refresh"],
            SOURCE=self.source_url + ("?sslmode=disable" if is_postgres else ""),
            TARGET=f"{self.warehouse_url}?sslmode=disable",
            SLING_HOME_DIR=str(self.folder),
            SLING_DISABLE_TELEMETRY="true",
            # Its update check has no switch, so it is sent to a closed port.
            HTTPS_PROXY=f"http://127.0.0.1:{free_port()}",
            SLING_DIRECT_INSERT="true",
        )

    def copy_pipe(self) -> Measured:
        """The floor: binary COPY from one psql to another, with no hash and no archive."""
        psql = postgres_programs.find(None) / "psql"
        create = ledger.create("postgresql", 0, "copied.ledger")[1]
        fill = [f"--command=create schema copied; {create.replace(', primary key (id)', '')}"]
        fill += ["--command=copy copied.ledger from stdin (format binary)"]
        out = [str(psql), self.source_url, "--command=copy ledger to stdout (format binary)"]
        pipe = f"{shlex.join(out)} | {shlex.join([str(psql), self.warehouse_url, *fill])}"
        return self._copied_by(["sh", "-c", pipe])

    def check(self, copy: str, expected: tuple[object, ...]) -> None:
        if (totals := one_row(self.warehouse_url, ledger.TOTALS.format(copy))) != expected:
            sys.exit(f"{copy} has the totals {totals}, and the source {expected}.")

    def _copied_by(self, command: Sequence[str | Path], **environment: str) -> Measured:
        self.clear()
        copying = self._timed(command, **environment)
        started = time.perf_counter()
        run(self.warehouse_url, "create unique index on copied.ledger (id)")
        return replace(copying, seconds=copying.seconds + time.perf_counter() - started)

    def _timed(self, command: Sequence[str | Path], **environment: str) -> Measured:
        run(self.warehouse_url, "checkpoint")  # No one pays for another's writes.
        return measure(command, self.folder, environment)
