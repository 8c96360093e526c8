import pytest

from tests.web.table import Screen
from ztracker.web import addresses, server


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """So that not even a bare `share` can listen anywhere else."""
    monkeypatch.setattr(addresses, "interfaces", lambda: [addresses.Interface("127.0.0.1", "lo")])
    monkeypatch.setattr(addresses, "USUAL_PORT", 0)


@pytest.fixture
async def share(monkeypatch):
    """Makes a screen that is sharing. Tests play faster than any thumb, so that limit is off."""
    monkeypatch.setattr(server, "MESSAGES_AT_ONCE", 100_000)
    screens = []

    def make(*lines, at="127.0.0.1:0", **options):
        screens.append(Screen(*lines, **options))
        screens[-1].sharing.run(at)
        return screens[-1]

    yield make
    for screen in screens:
        await screen.close()
