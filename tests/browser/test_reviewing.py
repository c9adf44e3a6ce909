"""Reviewing and closing a task from outside its diff, with a machine that the test plays."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.link import updates
from tests.browser.test_tasks import carry, region
from tests.kit.branches import snapshot
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

FILE = {"path": "a.py", "additions": 1, "deletions": 0, "diff": "@@ -0,0 +1 @@\n+total = 3\n"}


@pytest.fixture
def task(lin, machine):
    """One whose branch waits for Lin's review."""
    machine.connect()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    lin.add(scout := lin.request("POST", "/agents", new, returns=Agent), lin.general)
    machine.has_repository(scout)
    task, attempt = lin.create_task("Add it up", assignee_id=scout.id), machine.next_attempt()
    attempt.call("request_review")
    attempt.report(updates.Committed(snapshot=snapshot(1, diff={"files": [FILE]}, has_check=True)))
    attempt.finish("[silent]")
    machine.do_chore("check_branch", {"state": "passed"})
    return task


@pytest.mark.parametrize("place", ["/t/{}", "/inbox"])
def test_requesting_changes_sends_the_line_comments_written_on_the_diff(
    lin, browse, machine, task, place
):
    visitor = browse(lin, f"/t/{task.id}")
    visitor.page.get_by_role("link", name="View changes").click()
    visitor.text("total = 3").click()
    visitor.page.get_by_role("textbox").fill("It leaves out tax.")
    expect(visitor.button("Review (1)")).to_be_visible()

    visitor.turn_to(place.format(task.id))
    visitor.button("Request changes").click()
    visitor.dialog.get_by_role("textbox").fill("Nearly.")
    visitor.button("Request changes", visitor.dialog).click()

    [findings] = [text for text in machine.next_attempt().texts if "Nearly." in text]
    assert "It leaves out tax. (`a.py:1`)" in findings
    visitor.turn_to(f"/t/{task.id}")
    visitor.page.get_by_role("link", name="View changes").click()
    expect(visitor.button("Review")).to_be_visible()


def test_closing_a_parent_with_an_open_subtask_asks_first(lin, browse, task):
    lin.create_task("Add tax", source=task)
    visitor = browse(lin, f"/board/{lin.general.id}", viewport={"width": 1900, "height": 800})

    def keep_it_open(warning):
        expect(visitor.dialog).to_contain_text(warning)
        visitor.button("Keep it open").click()
        assert lin.task(task).status == "in_review"

    carry(visitor, "Add it up", "Done")
    visitor.page.mouse.up()
    keep_it_open("stays open")
    expect(region(visitor, "In review")).to_contain_text("Add it up")

    visitor.turn_to(f"/t/{task.id}")
    visitor.field("Status").select_option("cancelled")
    keep_it_open("cancelled with it")
    expect(visitor.field("Status")).to_have_value("in_review")

    visitor.button("Approve and merge").click()
    expect(visitor.dialog).to_contain_text("The task stays open")
    visitor.button("Cancel").click()

    visitor.button("Approve").click()
    keep_it_open("Add tax")
    visitor.button("Approve").click()
    visitor.button("Close it anyway").click()
    until(lambda: lin.task(task).status == "done", "the approval")


def test_a_task_that_is_being_merged_no_longer_asks_for_a_review(lin, browse, task):
    visitor = browse(lin, f"/t/{task.id}")
    visitor.button("Approve and merge").click()

    visitor.button("Approve and merge", visitor.dialog).click()

    expect(visitor.page.get_by_role("group", name="ally/1-")).to_contain_text("Merging")
    expect(visitor.text("waits for a review")).to_have_count(0)
