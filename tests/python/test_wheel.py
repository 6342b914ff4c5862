"""The sdist and the wheel, and Quad installed from them away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

from quad.release import read_files

CHECKOUT = Path(__file__).parents[2]
pytestmark = pytest.mark.xdist_group("wheel")


def run(*command, cwd):
    prefixes = ("PYTHONPATH", "DBT_", "SOURCES__")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(prefixes)}
    finished = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel is made from the sdist, as a release's is."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target"]
    run(*build, "sdist", cwd=CHECKOUT)
    [sdist] = folder.glob("*.tar.gz")
    run("tar", "-xf", sdist, cwd=folder)
    run(*build, "wheel", cwd=folder / sdist.name.removesuffix(".tar.gz"))
    [wheel] = folder.glob("*.whl")
    return sdist, wheel


def test_both_hold_all_that_they_should_and_nothing_else(built):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("Only git knows which files are the project's.")
    tracked = set(run("git", "ls-files", cwd=CHECKOUT).splitlines())
    with tarfile.open(built[0]) as sdist:
        assert {name.partition("/")[2] for name in sdist.getnames()} == tracked | {"PKG-INFO"}
    with zipfile.ZipFile(built[1]) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    code = {name for name in tracked if name.startswith(("quad/", "loaders/"))}
    assert names == code | {f"quad/template/{name}" for name in read_files()}


def test_the_wheel_runs_the_demo(built, tmp_path):
    home, project = tmp_path / "venv", tmp_path / "project"
    python, quad = home / "bin/python", home / "bin/quad"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", built[1], cwd=tmp_path)
    # Lends the dependencies. The .pth files there, which name the checkout, are not followed.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = "import loaders, quad; print(loaders.__file__, quad.__file__)"
    assert run(python, "-c", where, cwd=tmp_path).count(str(packages)) == 2

    systems = ["--system=banner", "--system=roles", "--subject=finance"]
    run(quad, "init", project, *systems, cwd=tmp_path)
    try:
        assert "Physics: statement" in run(quad, "demo", "--lines=5000", cwd=project)
        doctor = run(quad, "doctor", cwd=project).splitlines()
        assert {line[:7] for line in doctor[:-2]} == {"ok     "}, doctor
    finally:
        run(quad, "db", "stop", cwd=project)
