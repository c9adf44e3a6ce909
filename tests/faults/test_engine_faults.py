"""A run is cancelled, its key is refused, or its session is gone."""

import shutil

import pytest

from tests.kit.codex import NEVER_WARM, codex_environment
from tests.kit.daemon import processes_in, sleepers_in, until_exited
from tests.kit.model import HttpError, Pause, detached_sleep, say, shell
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_cancel_leaves_no_child_process_and_leaves_another_run_alone(office):
    def at_work(handle, permission, *commands):
        dm, pause = office.hire(handle, permission=permission), Pause()
        office.model.push(*([command] for command in commands), [pause, say("Done.")])
        dm.send("go")
        until(
            lambda: pause.reached.is_set() and len(sleepers_in(dm.folder)) == len(commands), handle
        )
        return dm, pause

    attached = {"command": "sleep 300", "yield_time_ms": 1}
    free, _ = at_work("free", "full", detached_sleep(), shell(**attached))
    boxed, _ = at_work("boxed", "ask", shell(**attached))
    bystander, pause = at_work("bystander", "full", detached_sleep())

    for dm in (free, boxed):
        office.client.cancel_run(dm.run.id)

    until(lambda: office.daemon.output.count("attempt ended") == 2, "both attempts to end")
    assert processes_in(free.folder) + processes_in(boxed.folder) == []
    assert (free.run.state, free.replies) == ("cancelled", [])
    assert sleepers_in(bystander.folder)
    pause.release.set()
    assert (bystander.ended_run().state, bystander.replies) == ("completed", ["Done."])


def test_a_refused_key_gives_one_notice_and_pauses_the_agent_until_it_is_mended(office):
    scout = office.hire()
    office.model.push(HttpError(401), [say("Back.")])

    scout.send("go")

    assert scout.ended_run().failure == "key_refused"
    assert (len(scout.notices), scout.replies, scout.state) == (1, [], "paused")
    scout.send("are you there?")
    assert (scout.run.state, len(office.model.requests)) == ("queued", 1)

    codex_environment(office.laptop.folder, office.model)  # Writes config.toml anew.
    assert (scout.ended_run().state, scout.replies) == ("completed", ["Back."])


@pytest.mark.parametrize("laptop_settings", [NEVER_WARM], ids=["cold"])
def test_a_lost_session_starts_anew_and_says_so(office):
    scout = office.hire()
    office.model.push([say("Noted.")], [say("Quince.")])
    scout.send("remember the word quince")
    scout.ended_run()
    until_exited(scout.folder)
    for stored in (office.laptop.folder / ".codex").iterdir():
        if stored.name != "config.toml":
            shutil.rmtree(stored) if stored.is_dir() else stored.unlink()

    scout.send("which word?")

    assert (scout.ended_run().state, scout.replies) == ("completed", ["Noted.", "Quince."])
    [notice] = scout.notices
    assert "session" in notice
    first, second = office.model.requests
    assert second.thread_id != first.thread_id
    assert "quince" in second.prompt
