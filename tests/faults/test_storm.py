"""Servers, daemons, links and PostgreSQL fail at random under load, and nothing is lost or doubled.

STORM_ROUNDS and STORM_SEED choose a longer or another storm. The seed fixes which faults come,
and how far apart; what each one interrupts is up to the scheduler. Each kind of load has a file in
`storm/`, with what it does and what must be true afterwards.
"""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from tests.faults.storm.bridges import Bridge
from tests.faults.storm.chat import Chat
from tests.faults.storm.events import Events
from tests.faults.storm.hooks import Hooks
from tests.faults.storm.installation import Storm
from tests.faults.storm.schedules import Schedules
from tests.faults.storm.tasks import Tasks
from tests.faults.storm.warm_engines import WarmEngines
from tests.kit.feishu import FakeFeishu
from tests.kit.slack import FakeSlack

ROUNDS = int(os.environ.get("STORM_ROUNDS", 4))
SEED = int(os.environ.get("STORM_SEED", 1))
ROUNDS_PER_SQUALL = 25
LOADS = [
    Events,  # Set up first and checked last, so that it follows all that the others do.
    Chat,
    Schedules,
    Hooks,
    Tasks,
    WarmEngines,
    partial(Bridge, fake=FakeFeishu),
    partial(Bridge, fake=FakeSlack),
]

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900 + 20 * ROUNDS)]


@pytest.mark.parametrize("replicas", [1, pytest.param(2, marks=pytest.mark.postgres)])
@pytest.mark.extra
def test_a_storm_loses_and_doubles_nothing(install, tmp_path, replicas):
    with ExitStack() as stack:
        storm = Storm(stack, install, tmp_path, replicas)
        loads = [load(storm) for load in LOADS]
        work = Work(storm, loads)

        chance, faults = random.Random(SEED), storm.faults()
        for number in range(1, ROUNDS + 1):
            if (turn := (number - 1) % len(faults)) == 0:
                chance.shuffle(faults)
            time.sleep(chance.uniform(0.5, 2.5))
            faults[turn](chance)
            work.tend()
            if number % ROUNDS_PER_SQUALL == 0 or number == ROUNDS:
                print(f"After round {number}:", work.wait_for_progress(), flush=True)

        work.finish()
        for load in reversed(loads):
            load.check()
        storm.check_nothing_is_left()


class Work:
    """The loads at work, each worker in a thread."""

    def __init__(self, storm, loads):
        self.storm, self.loads = storm, loads
        self.counts = {name: n for load in loads for name, n in load.progress().items()}
        workers = [worker for load in loads for worker in load.workers()]
        pool = storm.stack.enter_context(ThreadPoolExecutor(len(workers)))
        storm.stack.callback(storm.over.set)
        storm.stack.callback(storm.calm.set)
        self.workers = [pool.submit(worker) for worker in workers]

    def tend(self):
        """Restart the daemons that have died, and fail at once if a worker has."""
        self.storm.revive()
        for worker in self.workers:
            if worker.done():
                worker.result()

    def wait(self, predicate, what):
        self.storm.wait(lambda: self.tend() or predicate(), what)

    def wait_for_progress(self):
        """Hold the faults off until each count has risen, so that no load is starved or stuck."""
        for load in self.loads:
            for name in load.progress():
                self.wait(partial(self._has_risen, load, name), f"more {name}")
        return self.counts

    def _has_risen(self, load, name):
        before, self.counts[name] = self.counts[name], load.progress()[name]
        return self.counts[name] > before

    def finish(self):
        self.storm.calm.set()
        self.wait(lambda: all(worker.done() for worker in self.workers), "the loads to finish")
        self.tend()
        self.wait(lambda: not self.storm.list("/runs", live=True), "every run to end")
