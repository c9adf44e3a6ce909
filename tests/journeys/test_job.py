"""A planner and two workers, on two machines, carry a job from a thread to a reviewed result."""

import threading

import pytest

from ally.protocol.base import Empty
from ally.protocol.conversations import Conversation
from ally.protocol.tasks import TaskDetail
from scripts.demonstration import job
from scripts.demonstration.plays import perform
from tests.journeys.steps import general, runs
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

TASK_TOOLS = {
    *("create_tasks", "update_task", "claim_task", "get_task", "list_tasks", "set_active_task"),
    *("add_discussion_entry", "add_checkpoint", "add_artifact", "announce"),
    *("request_review", "review_task"),
}


@pytest.fixture
def met():
    return threading.Event()


@pytest.fixture
def box_model(model, met):
    """Neither worker gets its first answer until the other's engine is waiting for one too."""
    meeting = threading.Barrier(2, action=met.set, timeout=PATIENCE_SECONDS)

    def perform_side_by_side(request):
        task = request.active_task or {}
        if task.get("title") in (job.WELCOME, job.PRICES) and not met.is_set():
            meeting.wait()
        return perform(request)

    model.fallback = perform_side_by_side
    with ScriptedModel(perform_side_by_side) as scripted:
        yield scripted


@pytest.fixture
def lin(laptop, install, box_model, tmp_path):
    """The admin's client. @ally and @writer are on the laptop, and @clerk on the box."""
    laptop.environment["ALLY_PLANNER_DELAY_SECONDS"] = "1"
    laptop.up()
    box = install("box", codex_environment(tmp_path / "box", box_model))
    box.environment["ALLY_MACHINE_NAME"] = "box"
    box.sign_in(laptop.url, laptop.login.token)
    box.start("daemon")
    client = laptop.client()
    job.add_workers(client, "box")
    return client


def titles(model):
    return {request.active_task["title"] for request in model.requests if request.active_task}


def test_a_job_goes_from_a_thread_to_a_reviewed_result(lin, laptop, ally, model, box_model, met):
    opening = lin.send(general(lin).id, "Customers keep asking what things cost.")
    thread = lin.request("POST", f"/messages/{opening.id}/thread", Empty(), returns=Conversation)

    def announced(kind):
        def entries():
            said = lin.messages(thread.id).items
            return [each.entry for each in said if each.entry and each.entry.announcement == kind]

        return task(until(entries, f"a {kind} in the thread")[0].task_id)

    def task(task_id):
        return lin.request("GET", f"/tasks/{task_id}", returns=TaskDetail)

    lin.send(thread.id, f"@ally {job.REQUEST}")
    prices = announced("decision_request")
    assert met.is_set()
    assert (prices.title, prices.status) == (job.PRICES, "blocked")
    welcome, _, page = task(prices.root_id).descendants
    assert set(page.blocked_by) == {welcome.id, prices.id}
    until(lambda: task(welcome.id).status == "done", "the welcome")
    assert page.id not in {run.task_id for run in runs(lin)}

    lin.send(thread.id, "Dollars, please.")
    assert announced("review_request").id == page.id
    first = next(r for r in model.requests if (r.active_task or {}).get("title") == job.PAGE)
    assert "waits_for" not in first.active_task

    ally("task", "request-changes", "general/4", "Tax is included.")
    until(lambda: task(page.id).status == "in_review", "the second request for a review")
    ally("task", "approve", "general/4")
    root = announced("completion")
    until(lambda: all(run.ended_at for run in runs(lin)), "every run to end")

    assert (root.title, root.status, root.rollup["done"]) == (job.ROOT, "done", 3)
    assert {run.state for run in runs(lin)} == {"completed"}
    assert (titles(model), titles(box_model)) == ({job.ROOT, job.WELCOME, job.PAGE}, {job.PRICES})
    written = {path.name: path.read_text() for path in laptop.home.projects.glob("*/*.md")}
    assert "- coffee: $6.00" in written["page.md"]
    assert written["footnote.md"] == "Tax is included.\n"
    assert [m.entry.announcement if m.entry else m.text for m in lin.messages(thread.id).items] == [
        f"@ally {job.REQUEST}",
        "decision_request",
        "Dollars, please.",
        "milestone",
        "review_request",
        "completion",
    ]
    assert [each.notice for each in lin.messages(opening.home_id).items] == [None, "task_opened"]
    for request in (*model.requests, *box_model.requests):
        assert {f"mcp__ally.{name}" for name in TASK_TOOLS} <= set(request.tool_names)
