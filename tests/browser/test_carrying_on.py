"""Carrying work on from the web app: a late yes, Continue, and Send as answer."""

import re

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.messages import NewMessage
from tests.browser.screens import DEVICES, check
from tests.kit.model import escalated, say

pytestmark = pytest.mark.slow


@pytest.fixture
def scout(lin, machine):
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    agent = lin.request("POST", "/agents", new, returns=Agent)
    lin.add(agent, lin.general)
    return agent


@pytest.mark.extra
def test_an_overdue_approval_is_allowed_under_its_notice(laptop, model, browse):
    laptop.environment |= {"ALLY_APPROVAL_SECONDS": "0.2", "ALLY_SWEEP_SECONDS": "0.1"}
    laptop.up()
    visitor, mark = browse(laptop.client(), **DEVICES["phone"]), laptop.folder / "deployed"
    model.push([escalated(f"touch {mark}")], [say("It waits for you.")])
    visitor.send("@ally deploy")
    expect(visitor.message("It waits for you.")).to_be_visible()
    check(visitor, DEVICES["phone"], "Allowing it now carries the work on")
    expect(visitor.button("Allow for this session")).to_have_count(0)
    model.push([escalated(f"touch {mark}")], [say("Deployed.")])

    visitor.button("Allow once").tap()

    expect(visitor.message("Deployed.")).to_be_visible()
    assert mark.exists()


@pytest.mark.usefixtures("scout")
def test_a_run_that_ran_out_of_time_is_continued_from_its_notice(lin, machine, browse):
    lin.say("@scout a long job")
    attempt = machine.next_attempt()
    attempt.fail("timed_out")
    visitor = browse(lin, f"/c/{lin.general.id}")
    expect(visitor.button("Continue")).to_be_visible()

    visitor.button("Continue").click()

    assert machine.next_attempt().run_id == attempt.run_id
    expect(visitor.button("Continue")).to_have_count(0)


def test_a_plain_message_is_sent_as_the_answer(lin, omar, scout, machine, browse):
    task = lin.create_task("Paint the shed", assignee_id=scout.id)
    attempt = machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Red or blue?")
    attempt.finish("[silent]")
    [request] = lin.task(task).decisions
    held = NewMessage(text="Green", refers_to_id=request.id)
    omar.request("POST", f"/conversations/{lin.general.id}/messages", held)
    visitor = browse(lin, f"/c/{lin.general.id}", **DEVICES["phone"])
    visitor.send("Blue")
    check(visitor, DEVICES["phone"], "This woke nobody")

    visitor.button("Send as answer").tap()

    assert machine.next_attempt().texts[-1] == "Blue"
    expect(visitor.button("Send as answer")).to_have_count(0)
    visitor.turn_to(f"/t/{task.id}")
    check(visitor, DEVICES["phone"], "@omar has answered")


def test_a_plain_message_is_sent_to_the_agent_that_has_just_asked(lin, scout, machine, browse):
    visitor = browse(lin, f"/c/{lin.general.id}", **DEVICES["phone"])
    lin.send(lin.general.id, "@scout add the opening hours")
    machine.next_attempt().finish("When do you open?")
    visitor.send("Hm")
    expect(visitor.button("Send as answer")).to_be_visible()
    visitor.send("At seven")
    check(visitor, DEVICES["phone"], "At seven")
    expect(visitor.button("Send as answer")).to_have_count(1)

    visitor.button("Send as answer").tap()

    assert machine.next_attempt().texts == ["Hm", "At seven", "When do you open?"]
    expect(visitor.button("Send as answer")).to_have_count(0)


def test_an_afterthought_is_sent_to_the_agent_that_was_just_asked(lin, scout, machine, browse):
    visitor = browse(lin, f"/c/{lin.general.id}", **DEVICES["phone"])
    lin.send(lin.general.id, "@scout add the opening hours")
    machine.next_attempt().finish("[silent]")
    visitor.send("And Sundays")

    visitor.button("Send to @scout").tap()

    assert "And Sundays" in machine.next_attempt().texts


def test_an_announcements_files_show_wherever_it_does(lin, scout, machine, browse):
    task = lin.create_task("Paint the shed", assignee_id=scout.id)
    attempt = machine.next_attempt()
    files = [attempt.upload(f"colours-{'x' * 100}.pdf", b"%PDF")]
    attempt.call("announce", kind="decision_request", text="Which of these?", files=files)
    attempt.finish("[silent]")
    visitor = browse(lin, f"/c/{lin.general.id}", **DEVICES["phone"])
    link = visitor.page.get_by_role("link", name="colours-")

    expect(link).to_be_visible()
    check(visitor, DEVICES["phone"], "Which of these?")
    with visitor.page.expect_download() as download:
        link.tap()
    assert download.value.path().read_bytes() == b"%PDF"

    visitor.turn_to(f"/t/{task.id}")
    expect(visitor.text("@scout asks for a decision")).to_be_visible()
    expect(link).to_be_visible()


def test_a_dm_links_to_the_task_that_it_steers(lin, scout, machine, browse):
    task = lin.create_task("Paint the shed", assignee_id=scout.id)
    machine.next_attempt().finish("[silent]")
    dm = lin.open_dm(scout.id)
    lin.send(dm.id, "make the shed green")
    chat = machine.next_attempt()
    chat.call("add_discussion_entry", task="#general/1", text="Make it green.")
    chat.finish("I am on it.")
    again = machine.next_attempt()
    again.call("request_review", text="The shed is green.")
    again.finish("[silent]")
    visitor = browse(lin, f"/c/{dm.id}", **DEVICES["phone"])

    visitor.message("The shed is green.").get_by_role("link", name="#general/1").tap()

    expect(visitor.page).to_have_url(re.compile(f"/t/{task.id}"))
