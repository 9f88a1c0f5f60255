import json
import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

import stonecli
from stonecli.engine import review

from support import SHARED
from support.reviews import shallow_analysis

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The processes that tests start must run the copy under test, compiled or not, wherever they start.
os.environ["PYTHONPATH"] = str(Path(stonecli.__file__).parents[1])
os.environ["PYTHONSAFEPATH"] = "1"
# A run in the background ignores these, and so would the processes that tests send them to.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    if not (SHARED / "vectors").is_dir():
        if os.environ.get("STONECLI_REQUIRE_SHARED"):
            pytest.fail("the reference data in ../shared is required here, and is missing")
        pytest.skip("the reference data in ../shared is not here")
    return SHARED


@pytest.fixture(scope="session")
def vectors(shared):
    def load(name):
        lines = (shared / "vectors" / f"{name}.jsonl").read_text().splitlines()
        return [json.loads(line) for line in lines]

    return load


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the real saved games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("STONES_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def no_clock(monkeypatch):
    """The computer's answers then depend on its search alone, however busy the machine is."""
    for name in ("MOST_SECONDS", "HINT_SECONDS"):
        monkeypatch.setattr(f"stonecli.engine.player.{name}", 3600.0)


@pytest.fixture
def wins_in_two(monkeypatch):
    """Reviews seek only wins in two, and always find them, however busy the machine is."""

    monkeypatch.setattr(review, "analyse", shallow_analysis)
