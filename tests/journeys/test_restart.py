"""Stopping `ally up` while an agent is at work."""

import os
import signal

import pytest

from tests.journeys.steps import answers_to, general
from tests.kit.daemon import processes_in
from tests.kit.model import Pause, say

pytestmark = pytest.mark.slow


def test_ctrl_c_ends_the_engine_and_the_next_start_finishes_the_run(laptop, model):
    up = laptop.up()
    admin = laptop.client()
    starter = laptop.home.projects / "starter"
    model.push([pause := Pause()], [say("Finished.")])
    message = admin.send(general(admin).id, "@ally take your time")
    up.until(pause.reached.is_set, "the model to be asked")
    assert processes_in(starter)

    # A terminal signals the whole group, and an impatient person presses twice.
    os.killpg(up.pid, signal.SIGINT)
    assert up.stop(signal.SIGINT) == 0

    assert not processes_in(starter)
    assert "Traceback" not in up.output
    laptop.up()
    assert answers_to(admin, message) == ["Finished."]
