import pytest
from distributed import LocalCluster


@pytest.fixture(scope="session")
def address():
    """A cluster whose worker is a thread, so that it starts at once and shares the mock filesystems."""
    # All readers of a file in memory:// share one position, so they must take turns.
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="inproc", dashboard_address="127.0.0.1:0"
    ) as running:
        yield running.scheduler_address
