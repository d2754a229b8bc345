import pytest
from hypothesis import HealthCheck, settings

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
