"""Errands, steers and turns that an engine cannot, or will not, take on."""

import pytest

from ally.daemon.engines.codex.driver import Codex
from ally.daemon.errands import runner
from ally.protocol.errands.engines import ForkSession, ListSessions
from ally.protocol.link.updates import Completed, Steered
from ally.protocol.machines import Abilities
from tests.kit.daemon import MACHINE_TOKEN, processes_in
from tests.kit.link import PROJECT
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fake_codex", "unprobed")]

LIST = ListSessions(engine="codex", workdir=PROJECT)
# The fake never answers it.
FORK = ForkSession(engine="codex", workdir=PROJECT, engine_session_id="thread")


def test_errands_are_bounded_in_number_and_time_and_hold_up_no_run(
    daemon, server, folder, fake_codex, monkeypatch
):
    for name, value in {"AT_ONCE": 2, "MAX_OPEN": 3, "ERRAND_SECONDS": 1.5}.items():
        monkeypatch.setattr(runner, name, value)
    daemon.knows("thread")
    daemon.start()

    *taken, one_too_many = [server.send_errand(FORK) for _ in range(4)]

    assert server.answer_to(one_too_many).code == "machine_busy"
    assert server.start("meanwhile").ending == Completed(text="meanwhile")
    assert [server.answer_to(each).code for each in taken] == ["timed_out"] * 3
    assert processes_in(folder) == []

    monkeypatch.setattr(runner, "ERRAND_SECONDS", 60)
    starts = fake_codex.with_name("starts")
    starts.write_text("")
    for _ in range(3):
        server.send_errand(FORK)
    until(lambda: len(starts.read_text()) >= 2, "two engines")
    assert len(processes_in(folder)) == 2
    daemon.stop()
    assert (processes_in(folder), starts.read_text()) == ([], "\n\n")


def test_each_refusal_has_a_code_and_a_remedy(daemon, server, folder, fake_codex, monkeypatch):
    (folder / "title").write_text(f"Use {MACHINE_TOKEN}\n" + "and so on " * 1000)
    daemon.start()

    [found] = server.errand(LIST).items
    assert (found.title[:22], len(found.title)) == ("Use [hidden] and so on", 200)

    server.send({"type": "errand", "errand_id": "new", "request": {"type": "make_tea"}})
    assert "Upgrade Ally" in server.answer_to("new").message

    monkeypatch.setattr(Codex, "abilities", Abilities())
    unable = server.errand(FORK)
    assert (unable.code, "cannot fork" in unable.message) == ("engine_unsupported", True)

    fake_codex.unlink()
    missing = server.errand(LIST)
    assert (missing.code, "ally engine install" in missing.message) == ("engine_missing", True)


def test_a_steer_that_does_not_get_in_is_answered_once(daemon, server, monkeypatch):
    daemon.start()
    deaf = server.start("silence")
    assert deaf.session_id
    monkeypatch.setattr(Codex, "abilities", Abilities())
    unable = server.start("silence")

    assert not unable.was_taken(unable.steer("more"))
    key = deaf.steer("more")
    deaf.stop()

    assert deaf.ending.cause == "stopped"
    assert deaf.news(Steered) == [Steered(key=key, taken=False)]


def test_a_turn_that_fails_before_it_begins_is_not_waited_for(daemon, server):
    daemon.start()

    ending = server.start("refuse").ending

    assert (ending.failure, ending.detail) == ("engine_error", "It cannot begin.")
