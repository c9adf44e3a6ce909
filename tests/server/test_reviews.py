"""Independent review."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")

FOUND = {
    "verdict": "request_changes",
    "summary": "Two problems.",
    "findings": [
        {"severity": "low", "title": "Typo"},
        {
            "severity": "high",
            "title": "Off by one",
            "body": "Skips the last.",
            "file": "a.py",
            "first_line": 3,
            "last_line": 4,
        },
    ],
}


def conclude(attempt, review=FOUND):
    attempt.begin()
    attempt.report(updates.Completed(text="", review=review))


@pytest.mark.store_matters
def test_a_review_has_a_read_only_session_of_its_own_and_leaves_the_working_one(team, scout):
    lin = team.lin
    working = lin.wake("#general", "@scout build it")
    session = working.begin()
    working.finish("built")

    answer = lin.command("#general", "/review branch main")
    review = lin.machine.next_attempt()
    assert (review.run_id, review.start.review) == (
        answer.run_id,
        {"scope": "branch", "ref": "main"},
    )
    assert (review.start.engine_session_id, review.start.permission) == (None, "read_only")
    assert (review.texts, review.start.memory) == ([], False)
    conclude(review)

    reply = lin.messages("#general")[-1]
    assert [each.severity for each in reply.review.findings] == ["high", "low"]
    assert "- **High** Off by one (`a.py:3-4`)\n  Skips the last." in reply.text
    after = lin.wake("#general", "@scout mend it")
    assert (after.start.engine_session_id, after.texts) == (session, [reply.text, "@scout mend it"])
    assert len(lin.list(f"/agents/{scout.id}/sessions", terminal=False)) == 1


def test_it_takes_the_right_to_wake_the_agent(team, scout):
    with refused("cannot_wake", 403):
        team.omar.command("#general", "/review")
    team.lin.share("#general", team.omar)
    team.omar.command("#general", "/review")
    assert team.lin.machine.next_attempt().start.guest

    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)
    with refused("auto_wake_off", 409):
        team.omar.command("#general", "/review")
    assert team.lin.command("#general", "/review").run_id


def test_a_requested_reviews_verdict_moves_the_task_unless_it_has_moved_on(team, scout):
    lin = team.lin
    task = lin.task("#general", "Fix it", assignee=lin, description="Count to ten")

    def request():
        lin.post(f"/tasks/{task.id}/review-requests", reviewer_id=scout.id)
        return lin.machine.next_attempt()

    first = request()
    assert first.start.review == {"scope": "task", "ref": task.id}
    assert first.active_task["description"] == "Count to ten"
    conclude(first)
    assert lin.reload(task).status == "in_progress"
    assert lin.messages(task)[-1].entry.action == "changes_requested"
    assert lin.messages(task)[-1].review.summary == "Two problems."

    conclude(request(), FOUND | {"summary": "long " * 20_000})
    assert lin.reload(task).status == "in_progress"
    assert lin.messages(task)[-2].attachments[0].name == "reply.md"

    second = request()
    assert second.start.engine_session_id is None
    lin.change(task, status="todo")
    conclude(second, {"verdict": "approve", "summary": "Fine."})
    assert (lin.reload(task).status, lin.messages(task)[-1].review.verdict) == ("todo", "approve")

    lin.command("#general", "/review task 1")
    unasked = lin.machine.next_attempt()
    assert "Count to ten" in unasked.prompt
    conclude(unasked, {"verdict": "approve", "summary": "Fine."})
    assert (lin.reload(task).status, lin.messages("#general")[-1].review.summary) == (
        "todo",
        "Fine.",
    )


def test_a_late_verdict_does_not_answer_a_later_request(team, scout):
    lin = team.lin
    task = lin.task("#general", "Fix it", assignee=lin)
    requests = f"/tasks/{task.id}/review-requests"
    lin.post(requests, reviewer_id=scout.id)
    of_the_old_work = lin.machine.next_attempt()
    lin.change(task, status="in_progress")
    lin.post(requests, reviewer_id=scout.id)

    conclude(of_the_old_work, {"verdict": "approve", "summary": "Fine."})
    assert lin.reload(task).status == "in_review"
    assert lin.messages(task)[-1].review.summary == "Fine."

    conclude(lin.machine.next_attempt())
    assert lin.reload(task).status == "in_progress"
