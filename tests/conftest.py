import pytest


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's fights or settings."""
    monkeypatch.delenv("PHASEKEEPER_DB", raising=False)
    monkeypatch.setattr("phasekeeper.tui.preferences.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setenv("PHASEKEEPER_LIBRARY", str(tmp_path / "library"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
