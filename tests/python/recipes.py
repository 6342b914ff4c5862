"""The recipes in docs/operating.md, run as they are written there."""

import os
import re
import subprocess
from pathlib import Path

from harness import PROGRAMS, Site

from quad import postgres_programs

PAGE = Path(__file__).parents[2] / "docs/operating.md"


def recipe(start, site):
    """The block that starts so, with the site's paths in place of the page's."""
    blocks = re.findall(r"(?ms)^```\w+\n(.*?)^```", PAGE.read_text())
    [block] = [block for block in blocks if block.startswith(start)]
    return block.replace("/opt/quad/bin", str(PROGRAMS)).replace("/srv/warehouse", str(site.folder))


def follow(script, site, *, shell="bash", fails=False, programs=None, **variables):
    path = os.pathsep.join([str(PROGRAMS), str(programs or postgres_programs.find()), os.defpath])
    kept = {name: os.environ[name] for name in ("HOME", "PYTHONPATH") if name in os.environ}
    finished = subprocess.run(
        [shell, "-c", script],
        cwd=site.folder,
        env=kept | {"PATH": path} | site.environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (finished.returncode != 0) == fails, finished.stdout
    assert "Traceback" not in finished.stdout, finished.stdout
    return finished.stdout


def unpack_backup(backup, site, server, folder):
    """The site's project, with an empty database on another server and the same sources."""
    restored = Site(folder, server.data, site.database)
    restored.folder.mkdir()
    follow('tar -xzf "$BACKUP/project.tar.gz"', restored, BACKUP=backup)
    restored.rows(f"create database {site.database}", database="quad")
    restored.edit("profiles.yml", site.host, restored.host)
    restored.environment = {"SOURCES__ROLES__URL": str(site.folder / ".quad/demo_roles")}
    return restored


def cron_command(site):
    return recipe("MAILTO", site).splitlines()[1].split(maxsplit=5)[5]
