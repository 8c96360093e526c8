import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.forecast.fights import DUEL, finished
from tests.game import Game
from tests.test_cli import call, everything_in
from ztracker.forecast.runner import Forecast

METHODS = multiprocessing.get_all_start_methods()
# Once the first batch is in, the workers have one that would take them hours.
ENDLESS = """
import sys
from ztracker.forecast import runner
from ztracker.session import Session, script

session = Session.create(None, "Test", "d20", 1, live=False)
list(script.run(session, ["add pc Ana", "add 9"]))
runner.COMBATANTS_A_BATCH, runner.FIGHTS_A_SIZE = 10**12, 1
options = {"sizes": True, "start_method": sys.argv[1], "cores": 2}
try:
    with runner.Forecast(session.campaign, session.shelf(), 10**9, 0, **options) as job:
        job.wait_for(job.batches[-1])
        print("busy", flush=True)
        job.wait_for(job.batches[0])
except KeyboardInterrupt:
    pass
"""


def test_a_seed_repeats_whatever_the_cores_and_start_method():
    game = Game("add pc Ana", "add pc Ben", "add 5", "start", "hold ana by z1-2")
    first = finished(game, 250, cores=1).tallies
    assert first[0]["fights", 0] == 250
    for method in METHODS:
        assert finished(game, 250, cores=3, start_method=method).tallies == first
    assert finished(game, 250, seed=1).tallies != first


def test_the_command_changes_nothing_while_the_gm_has_the_save_open(tmp_path):
    game = Game(*DUEL, "start", path=tmp_path / "open.json")
    game.session.write()
    before = everything_in(tmp_path)
    result = json.loads(call("forecast", "open.json", "--fights", "500", "--json").stdout)
    assert everything_in(tmp_path) == before
    game.session.close()
    assert (result["fights"], result["anyone_infected"]) == (500, 0)
    assert result["party_wins"] == pytest.approx(2 / 3, abs=2 * result["margin"])
    assert result["rolls"] >= 2 * 500  # at least a hit and its damage


def test_cancelling_stops_the_workers():
    session = Game(*DUEL).session
    job = Forecast(session.campaign, session.shelf(), 1_000_000, 0, cores=2)
    assert len(multiprocessing.active_children()) == 2
    job.cancel()
    assert not multiprocessing.active_children()
    assert job.collect() < 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("ending", ["Ctrl+C", "killed"])
def test_no_worker_outlives_its_parent(method, ending):
    command, pipe = [sys.executable, "-c", ENDLESS, method], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True) as parent:
        try:
            assert parent.stdout.readline() == b"busy\n"
            if ending == "killed":
                parent.kill()
            else:
                os.killpg(parent.pid, signal.SIGINT)
            # The workers share these pipes, which close only when the last has gone.
            _, errors = parent.communicate(timeout=30)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
    assert b"Traceback" not in errors
