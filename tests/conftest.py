import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and the programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _own_folders(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's tables, saves and settings."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    monkeypatch.setenv("PUZZLEQUEST_CACHE_DIR", str(shared / "cache"))  # tables are built once
    monkeypatch.setenv("PUZZLEQUEST_DATA_DIR", str(tmp_path_factory.mktemp("data")))
    for name in ("PUZZLEQUEST_MOVES", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
