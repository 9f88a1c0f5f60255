import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the real saved games."""
    monkeypatch.setenv("STONES_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
