"""The daemon link: identity, leases, and reports that are applied once."""

import copy

import pytest

from ally.protocol import link
from ally.protocol.link import frames, updates
from ally.server.core.settings import DAY, HOUR
from tests.kit.api import refused
from tests.kit.machine import CODEX, Attempt
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


def test_a_machine_reports_its_engines_and_its_presence(team, scout):
    team.lin.machine.connect()
    [machine] = team.lin.list("/machines")
    assert machine.engines == [CODEX.model_dump(exclude={"login_stamp"})]
    assert team.omar.get(f"/agents/{scout.id}").machine_online
    assert team.omar.list("/machines") == []

    team.lin.machine.disconnect()

    until(lambda: not team.lin.list("/machines")[0].online, "the machine to go offline")


def test_a_second_daemon_is_refused_but_the_first_may_replace_its_own_socket(team):
    first = team.lin.machine.connect()
    second, again = copy.copy(first), copy.copy(first)

    second.hello(instance_id="another process")
    assert second.expect("refusal").code == "machine_in_use"
    first.heartbeat()

    again.connect()
    assert first.expect("refusal").code == "machine_in_use"
    again.heartbeat()
    assert team.lin.list("/machines")[0].online
    again.disconnect()


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ('{"type": "hello", "protocol": 99, "version": "9.0", "novelty": 1}', "version_mismatch"),
        ('{"type": "heartbeat", "attempt_ids": []}', "bad_frame"),
        (f'{{"type": "hello", "protocol": {link.PROTOCOL_VERSION}}}', "bad_frame"),
        ("[" * 100_000, "bad_frame"),
    ],
    ids=["newer", "no hello", "incomplete", "deep"],
)
def test_a_bad_first_frame_is_explained(team, frame, code):
    with team.lin.machine.api.socket("/link") as socket:
        socket.send(frame)

        assert frames.server_frames.validate_json(socket.recv(20)).code == code


def test_a_new_token_keeps_the_identity_and_ends_the_old_one(team):
    machine = team.lin.machine.connect()

    replaced = team.lin.post(f"/machines/{machine.id}/token")

    assert machine.expect("refusal").code == "bad_token"
    machine.api.token = replaced.token
    machine.connect()
    assert [(each.id, each.online) for each in team.lin.list("/machines")] == [(machine.id, True)]


def test_a_report_that_comes_again_is_applied_once(team, scout):
    attempt = team.lin.wake("#general", "@scout go")

    acks = [attempt.report(updates.Completed(text="done"), number=5) for _ in range(2)]

    assert [ack.refused for ack in acks] == [False, False]
    assert attempt.report(updates.Completed(text="again"), number=6).refused
    assert team.lin.texts("#general") == ["@scout go", "done"]


def test_a_machine_cannot_report_for_another(team, scout):
    attempt = team.lin.wake("#general", "@scout go")

    assert Attempt(team.omar.machine.connect(), attempt.start).fail("crashed").refused
    assert team.lin.run(attempt).state == "running"


def test_heartbeats_keep_a_lease_and_silence_loses_it(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    for _ in range(2):
        team.server.advance(100)
        team.lin.machine.heartbeat(attempt)
    assert attempt.history() == ["@scout go"]

    team.server.advance(120)

    assert team.lin.run(attempt).state == "queued"
    assert team.lin.machine.expect("stop").attempt_id == attempt.id
    team.lin.machine.heartbeat(attempt)
    with refused("stale_attempt"):
        attempt.history()


def test_a_result_finished_offline_arrives_once(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    team.lin.machine.disconnect()
    team.server.advance(HOUR)

    team.lin.machine.connect(ready=False)
    attempt.finish("made offline")
    team.lin.machine.ready()

    assert team.lin.run(attempt).state == "completed"
    assert team.lin.texts("#general") == ["@scout go", "made offline"]


def test_a_later_attempt_resumes_and_is_told_what_was_written(team, scout):
    first = team.lin.wake("#general", "@scout go")
    session = first.begin()
    first.call("send_message", text="halfway")

    first.interrupt("crash")
    second = team.lin.machine.next_attempt()

    assert (second.run_id, second.start.engine_session_id) == (first.run_id, session)
    assert second.texts == ["@scout go", "halfway"]
    assert "do not send them again" in second.prompt
    assert first.report(updates.Completed(text="from the past")).refused
    with refused("stale_attempt"):
        first.history()


def test_only_crashes_spend_attempts(team, scout):
    team.lin.send("#general", "@scout go")

    for cause in ("crash", "lease_lost", "shutdown", "crash", "lease_lost", "crash"):
        team.lin.machine.next_attempt().interrupt(cause)

    assert team.lin.list("/runs")[0].failure == "crashed"
    assert [each.notice for each in team.lin.messages("#general")] == [None, "crashed"]


def test_a_start_that_never_reached_the_daemon_is_given_again(team, scout):
    lost = team.lin.wake("#general", "@scout go")
    team.lin.machine.disconnect()

    assert team.lin.machine.next_attempt().run_id == lost.run_id


def test_a_run_expires_if_its_machine_stays_away(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    team.lin.machine.disconnect()

    team.server.advance(120)
    team.server.advance(DAY)

    assert team.lin.run(attempt).state == "expired"


def test_a_lost_session_starts_anew_from_a_summary_and_says_so(team, scout):
    team.lin.wake("#general", "@scout one").finish("first answer")
    team.lin.wake("#general", "@scout two").interrupt("session_lost")

    fresh = team.lin.machine.next_attempt()

    assert fresh.start.engine_session_id is None
    assert fresh.texts == ["@scout one", "first answer", "@scout two"]
    assert team.lin.messages("#general")[-1].notice == "session_lost"


def test_a_restart_of_the_server_does_not_disturb_a_run(team_with):
    team = team_with()
    team.lin.add_agent("scout")
    attempt = team.lin.wake("#general", "@scout go")

    team.server.restart(after_seconds=110)
    team.server.advance(60)

    assert not team.lin.list("/machines")[0].online
    attempt.call("send_message", text="still here")
    team.lin.machine.connect(running=[attempt])
    attempt.finish("done")
    assert team.lin.texts("#general") == ["@scout go", "still here", "done"]
