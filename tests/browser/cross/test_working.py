"""Answering an agent, and taking its work to a merge, with a machine that the test plays."""

import pytest

from ally.protocol.link import updates
from tests.browser.test_today import land
from tests.kit.branches import snapshot

pytestmark = [pytest.mark.slow, pytest.mark.extra]


@pytest.mark.usefixtures("scout")
def test_an_approval_and_a_question_are_answered(lin, machine, browse):
    visitor = browse(lin)
    lin.say("@scout paint it")
    attempt = machine.next_attempt()
    attempt.begin()

    attempt.ask("first", kind="command", command=f"make deploy TARGET={'x' * 100}")
    visitor.sees("make deploy", visitor.activity)
    visitor.button("Allow once").press()
    assert machine.expect("resolve").answer.decision == "allow_once"

    question = {"id": "colour", "text": "Which colour?", "options": ["Red", "Blue"]}
    attempt.ask("second", kind="question", questions=[question])
    visitor.turn_to("Inbox")
    visitor.find("heading", "Inbox").appears()
    visitor.sees("Which colour?")
    visitor.button("Blue").press()
    visitor.button("Answer").press()
    assert machine.expect("resolve").answer.answers == {"colour": "Blue"}
    visitor.sees("Nothing is waiting for you")


def test_a_task_goes_through_review_to_a_merge_from_today(lin, scout, machine, browse):
    def hand_in(attempt, digit, line):
        file = {"path": "a.py", "additions": 1, "deletions": 0, "diff": f"@@ -0,0 +1 @@\n+{line}\n"}
        attempt.call("request_review")
        attempt.report(updates.Committed(snapshot=snapshot(digit, diff={"files": [file]})))
        attempt.finish("[silent]")

    visitor = browse(lin, f"/board/{lin.general.id}")
    visitor.button("New task").press()
    visitor.field("Title").fill("Add it up")
    visitor.dialog.field("Assignee").choose("@scout")
    visitor.sees("Works in")
    visitor.button("Create task").press()
    hand_in(machine.next_attempt(), 1, f"total = 3  # {'x' * 200}")
    visitor.sees("Add it up", visitor.find("region", "In review"))

    visitor.link("Add it up").press()
    visitor.sees("View changes")
    visitor.link("View changes").press()
    visitor.text("total = 3").press()
    visitor.find("textbox").fill("It leaves out tax.")
    visitor.sees("total = 3")
    visitor.button("Review (1)").press()
    visitor.button("Send review").press()
    second = machine.next_attempt()
    assert "It leaves out tax. (`a.py:1`)" in second.prompt
    hand_in(second, 2, "total = 4")

    visitor.turn_to("Today")
    visitor.sees("Approve and merge", visitor.find("region", "Needs you"))
    visitor.button("Approve and merge").press()
    visitor.sees("Squash into one commit")
    visitor.dialog.button("Approve and merge").press()
    land(machine)
    visitor.sees("Merged", visitor.find("region", "Finished"))


@pytest.mark.usefixtures("scout")
def test_the_other_pages_and_their_forms_fit(lin, browse):
    lin.create_task("x" * 150)
    visitor = browse(lin)
    pages = {
        "Threads": "You follow no thread yet",
        "All tasks": "#general/1",
        "Projects": "Reports",
        "Machines": "To add a folder",
        "Usage": "No tokens used",
    }
    forms = {
        "Agents": ("Edit", "Daily token budget"),
        "Scheduled tasks": ("New", "At 18:00 every day"),
        "Hooks": ("New", "Only these events"),
    }

    for page, text in pages.items():
        visitor.turn_to(page)
        visitor.sees(text, visitor.find("main"))
    for page, (button, text) in forms.items():
        visitor.turn_to(page)
        visitor.find("heading", page).appears()
        visitor.button(button).press()
        visitor.sees(text, visitor.dialog)
        visitor.dialog.button("Close").press()
