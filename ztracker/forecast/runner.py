"""A forecast under way. It runs in processes, since a busy thread would slow the screen."""

import gc
import multiprocessing
import os
import signal
from multiprocessing.pool import AsyncResult
from threading import Thread
from typing import Self

from attrs import define

from ztracker.core.campaign import Campaign
from ztracker.core.library import Library
from ztracker.forecast import staging
from ztracker.forecast.rehearsal import Tally, living_party, rehearse

THIS_FIGHT = 0  # in place of a horde size
ZOMBIES_EACH = (0.5, 1, 1.5, 2, 3, 4, 6, 8)
FIGHTS_A_SIZE, LARGEST_HORDE = 200, 200
# Batches depend on the campaign alone, so the result does not depend on the number of cores.
COMBATANTS_A_BATCH = 700


@define
class Batch:
    size: int
    result: "AsyncResult[Tally]"
    counted: bool = False


_staged: dict[int, Campaign] = {}  # in a worker: sent once, rather than with every batch


def _settle_in(staged: dict[int, Campaign]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to deal with
    gc.disable()  # a fight leaves no cycles behind
    Thread(target=_leave_with_parent, daemon=True).start()
    _staged.update(staged)


def _leave_with_parent() -> None:
    """A parent that is killed has no chance to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(size: int, fights: int, seed: str) -> Tally:
    return rehearse(_staged[size], fights, seed)


class Forecast:
    def __init__(
        self,
        campaign: Campaign,
        library: Library,
        fights: int,
        seed: int,
        *,
        sizes: bool = False,
        start_method: str | None = None,
        cores: int | None = None,
    ) -> None:
        this_fight, self.assumed = staging.stage(campaign, library)
        self.party = living_party(this_fight)
        staged = {THIS_FIGHT: this_fight}
        if sizes:
            kind = staging.typical_zombie(this_fight, library)
            self.assumed.append(f"Each horde is a new fight, against unhurt copies of {kind.name}.")
            for each in ZOMBIES_EACH:
                size = min(max(1, int(each * len(self.party))), LARGEST_HORDE)
                staged[size] = staging.against_horde(this_fight, kind, size)
        self.tallies = {size: Tally() for size in staged}
        work = []
        for size, scene in staged.items():
            count = fights if size == THIS_FIGHT else FIGHTS_A_SIZE
            step = max(1, COMBATANTS_A_BATCH // len(scene.combatants))
            work += [(n / count, size, min(step, count - n), n) for n in range(0, count, step)]
        workers = min(cores or os.cpu_count() or 1, len(work))
        self._pool = multiprocessing.get_context(start_method).Pool(workers, _settle_in, (staged,))
        # Evenly through each size, so that every figure is there early and then sharpens.
        self.batches = [
            Batch(size, self._pool.apply_async(_play, (size, count, f"{seed}/{size}/{first}")))
            for _, size, count, first in sorted(work)
        ]

    def wait_for(self, batch: Batch) -> None:
        if not batch.counted:
            batch.counted = True
            self.tallies[batch.size].update(batch.result.get())

    def collect(self) -> float:
        """Count in what has finished, without waiting. Returns the share that has."""
        for batch in self.batches:
            if not batch.counted and batch.result.ready():
                self.wait_for(batch)
        return sum(batch.counted for batch in self.batches) / len(self.batches)

    def cancel(self) -> None:
        self._pool.terminate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
