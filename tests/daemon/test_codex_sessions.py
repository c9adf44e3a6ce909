"""The real Codex's sessions: their settings from turn to turn, steering, errands and reviews."""

import time

import pytest

from ally.protocol.base import Empty
from ally.protocol.errands.engines import ChangeSession, ForkSession, ListSessions
from ally.protocol.link.updates import Completed, Steered
from ally.protocol.reviews import Finding, Review, ReviewTarget
from tests.kit.codex import codex_exec
from tests.kit.codex_scripts import OLDER_MODEL, finding, verdict
from tests.kit.daemon import processes_in
from tests.kit.link import PROJECT, answered_by
from tests.kit.model import HttpError, Pause, say, shell
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("codex", "unprobed")]

CODEX = {"engine": "codex", "workdir": PROJECT}


def test_each_turn_has_its_own_model_effort_permission_and_count(
    daemon, server, model, folder, codex
):
    codex.write_text(f'model_reasoning_effort = "medium"\n{codex.read_text()}')
    daemon.start()

    def turn(name, **settings):
        model.push([shell(f"touch {name}")])
        attempt = server.start(**settings)
        assert attempt.tokens == answered_by(model.requests[0].body["model"], 2)
        return attempt, (model.requests[-1].body["reasoning"]["effort"], (folder / name).exists())

    first, seen = turn("first", effort="high", permission="read_only")
    assert seen == ("high", False)
    same = {"engine_session_id": first.session_id}
    assert turn("second", **same)[1] == ("medium", True)
    assert turn("third", **same, effort="low", permission="read_only")[1] == ("low", False)
    fork = server.errand(ForkSession(**CODEX, **same)).model_dump()
    assert turn("fourth", **fork, effort="high", permission="full")[1] == ("high", True)

    usual = model.requests[-1].body["model"]
    other = server.start(**same, model=OLDER_MODEL)
    assert "compact_history" in [step.name for step in other.steps]  # As the model has changed.
    assert model.requests[-1].body["model"] == OLDER_MODEL
    assert server.start(**same).ending == Completed(text="ok")
    assert model.requests[-1].body["model"] == usual


def test_a_steer_enters_the_turn_once_and_a_quota_says_when_it_resets(daemon, server, model):
    model.push([pause := Pause()], [say("In French, then.")])
    daemon.start()
    attempt = server.start("write a poem")
    until(pause.reached.is_set, "the model to be asked")

    attempt.steer("make it French", key="twice")
    attempt.steer("make it French", key="twice")

    assert attempt.ending == Completed(text="In French, then.")
    assert attempt.news(Steered) == [Steered(key="twice", taken=True)]
    assert model.requests[-1].texts("user")[-2:] == ["write a poem", "make it French"]

    resets_at = int(time.time()) + 3 * 86_400
    model.push(HttpError(429, {"type": "usage_limit_reached", "resets_at": resets_at}))
    ending = server.start().ending
    assert ending.failure == "quota_exhausted"
    assert 0 <= time.time() + ending.resets_in_seconds - resets_at < 90


def test_a_terminals_session_is_listed_renamed_archived_and_forked(
    daemon, server, model, folder, environment, tmp_path, codex
):
    codex_exec(environment, folder, "remember the word quince")
    codex_exec(environment, tmp_path, "in another folder")
    config = codex.read_text()
    daemon.start()

    def titles():
        return [each.title for each in server.errand(ListSessions(**CODEX)).items]

    [found] = server.errand(ListSessions(**CODEX)).items
    assert found.title == "remember the word quince"
    it = {"engine_session_id": found.engine_session_id}
    for change in ({"archived": True}, {"archived": True, "title": "Fruit"}):
        assert server.errand(ChangeSession(**CODEX, **it, **change)) == Empty()
    fork = server.errand(ForkSession(**CODEX, **it)).model_dump()
    assert server.start("which word?", **fork).ending == Completed(text="ok")
    assert "quince" in model.requests[-1].text
    assert titles() == []

    model.push([pause := Pause()])
    resumed = server.start(**it)
    until(pause.reached.is_set, "the model to be asked")
    assert titles() == ["Fruit"]
    busy = server.errand(ChangeSession(**CODEX, **it, archived=True))
    assert (busy.code, "/fork" in busy.message) == ("session_busy", True)
    assert server.errand(ChangeSession(**CODEX, **it, title="Quince")) == Empty()
    pause.release.set()
    assert resumed.ending == Completed(text="")

    lost = {"engine_session_id": "01a2ada0-0000-7000-8000-000000000000"}
    assert server.errand(ForkSession(**CODEX, **lost)).code == "workdir_mismatch"
    daemon.knows(lost["engine_session_id"])
    assert server.errand(ForkSession(**CODEX, **lost)).code == "session_lost"
    assert server.errand(ChangeSession(**CODEX, **lost, archived=True)) == Empty()
    assert processes_in(folder) == []
    assert codex.read_text() == config


def test_a_review_is_read_only_structured_counted_and_can_be_stopped(daemon, server, model, folder):
    fault = finding("Off by one", folder / "src" / "sum.py", 3, 4, priority=0)
    model.push([shell("touch mended")], [verdict("One fault.", fault)])
    daemon.start()

    attempt = server.start(review=ReviewTarget(), permission="full", effort="high")

    expected = Finding(
        severity="critical",
        title="Off by one",
        body="It goes wrong.",
        file="src/sum.py",
        first_line=3,
        last_line=4,
    )
    review = Review(verdict="request_changes", summary="One fault.", findings=[expected])
    assert attempt.ending == Completed(text="One fault.", review=review)
    assert not (folder / "mended").exists()
    assert model.requests[0].body["reasoning"]["effort"] == "high"
    assert attempt.tokens == answered_by(model.requests[0].body["model"], 2, requests=0)

    model.push([say("It reads well.")], [pause := Pause()])
    prose = server.start("Review the task.", review=ReviewTarget(scope="task", ref="7"))
    assert prose.ending.review == Review(verdict=None, summary="It reads well.")
    assert model.requests[-1].prompt == "Review the task."

    stopped = server.start(review=ReviewTarget())
    until(pause.reached.is_set, "the model to be asked")
    assert not stopped.was_taken(stopped.steer("and the docs"))
    stopped.stop()
    assert (stopped.ending.cause, stopped.tokens.partial) == ("stopped", True)
    assert processes_in(folder) == []
