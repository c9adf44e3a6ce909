"""What each engine tells its model of a request that nobody answers, beyond a single command."""

import pytest

from ally.protocol.link import updates
from tests.kit.engines import Scripts
from tests.kit.model import delegate, escalated, say
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.extra]

NOBODY = "Nobody answered the request for approval"


def leave_unanswered(attempt):
    seen = set()

    def has_ended():
        for asked in attempt.news(updates.ApprovalAsked):
            if asked.key not in seen:
                seen.add(asked.key)
                attempt.leave_unanswered(asked)
        return attempt.news(updates.Ending)

    until(has_ended, "the attempt to end")


def check_told(request):
    results = str([item for item in request.body["input"] if "_output" in item.get("type", "")])
    assert NOBODY in request.text
    assert not any(blame in results for blame in ("by user", "user rejected", "User refused"))


def test_calls_that_wait_side_by_side_are_all_told(start, model, tmp_path):
    marks = [tmp_path / "one", tmp_path / "two"]
    model.push([escalated(f"touch {mark}") for mark in marks], [say("Both wait.")])
    attempt = start()

    leave_unanswered(attempt)

    check_told(model.requests[-1])
    assert attempt.ending.text == "Both wait."
    assert not any(mark.exists() for mark in marks)


def test_a_subagent_is_told_or_else_its_parent(start, model, engine, tmp_path):
    model.fallback = scripts = Scripts(
        {
            "hand it on": [[delegate("helper", "helper")], *engine.wait_for_subagent()],
            "helper": [[escalated(f"touch {tmp_path / 'mark'}")], [say("It waits.")]],
        }
    )

    leave_unanswered(start("hand it on"))

    check_told(scripts.requests["hand it on" if engine.name == "codex" else "helper"][-1])
    assert "by user" not in scripts.requests["helper"][-1].last_output


def test_the_model_is_told_of_settings_that_nobody_approved(start, model, folder):
    (folder / "ally.toml").write_text('[network]\nallow = ["localhost:9"]\n')
    model.push([say("ok")])

    leave_unanswered(start())

    assert "Nobody answered the request to approve ally.toml" in model.requests[0].text
