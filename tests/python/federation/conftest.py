"""One federation on three real servers. Each test leaves it level and in working order."""

import tempfile
from pathlib import Path

import pytest
import warm_start
from federated import World

from quad.demo.federation.sites import QUAD, three_sites


@pytest.fixture(scope="session", autouse=True)
def sites_start_warm():
    QUAD[:] = warm_start.command("quad")


@pytest.fixture(scope="session")
def world(sites_start_warm):
    # Not under pytest's own folder, whose paths can outgrow a socket's.
    with tempfile.TemporaryDirectory(prefix="quad-") as folder, three_sites(Path(folder)) as sites:
        yield World(sites)
