"""The server is killed while a run is under way."""

import pytest

from tests.kit.daemon import processes_in
from tests.kit.model import Pause, ally_tool, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_a_tool_call_made_during_the_outage_acts_once_and_one_reply_follows(office):
    scout, pause = office.hire(), Pause()
    office.model.push([pause, ally_tool("send_message", text="Halfway.")], [say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")

    office.server.kill()
    pause.release.set()
    until(lambda: office.has_unsent("send_message"), "the tool call")
    office.host.serve()

    assert scout.ended_run().state == "completed"
    assert (scout.replies, scout.notices) == (["Halfway.", "Done."], [])
    assert len(office.model.requests) == 2


def test_a_result_finished_meanwhile_arrives_once_also_past_a_restart_of_the_daemon(office):
    scout, pause = office.hire(), Pause()
    office.model.push([pause, say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")

    office.server.kill()
    pause.release.set()
    office.daemon.expect("attempt ended")
    office.daemon.kill()
    office.laptop.start("daemon").expect("not connected")
    office.host.serve()

    assert scout.ended_run().state == "completed"
    assert (scout.replies, scout.notices) == (["Done."], [])
    assert len(office.model.requests) == 1


@pytest.mark.parametrize("settings", [{"ALLY_LEASE_SECONDS": 5}])
def test_past_the_lease_the_engine_is_stopped_and_the_run_goes_on_later(office):
    scout, pause = office.hire(), Pause()
    office.model.push([pause], [say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")
    assert processes_in(scout.folder)

    office.server.kill()
    office.daemon.expect("lease_lost")
    assert processes_in(scout.folder) == []
    office.host.serve()

    assert scout.ended_run().state == "completed"
    assert scout.replies == ["Done."]
    first, second = office.model.requests
    assert second.thread_id == first.thread_id
