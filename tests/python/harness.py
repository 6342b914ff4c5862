"""Drives a project as its users do: through `quad`, `dbt` and a SQL client."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2
import pytest
import warm_start
import yaml

from quad.scaffold import write_project

PROGRAMS = Path(sys.executable).parent


def outside_data(name):
    """A folder of real data that is not ours to ship."""
    root = os.environ.get("QUAD_TEST_DATA")
    if not root:
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("QUAD_TEST_DATA does not name the folder of outside data")
    return Path(root, name).resolve()


def kuali_records(table):
    text = (outside_data("kuali") / f"{table}.txt").read_bytes().decode()
    header, *rows = (line.split("|") for line in text.split("|\r\n") if line)
    return [dict(zip(header, row, strict=True)) for row in rows]


class Site:
    """A project folder and its warehouse."""

    def __init__(self, folder, host=None, database="quad"):
        self.folder = Path(folder)
        self.host = str(host or self.folder / ".quad/postgres")
        self.database = database
        self.environment = {}

    @classmethod
    def on_server(cls, folder, server, database, systems, subjects=("finance",)):
        """A new project whose profile names a server that is not its own."""
        write_project(folder, systems, subjects)
        site = cls(folder, server.data, database)
        target = {"type": "postgres", "host": site.host, "port": 5432, "user": "quad"}
        target |= {"password": "", "dbname": database, "schema": "staging", "threads": 4}
        profile = {"quad": {"target": "test", "outputs": {"test": target}}}
        (folder / "profiles.yml").write_text(yaml.safe_dump(profile))
        return site

    def start(self, program, *arguments, warm=False):
        """The installed program itself, or with `warm` a fork that has its libraries imported."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DBT_", "SOURCES__"))}
        environment = inherited | {"DBT_USE_COLORS": "false"} | self.environment
        is_warm = warm and warm_start.suits(environment)
        command = warm_start.command(program) if is_warm else [PROGRAMS / program]
        return subprocess.Popen(
            [*command, *map(str, arguments)],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, program, *arguments, fails=False, warm=False):
        process = self.start(program, *arguments, warm=warm)
        output = process.communicate(timeout=600)[0]
        assert (process.returncode != 0) == fails, output
        assert "Traceback" not in output, output
        return output

    def quad(self, *arguments, fails=False):
        return self.run("quad", *arguments, fails=fails, warm=True)

    def dbt(self, *arguments, fails=False):
        return self.run("dbt", *arguments, fails=fails, warm=True)

    def build(self, *arguments, fails=False):
        return self.dbt("build", "--exclude-resource-type=unit_test", *arguments, fails=fails)

    @contextmanager
    def connect(self, user="quad", database=None):
        settings = {"host": self.host, "user": user, "dbname": database or self.database}
        with closing(psycopg2.connect(**settings)) as connection:
            connection.autocommit = True
            yield connection.cursor()

    def rows(self, query, *parameters, user="quad", database=None):
        with self.connect(user, database) as cursor:
            cursor.execute(query, parameters or None)
            return None if cursor.description is None else cursor.fetchall()

    def value(self, query, *parameters, **where):
        [(value,)] = self.rows(query, *parameters, **where)
        return value

    @contextmanager
    def unalterable(self, login):
        """Takes away Quad's right to alter a login that it made."""
        if self.value("show server_version_num") < "16":
            take, give = "alter role {} replication", "alter role {} noreplication"
        else:
            take, give = "revoke {} from quad cascade", "grant {} to quad with admin option"
        self.rows(take.format(login), user="postgres")
        try:
            yield
        finally:
            self.rows(give.format(login), user="postgres")

    def erp(self, query, *parameters):
        """Runs SQL in the demo's Banner database."""
        return self.rows(query, *parameters, database=f"{self.database}_demo_banner")

    def edit(self, path, old, new):
        file = self.folder / path
        text = file.read_text()
        assert old in text, f"{path} has no {old!r}"
        file.write_text(text.replace(old, new, 1))

    def write(self, path, text):
        (self.folder / path).write_text(text)

    def define(self, view, *columns):
        """Writes the YAML that a new front-room view needs."""
        defined = [{"name": name, "description": f"The {name}."} for name in columns]
        model = {"name": view, "description": "One row for each test.", "columns": defined}
        self.write(f"models/warehouse/{view}.yml", yaml.safe_dump({"models": [model]}))

    @property
    def edition(self):
        return self.value("select edition from warehouse.edition where is_published")

    def front_room(self, edition="", user="quad"):
        """A digest of every row of every view that readers have, but those that tell of runs."""
        views = self.rows("""
            select viewname from pg_views
            where schemaname = 'warehouse'
                and viewname not in ('edition', 'integrity_check', 'news', 'dictionary_table')
        """)
        digest = "select count(*), sum(hashtextextended(v::text, 0)) from warehouse.{} as v"
        return {
            view: self.rows(f"set quad.edition = '{edition}'; {digest.format(view)}", user=user)
            for (view,) in views
        }

    def row_versions(self):
        """For each table that holds data, the physical identity of its rows: any write shows."""
        tables = self.rows("""
            select schemaname || '.' || tablename from pg_tables
            where schemaname in ('store', 'keys', 'snapshots', 'stars') or schemaname ~ '^raw'
        """)
        identity = "select count(*), sum(hashtext(xmin::text || ctid::text)) from {}"
        return {table: self.rows(identity.format(table)) for (table,) in tables}

    def assert_equals_whole_comparison(self):
        before = self.row_versions()
        assert "compared whole (--full-refresh)" in self.build("--full-refresh")
        assert self.row_versions() == before
