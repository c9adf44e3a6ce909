"""The real Codex: each way in which a turn fails, and what is left of it afterwards."""

import re
import signal
import socket
from contextlib import suppress
from datetime import UTC, datetime
from uuid import uuid4

import psutil
import pytest

from ally.protocol.link.frames import EnginesChanged, Hello, Welcome
from ally.protocol.link.updates import Completed
from tests.kit.codex import KEY_VARIABLE
from tests.kit.daemon import processes_in, sleepers_in
from tests.kit.model import Cut, Fail, HttpError, Pause, detached_sleep, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("codex", "unprobed")]


def test_each_refusal_of_the_model_has_its_failure(daemon, server, model):
    cases = [
        (HttpError(401), "key_refused"),
        (HttpError(429), "quota_exhausted"),
        (HttpError(429, {"type": "usage_limit_reached"}), "quota_exhausted"),
        (HttpError(500), "model_unreachable"),
        (HttpError(400), "engine_error"),
        ([Cut()], "model_unreachable"),
        ([Fail("context_length_exceeded")], "context_full"),
    ]
    daemon.start()

    for reply, failure in cases:
        model.fallback = reply
        ending = server.start().ending
        assert ending.failure == failure, (reply, ending.detail)
        assert ending.detail


def test_a_model_that_is_not_there_is_not_tried_for_ever(daemon, server, model, codex):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{dead.getsockname()[1]}/v1"
        codex.write_text(codex.read_text().replace(model.url, url))
        daemon.start()

        assert server.start().ending.failure == "model_unreachable"


@pytest.mark.usefixtures("probed")
def test_a_missing_key_is_a_missing_login(daemon, server, environment):
    del environment[KEY_VARIABLE]
    daemon.start()

    ending = server.start().ending

    assert (ending.failure, KEY_VARIABLE in ending.detail) == ("login_missing", True)
    assert server.heard(Hello)[0].engines[0].logged_in is False


@pytest.mark.usefixtures("probed")
def test_a_missing_login_costs_no_request_and_mending_it_is_noticed(daemon, server, model, codex):
    server.welcome = Welcome(heartbeat_seconds=0.5, lease_seconds=120, now=datetime.now(UTC))
    working = codex.read_text()
    codex.write_text(re.sub("env_key = .*", "requires_openai_auth = true", working))
    daemon.start()

    ending = server.start().ending
    assert (ending.failure, ending.detail) == ("login_missing", "Run `codex login`.")
    assert not model.requests
    codex.write_text(working)

    until(lambda: any(f.engines[0].logged_in for f in server.heard(EnginesChanged)), "the login")


def test_tools_that_cannot_be_listed_cost_no_session(daemon, server):
    daemon.start()
    first = server.start()
    assert first.ending == Completed(text="ok")
    server.tool_outages.extend([500] * 50)

    assert server.start(engine_session_id=first.session_id).ending.failure == "engine_error"


def test_an_unknown_session_is_lost(daemon, server, model):
    daemon.start()

    assert server.start(engine_session_id=daemon.knows(str(uuid4()))).ending.cause == "session_lost"
    assert not model.requests


def test_a_session_that_another_process_has_open_is_busy(daemon, server, model):
    pause = Pause()
    model.push([pause, say("first")])
    daemon.start()
    first = server.start()
    until(pause.reached.is_set, "the first turn")

    assert server.start(engine_session_id=first.session_id).ending.failure == "session_busy"

    pause.release.set()
    assert first.ending == Completed(text="first")


def test_success_ends_detached_children_also_if_the_shell_inherits_little(
    daemon, server, model, folder, codex
):
    codex.write_text('shell_environment_policy.inherit = "core"\n' + codex.read_text())
    pause = Pause()
    model.push([detached_sleep()], [pause, say("left it running")])
    daemon.start()
    attempt = server.start(permission="full")
    until(lambda: sleepers_in(folder), "the detached child")

    pause.release.set()

    assert attempt.ending == Completed(text="left it running")
    assert processes_in(folder) == []


def test_an_engine_that_is_killed_has_crashed_and_its_session_resumes(
    daemon, server, model, folder
):
    pause = Pause()
    model.push([detached_sleep()], [pause])
    daemon.start()
    attempt = server.start("remember quince", permission="full")
    until(pause.reached.is_set, "the turn")

    engine = processes_in(folder, lambda command: "app-server" in command[:3])
    # Stopped first, or one could see the other go, and end in good order.
    for number in (signal.SIGSTOP, signal.SIGKILL):
        for process in engine:
            with suppress(psutil.NoSuchProcess):  # The sandbox ends with its first process.
                process.send_signal(number)

    assert attempt.ending.cause == "crash"
    assert processes_in(folder) == []
    assert server.start(engine_session_id=attempt.session_id).ending == Completed(text="ok")
    assert "quince" in model.requests[-1].text
