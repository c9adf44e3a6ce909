"""The daemon's side of the link: greeting, refusals, reconnecting, leases and shutdown."""

import sqlite3
from datetime import UTC, datetime

import pytest
from structlog.testing import capture_logs

from ally.daemon.link.exchange import SILENT_HEARTBEATS
from ally.daemon.machine.fault import find_fault
from ally.daemon.runs.outbox import Outbox
from ally.protocol.link.frames import (
    Ack,
    EnginesChanged,
    Heartbeat,
    Hello,
    PreviewsFound,
    ProjectsFound,
    Ready,
    Welcome,
)
from ally.protocol.link.updates import ApprovalAsked, Completed, RunUpdate
from tests.kit.daemon import Daemon, processes_in
from tests.kit.fake_codex import install_fake_codex
from tests.kit.link import Attempt
from tests.kit.model import escalated, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fake_codex")]

BRISK = Welcome(heartbeat_seconds=0.3, lease_seconds=120, now=datetime.now(UTC))


def heartbeats_pass(server, count=3):
    before = len(server.heard(Heartbeat))
    until(lambda: len(server.heard(Heartbeat)) >= before + count, "heartbeats")


def test_the_greeting_gives_the_capacity(daemon, server, environment):
    daemon.start().stop()
    environment["ALLY_CAPACITY"] = "9"
    daemon.start()

    first, second = server.heard(Hello)
    assert (first.capacity, second.capacity) == (4, 9)
    assert first.instance_id != second.instance_id
    assert first.engines[0].login_stamp != second.engines[0].login_stamp


def test_a_bad_setting_is_named(daemon, environment):
    environment["ALLY_CAPACITY"] = "many"

    daemon.launch()

    assert "ALLY_CAPACITY cannot be 'many'" in until(lambda: daemon.error, "the error")


def test_a_proxy_that_passes_no_sockets_is_named_and_waited_out(daemon, server):
    server.passes_sockets = False

    with capture_logs() as lines:
        daemon.launch()
        until(lambda: any("pass WebSockets" in each.get("cause", "") for each in lines), "a remedy")
    server.passes_sockets = True

    until(lambda: server.heard(Ready), "the daemon")


def test_a_home_has_one_daemon(daemon, server, home):
    daemon.start()
    second = Daemon(home, server)

    second.launch()

    assert "already running" in until(lambda: second.error, "the refusal")
    assert server.start("still works").ending == Completed(text="still works")


@pytest.mark.parametrize(
    ("code", "cause", "remedy"),
    [
        ("bad_token", "revoked or replaced", "ally login"),
        ("version_mismatch", "The server says no.", "start the daemon again"),
    ],
)
def test_a_final_refusal_is_explained_and_not_tried_again(daemon, server, code, cause, remedy):
    server.refusals.append(code)

    daemon.launch()

    assert cause in until(lambda: daemon.error, "the refusal")
    assert remedy in daemon.error
    assert len(server.heard(Hello)) == 1


def test_a_dead_predecessor_is_waited_out(daemon, server):
    server.refusals.extend(["machine_in_use"] * 2)

    daemon.start()

    assert len(server.heard(Hello)) == 3


def test_a_living_predecessor_is_not(daemon, server):
    server.refusals.extend(["machine_in_use"] * 100)
    daemon.launch()
    until(lambda: len(server.heard(Hello)) >= 2, "a second try")

    daemon.clock.advance(41)

    assert "Stop the other daemon" in until(lambda: daemon.error, "the refusal")


def test_reports_are_sent_again_until_acknowledged_and_before_ready(daemon, server):
    server.acknowledges = False
    daemon.start()
    attempt = server.start("finished")
    assert attempt.ending == Completed(text="finished")
    reports = server.heard(RunUpdate)
    server.frames.clear()
    server.acknowledges = True

    server.hang_up()

    until(lambda: server.heard(Ready), "a new socket")
    assert server.frames[1 : len(reports) + 1] == reports
    assert [type(each) for each in server.frames[len(reports) + 1 :][:3]] == [
        ProjectsFound,
        PreviewsFound,
        Ready,
    ]
    assert server.start("after the acknowledgements").ending
    daemon.stop()
    server.frames.clear()
    daemon.start()
    assert (server.heard(RunUpdate), server.heard(Ready)[0].attempt_ids) == ([], [])


def test_a_server_that_falls_silent_is_dialled_again_and_the_lease_runs_out(
    daemon, server, folder, monkeypatch
):
    server.welcome = BRISK
    daemon.start()
    attempt = server.start("silence")
    assert attempt.session_id
    monkeypatch.setattr("ally.daemon.link.exchange.SILENT_HEARTBEATS", SILENT_HEARTBEATS)
    heartbeats_pass(server, 2)

    server.renews = False
    daemon.clock.sleep(60)
    before = len(server.heard(Ready))
    again = until(lambda: server.heard(Ready)[before:], "a new socket")[0]
    daemon.clock.sleep(61)

    assert attempt.ending.cause == "lease_lost"
    assert processes_in(folder) == []
    assert again.attempt_ids == [attempt.id]


def test_heartbeats_renew_the_lease(daemon, server):
    server.welcome = BRISK
    daemon.start()
    attempt = server.start("silence")
    assert attempt.session_id

    for _ in range(2):
        daemon.clock.sleep(100)
        heartbeats_pass(server)

    attempt.stop()
    assert attempt.ending.cause == "stopped"


def test_a_refused_report_stops_its_attempt(daemon, server):
    daemon.start()
    attempt = server.start("silence")
    assert attempt.session_id

    server.send(Ack(attempt_id=attempt.id, number=1, refused=True))

    assert attempt.ending.cause == "stopped"


def test_a_result_that_the_server_cannot_read_fails_its_run_and_blocks_no_other(daemon, server):
    server.welcome, server.unreadable = BRISK, Completed
    daemon.start()

    ending = server.start("the answer").ending

    assert ending.failure == "engine_error"
    assert "A field is unknown." in ending.detail
    assert "the answer" in ending.detail
    server.unreadable = ()
    assert server.start("the next").ending == Completed(text="the next")


@pytest.mark.usefixtures("codex", "unprobed")
def test_an_approval_that_the_server_cannot_read_is_denied(daemon, server, model, folder):
    server.welcome, server.unreadable = BRISK, ApprovalAsked
    model.push([escalated("touch made")], [say("It was denied.")])
    daemon.start()

    attempt = server.start()

    assert attempt.ending == Completed(text="It was denied.")
    assert any("could not read a run update" in step.output for step in attempt.steps)
    assert not (folder / "made").exists()


def test_a_repeated_start_starts_nothing(daemon, server, fake_codex):
    daemon.start()
    attempt = server.start("silence")

    server.send(attempt.start)

    assert attempt.session_id
    assert server.start().ending
    assert fake_codex.with_name("starts").read_text() == "\n" * 3


def test_a_start_with_an_unknown_field_is_refused_whole(daemon, server, home):
    daemon.start()
    attempt = Attempt(server, "hello", "project", {})

    server.send({"type": "from the future"})
    server.send({**attempt.start.model_dump(), "folder": "elsewhere"})

    assert "does not understand start.folder" in attempt.ending.detail
    assert not home.projects.exists()


def test_shutting_down_ends_the_engines_and_says_so_without_taking_more(daemon, server, folder):
    daemon.start()
    attempt = server.start("silence")
    assert attempt.session_id

    daemon.stop()

    assert processes_in(folder) == []
    assert attempt.ending.cause == "shutdown"
    assert len(server.heard(Ready)) == 1


def test_a_full_disk_ends_the_engines_until_there_is_room(
    daemon, server, home, folder, monkeypatch
):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    daemon.start()
    attempt = server.start("silence")
    assert attempt.session_id

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "append", fail)
        server.start("one more")
        assert "disk is full" in until(lambda: find_fault(home), "the fault to be named")
        assert processes_in(folder) == []

    assert attempt.ending.cause == "crash"
    assert find_fault(home) is None


@pytest.mark.parametrize("part", [slice(0, 100), slice(4096, 8192)], ids=["header", "page"])
def test_a_damaged_outbox_is_set_aside(daemon, server, home, part):
    daemon.start().stop()
    damaged = bytearray(home.outbox.read_bytes())
    damaged[part] = b"\xff" * (part.stop - part.start)
    home.outbox.write_bytes(damaged)

    daemon.start()

    assert isinstance(server.start("hello").ending, Completed)
    assert home.outbox.with_suffix(".damaged").read_bytes() == damaged


def test_engines_are_probed_again_only_when_something_changed(daemon, server, fake_codex, tmp_path):
    server.welcome = BRISK
    daemon.start()
    heartbeats_pass(server)
    assert fake_codex.with_name("starts").read_text() == "\n"
    assert not server.heard(EnginesChanged)

    (tmp_path / ".codex").mkdir()
    (tmp_path / ".codex" / "auth.json").touch()

    before = server.heard(Hello)[0].engines[0].login_stamp
    until(lambda: latest_engines(server)[0].login_stamp != before, "a new stamp")


def test_an_engine_that_comes_or_goes_is_noticed(daemon, server, fake_codex, home):
    server.welcome = BRISK
    daemon.start()

    fake_codex.unlink()
    until(lambda: latest_engines(server) == [], "the engine to go")
    install_fake_codex(home.engines / "codex" / "node_modules" / ".bin")

    until(lambda: [found.version for found in latest_engines(server)] == ["9.9.9"], "it to come")


def latest_engines(server):
    return server.heard(Hello | EnginesChanged)[-1].engines
