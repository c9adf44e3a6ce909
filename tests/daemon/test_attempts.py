"""Attempts on an engine that misbehaves, and the limits that end them."""

import asyncio
import json
from pathlib import Path

import pytest

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.codex.driver import Codex
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.hosting.processes import ProcessGroup
from ally.protocol.link.orders import Image
from ally.protocol.link.updates import ApprovalAsked, ApprovalWithdrawn, Completed
from ally.protocol.workdirs import Selector
from tests.kit.daemon import processes_in
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fake_codex", "unprobed")]

ASK = "request item/commandExecution/requestApproval"


def test_noise_on_both_streams_is_passed_over(daemon, server):
    daemon.start()

    assert server.start("noise").ending == Completed(text="still here")


def test_a_20_mb_reply_arrives_whole_and_its_step_is_clipped(daemon, server):
    daemon.start()

    attempt = server.start("reply 20")

    assert len(attempt.ending.text) == 20 * 2**20
    assert len(attempt.steps[0].output) < 33_000


def test_a_reply_too_large_for_a_frame_is_clipped(daemon, server):
    daemon.start()

    assert "characters left out" in server.start("reply 33").ending.text


@pytest.mark.parametrize(("prompt", "words"), [("reply 65", "64 MB"), ("nonsense", "TurnEvent")])
def test_output_that_cannot_be_read_fails_that_attempt_alone(daemon, server, prompt, words):
    daemon.start()

    ending = server.start(prompt).ending

    assert (ending.failure, words in ending.detail) == ("engine_error", True)
    assert server.start("next").ending == Completed(text="next")


def test_a_crash_is_reported_with_the_engines_last_words(daemon, server):
    daemon.start()

    ending = server.start("crash").ending

    assert (ending.cause, "panicked" in ending.detail) == ("crash", True)


def test_a_broken_config_is_explained_and_costs_no_session(daemon, server, folder):
    # The real Codex would fall back to its defaults, which reach beyond loopback.
    (folder / "broken-config").touch()
    daemon.start()

    ending = server.start(engine_session_id=daemon.knows("earlier")).ending

    assert (ending.failure, "config.toml:24" in ending.detail) == ("engine_error", True)


def test_a_request_times_out_even_if_the_engine_does_not_read_it(tmp_path):
    async def ask():
        processes = ProcessGroup(str(tmp_path))
        rpc = Rpc(await processes.start(Path("/bin/sleep"), "300", folder=tmp_path))
        try:
            await rpc.request("turn/start", {"text": "x" * 2**20}, seconds=0.05)
        finally:
            await processes.end()

    with pytest.raises(AttemptFailed, match="did not answer turn/start"):
        asyncio.run(ask())


def test_a_stop_that_comes_together_with_a_reply_is_not_lost(tmp_path):
    async def stop_as_it_answers():
        processes = ProcessGroup(str(tmp_path))
        engine = await processes.start(Path("/bin/cat"), folder=tmp_path)
        rpc = Rpc(engine)
        asking = asyncio.create_task(rpc.request("turn/start", {}))
        await rpc.inbox.get()  # Its own request, echoed.
        engine.stdout.feed_data(b'{"id": 1}\n')
        while not rpc._has_answered:  # noqa: ASYNC110 - only polling catches the very tick
            await asyncio.sleep(0)
        asking.cancel()
        await rpc.aclose()
        await asyncio.wait([asking])
        await processes.end()
        return asking

    assert asyncio.run(stop_as_it_answers()).cancelled()


def test_silence_ends_at_the_time_out(daemon, server, folder):
    daemon.start()
    attempt = server.start("silence", timeout_seconds=3600)
    assert attempt.session_id

    daemon.clock.advance(3601)

    assert attempt.ending.failure == "timed_out"
    assert processes_in(folder) == []


def test_a_wait_for_a_person_does_not_count_towards_the_time_out(daemon, server):
    daemon.start()
    attempt = server.start(f"{ASK} 1", timeout_seconds=60)
    approval = attempt.approval()
    control = server.start("silence", timeout_seconds=60)
    assert control.session_id

    daemon.clock.advance(1000)

    assert control.ending.failure == "timed_out"
    attempt.answer(approval, "allow_once")
    assert json.loads(attempt.ending.text)["result"] == {"decision": "accept"}


def test_a_long_sleep_loses_the_lease_and_is_no_time_out(daemon, server, folder):
    daemon.start()
    attempt = server.start("silence", timeout_seconds=3600)
    assert attempt.session_id

    daemon.clock.sleep(8 * 3600)

    assert attempt.ending.cause == "lease_lost"
    assert processes_in(folder) == []
    assert server.start("awake again").ending == Completed(text="awake again")


def test_a_stop_ends_an_engine_that_ignores_it(daemon, server, folder):
    daemon.start()
    attempt = server.start("stubborn")
    until((folder / "pid").exists, "the engine to stop listening")

    attempt.stop()

    assert attempt.ending.cause == "stopped"
    assert processes_in(folder) == []


def test_a_stop_withdraws_an_approval_before_the_ending(daemon, server):
    daemon.start()
    attempt = server.start(f"{ASK} 1")
    approval = attempt.approval()

    attempt.stop()

    assert attempt.ending.cause == "stopped"
    assert attempt.news()[-2] == ApprovalWithdrawn(key=approval.key)


@pytest.mark.parametrize(
    ("prompt", "told"),
    [
        (f"{ASK} 2000000", "decline"),
        ("request item/fileChange/requestApproval 0", "decline"),
        ("request item/somethingNew/requestApproval 1", "does not answer"),
    ],
)
def test_what_cannot_be_shown_exactly_is_denied_unasked(daemon, server, prompt, told):
    daemon.start()

    attempt = server.start(prompt)

    assert told in attempt.ending.text
    assert not attempt.news(ApprovalAsked)


def test_a_guest_is_refused_by_an_engine_that_ignores_the_profile(daemon, server, folder):
    (folder / "own-sandbox").touch()
    daemon.start()

    assert server.start(guest=True).ending.failure == "engine_unsupported"


def test_what_an_engine_cannot_do_is_said(daemon, server, monkeypatch):
    abilities = Codex.abilities.model_copy(update={"resumes": False, "sees_images": False})
    monkeypatch.setattr(Codex, "abilities", abilities)
    daemon.start()

    assert server.start(engine_session_id="earlier").ending.cause == "session_lost"
    steps = server.start(images=[Image(file_id="photo", media_type="image/png")]).steps
    assert "cannot see images" in steps[0].output


@pytest.mark.usefixtures("probed")
def test_what_cannot_run_is_refused_before_any_process_starts(daemon, server, fake_codex):
    daemon.start()
    sealed = Selector(provider="sealed", project_id="project", managed=True)

    assert server.start(engine="opencode").ending.failure == "engine_missing"
    assert server.start(workdir=sealed).ending.failure == "workdir_refused"
    fake_codex.unlink()
    assert server.start().ending.failure == "engine_missing"
    assert fake_codex.with_name("starts").read_text() == "\n"  # The probe's.
