"""An owner moves their agent in the web app."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.tasks import NewTask
from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to
from tests.kit.branches import commit
from tests.kit.model import say, shell

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]


def test_an_agent_is_moved_to_another_project_and_works_there(laptop, model, browse):
    laptop.up()
    lin = laptop.client()
    (shop := laptop.folder / "shop").mkdir()
    laptop.run("project", "add", shop)
    visitor = browse(lin, "/agents", **PHONE)
    check(visitor, PHONE, "@ally")

    visitor.choose_for_agent("ally", "Move")
    dialog = visitor.page.get_by_role("dialog")
    dialog.get_by_label("Project").select_option(label="shop")
    check(visitor, PHONE, "It keeps its handle")
    dialog.get_by_role("button", name="Move").click()
    expect(dialog).to_be_hidden()

    model.push([shell("pwd")], lambda request: [say(request.last_output)])
    [answer] = answers_to(lin, lin.send(lin.open_dm(lin.agents()[0].id).id, "Where are you?"))
    assert str(shop) in answer


def test_work_that_cannot_follow_is_named_before_the_agent_is_moved_anyway(lin, machine, browse):
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    scout = lin.request("POST", "/agents", new, returns=Agent)
    machine.has_repository(scout)
    task = NewTask(title="Fix", assignee_id=scout.id)
    lin.request("POST", f"/conversations/{lin.open_dm(scout.id).id}/tasks", task)
    working = machine.next_attempt()
    working.call("request_review")
    commit(working, 1, "a.py")
    visitor = browse(lin, "/agents", **PHONE)
    visitor.tolerate("409")
    visitor.choose_for_agent("scout", "Move")
    dialog = visitor.page.get_by_role("dialog")
    dialog.get_by_label("Project").select_option(label="A new, empty project")

    dialog.get_by_role("button", name="Move").click()

    check(visitor, PHONE, "cannot follow it")
    assert lin.agents()[0].project_id == scout.project_id
    dialog.get_by_role("button", name="Move anyway").click()
    expect(dialog).to_be_hidden()
    assert lin.agents()[0].project_id != scout.project_id
