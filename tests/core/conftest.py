import pytest

from tests.game import Game


@pytest.fixture(params=["d20", "island"])
def four(request):
    """A fight among Ana (20), Ben (15), Cho (10) and Dev (5), on Ana's first turn."""
    counts = {"Ana": 20, "Ben": 15, "Cho": 10, "Dev": 5}
    lines = [f"add pc {name} init {count}" for name, count in counts.items()]
    return Game(*lines, "start", rules=request.param)
