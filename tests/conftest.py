import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder or the repository's saves."""
    monkeypatch.setenv("ZTRACKER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")  # whatever terminal the tests are run in
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"
