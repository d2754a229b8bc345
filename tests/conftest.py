import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from serving import Server

from kayo import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def table():
    with Table(seed=1) as scratch:
        yield scratch


@pytest.fixture
def serve(tmp_path):
    """Starts servers on one campaign, and stops them when the test ends."""
    started = []

    def start(*flags):
        started.append(Server(tmp_path / "served.kayo", *flags))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def needs():
    """Finds a program. CI installs them all, so there a missing one is a failure."""

    def find(program, package):
        found = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        if not found:
            how = f"{program} is not installed; on Debian, `apt install {package}`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(how)
        return found

    return find
