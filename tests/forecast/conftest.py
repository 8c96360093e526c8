"""Some tests start forecasts that would take hours, so none may hang or leave a worker behind."""

import multiprocessing
import signal

import pytest


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    for child in multiprocessing.active_children():
        child.kill()
        child.join()


@pytest.fixture
def time_limit():
    """It stops the waiting itself, since a worker that is only killed would be replaced."""
    if not hasattr(signal, "alarm"):  # Windows
        yield
        return
    usual = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("The forecast never ended."))
    signal.alarm(120)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, usual)
