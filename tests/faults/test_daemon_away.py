"""The daemon is killed, stopped or doubled while a run is under way."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from ally.protocol.base import Empty, Page
from ally.protocol.runs import Step
from tests.kit.daemon import sleepers_in
from tests.kit.model import Pause, ally_tool, detached_sleep, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_after_a_kill_the_next_daemon_resumes_and_replies_once(office):
    scout, pause = office.hire(permission="full"), Pause()
    office.model.push(
        [ally_tool("send_message", text="Halfway.")],
        [detached_sleep()],
        [pause],
        lambda request: [say(f"Done, with {len(sleepers_in(scout.folder))} left over.")],
    )
    scout.send("go")
    until(pause.reached.is_set, "the turn")

    assert sleepers_in(scout.folder)
    office.daemon.kill()
    until(lambda: not sleepers_in(scout.folder), "the sandbox to end with the daemon")
    office.laptop.daemon()

    assert scout.ended_run().state == "completed"
    assert scout.replies == ["Halfway.", "Done, with 0 left over."]
    first, *_, resumed = office.model.requests
    assert resumed.thread_id == first.thread_id
    assert "Halfway." in resumed.prompt


def test_an_update_that_the_server_refuses_does_not_block_the_outbox(office):
    scout, pause = office.hire(), Pause()
    office.model.push([pause], [say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")
    office.daemon.kill()
    with closing(sqlite3.connect(office.laptop.home.outbox)) as outbox, outbox:
        counting = "UPDATE attempts SET last_number = last_number + 1 RETURNING id, last_number"
        [(attempt_id, number)] = outbox.execute(counting)
        frame = {
            "type": "report",
            "attempt_id": attempt_id,
            "number": number,
            "news": {"type": "x"},
        }
        adding = "INSERT INTO reports (attempt_id, number, frame) VALUES (?, ?, ?)"
        outbox.execute(adding, [attempt_id, number, json.dumps(frame)])

    office.laptop.daemon()

    run = scout.ended_run()
    assert (run.state, scout.replies) == ("completed", ["Done."])
    steps = office.client.request("GET", f"/runs/{run.id}/transcript", returns=Page[Step]).items
    assert any("could not read a run update" in step.output for step in steps)


def test_a_shutdown_queues_the_run_for_the_next_daemon(office):
    scout, pause = office.hire(permission="full"), Pause()
    office.model.push([detached_sleep()], [pause], [say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")

    assert office.daemon.stop() == 0

    assert (sleepers_in(scout.folder), scout.run.state) == ([], "queued")
    office.laptop.daemon()
    assert (scout.ended_run().state, scout.replies) == ("completed", ["Done."])


def test_a_second_daemon_with_the_same_identity_is_refused_and_disturbs_nothing(office, install):
    scout, pause = office.hire(), Pause()
    office.model.push([pause, say("Done.")])
    scout.send("go")
    until(pause.reached.is_set, "the turn")
    copy = install("copy", {"ALLY_HEARTBEAT_SECONDS": 1})
    shutil.copytree(office.laptop.home.path, copy.home.path, ignore=shutil.ignore_patterns("runs"))

    same_home, copied_home = office.laptop.run("daemon"), copy.run("daemon")

    assert (same_home.returncode, copied_home.returncode) == (1, 1)
    assert "already running" in same_home.stderr
    assert "Stop the other daemon" in copied_home.stderr
    pause.release.set()
    assert (scout.ended_run().state, scout.replies) == ("completed", ["Done."])
    assert len(office.model.requests) == 1


@pytest.mark.parametrize("method", ["DELETE", "POST"], ids=["revoked", "replaced"])
@pytest.mark.extra("replaced")
def test_a_machine_that_loses_its_token_ends_its_engines_and_stays_out_until_a_login(
    office, method
):
    scout, pause = office.hire(permission="full"), Pause()
    office.model.push([detached_sleep()], [pause])
    scout.send("go")
    until(pause.reached.is_set, "the turn")

    machine_id = office.machine.id
    office.client.request(method, f"/machines/{machine_id}/token", Empty())

    assert office.daemon.wait() == 1
    assert "ally login" in office.daemon.output
    assert sleepers_in(scout.folder) == []
    restarted = office.laptop.run("daemon")
    assert (restarted.returncode, "ally login" in restarted.stderr) == (1, True)

    office.laptop.run("login", office.host.url, "--token", office.host.login.token)
    office.laptop.daemon()
    assert (office.machine.id, scout.ended_run().state) == (machine_id, "completed")
