import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the real saved games."""
    monkeypatch.setenv("STONES_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def no_clock(monkeypatch):
    """The computer's answers then depend on its search alone, however busy the machine is."""
    for name in ("MOST_SECONDS", "HINT_SECONDS"):
        monkeypatch.setattr(f"stonecli.engine.player.{name}", 3600.0)
