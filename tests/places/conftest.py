import pytest


@pytest.fixture(params=["d20", "island"])
def rules(request):
    return request.param
