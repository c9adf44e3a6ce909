"""Keeping the machine awake while a run works. wakepy's own switches stand in for a desktop."""

import pytest
import wakepy

from tests.kit.model import Pause, say
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("codex", "folder", "unprobed")]


def test_the_machine_is_kept_awake_only_while_a_run_works(daemon, server, model, environment):
    environment["WAKEPY_FAKE_SUCCESS"] = "1"
    daemon.start()
    assert wakepy.global_modes() == []
    model.push([pause := Pause(), say("Done.")])

    attempt = server.start("hello")

    assert pause.reached.wait(PATIENCE_SECONDS)
    until(lambda: [mode for mode in wakepy.global_modes() if mode.active], "staying awake")
    pause.release.set()
    assert attempt.ending.text == "Done."
    until(lambda: not wakepy.global_modes(), "the machine to be let go")
