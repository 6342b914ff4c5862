"""The nightly benchmark at a tiny size, where its figures mean nothing but its checks do."""

import re
import shutil
import tempfile
from pathlib import Path

import pytest
import typer
import warm_start
from typer.testing import CliRunner

from benchmarks import agreement, kept, measuring, nightly, servers, warehouses
from benchmarks.warehouses import Baseline, Quad

TINY = "--lines=20000 --repeats=1 --changes=500 --nights=3 --demo-lines=5000 --reorganise"


@pytest.fixture
def folder():
    # Not under pytest's own folder, whose paths can outgrow a socket's.
    folder = Path(tempfile.mkdtemp(prefix="quad-"))
    yield folder
    kept.stop(folder / "20000")
    shutil.rmtree(folder)


@pytest.fixture
def quick_programs(monkeypatch):
    """Started warm, and without the packages that only `make bench` installs."""

    def measure(command, *more, **options):
        if (program := Path(command[0]).name) in warm_start.PROGRAMS:
            command = [*warm_start.command(program), *command[1:]]
        else:
            command = [*command, "--untuned"]
        return measuring.measure(command, *more, **options)

    monkeypatch.setattr(warehouses, "measure", measure)


def test_the_contenders_agree_and_a_wrong_cent_would_show(folder, quick_programs):
    command = typer.Typer()
    command.command()(nightly.main)
    finished = CliRunner().invoke(command, [*TINY.split(), f"--keep={folder}"])
    print(finished.output)
    assert finished.exit_code == 0, finished.exception
    # Five contenders at first, and then all but incremental.
    assert finished.stdout.count(" agree.") == 4 + 3
    assert re.search(r"incremental has wrong .* \([1-9]\d* edited, [1-9]", finished.stdout)
    for figure in ("as fast as incremental", "less none", "after 3 nights", "subjects: seconds"):
        assert figure in finished.stdout

    reload, exact = Baseline(folder / "20000/reload"), Quad(folder / "20000/exact")
    servers.run(
        reload.url,
        """
        update analytics.fct_financial_detail set actual_amount = actual_amount + 0.01
        where line_id = (
            select min(line_id) from analytics.fct_financial_detail where time_month_key = 202503
        )
        """,
    )
    where = agreement.disagreement(agreement.totals(reload), agreement.totals(exact))
    assert where == "lines of 202503"
    assert agreement.wrong_lines(reload, exact) == agreement.WrongLines(1, 0, 0)
