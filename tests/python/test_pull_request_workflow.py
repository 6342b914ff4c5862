"""The commands of .github/workflows/dbt-build.yml, as a new project's pull request runs them."""

import os
import subprocess
import tempfile
from pathlib import Path

import yaml
from harness import PROGRAMS, Site

from quad.release import WORKFLOW
from quad.server import PrivateServer


def test_the_workflow_passes_in_a_new_project(tmp_path):
    Site(tmp_path).quad("init", "project", "--system", "kuali", "--system", "roles")
    # A runner has only what git keeps.
    identity = "-c user.name=Alice -c user.email=alice@example.edu"
    commit = f"git init && git add . && git {identity} commit -m First && git clone . ../checkout"
    subprocess.run(commit, shell=True, cwd=tmp_path / "project", check=True, capture_output=True)
    checkout = tmp_path / "checkout"
    steps = yaml.safe_load((checkout / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    lines = [step["run"].splitlines() for step in steps if "run" in step]
    scripts = ["\n".join(line for line in step if "pip install" not in line) for step in lines]

    # Not under pytest's own folder, whose paths can outgrow a socket's.
    with tempfile.TemporaryDirectory(prefix="quad-runner-") as runner_temp:
        demo = Site(Path(runner_temp, "demo"))
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("DBT_", "SOURCES"))}
        environment |= {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
        environment |= {"RUNNER_TEMP": runner_temp, "QUAD_PACKAGE": "installed already"}
        try:
            for script in scripts:
                step = subprocess.run(
                    ["bash", "-ec", script], cwd=checkout, env=environment, capture_output=True
                )
                assert step.returncode == 0, (step.stdout + step.stderr).decode()
            assert demo.edition == 2
            assert demo.value("select count(*) from warehouse.financial_detail") > 0
            assert "PASS freshness of sap.bseg" in demo.dbt("source", "freshness")
        finally:
            PrivateServer(demo.folder).stop()


def test_a_members_project_has_no_demo_to_copy(tmp_path):
    Site(tmp_path).quad("init", "member", "--member")
    assert "member" in Site(tmp_path / "member").quad("demo-copy", tmp_path / "demo", fails=True)
    assert not (tmp_path / "demo").exists()
