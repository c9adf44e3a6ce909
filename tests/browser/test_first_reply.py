"""The main job: mention an agent in the browser, and the real Codex does the work and answers."""

import re

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import NewAgent
from tests.browser.screens import DEVICES, check
from tests.kit.browser import OUTAGE, first_greeting
from tests.kit.machine import OPENCODE
from tests.kit.model import say

pytestmark = pytest.mark.slow


def test_codex_answers_and_resumes_its_session_after_a_restart(laptop, model, visit):
    up = laptop.up()
    visitor = first_greeting(visit, laptop, up.link, model)

    visitor.message("The edit is in").get_by_role("link", name="View run").click()
    expect(visitor.panel).to_contain_text("Completed")
    expect(visitor.panel.get_by_role("group").filter(has_text="send_message")).to_have_count(1)
    visitor.panel.get_by_text("Edit hello.py").click()
    expect(visitor.panel.get_by_role("figure")).to_contain_text('+    print("Hello, world!")')
    check(visitor, DEVICES["desk"], "Edit hello.py")
    visitor.button("Close").click()

    visitor.tolerate(OUTAGE)
    up.stop()
    expect(visitor.page.get_by_text("Offline. Reconnecting")).to_be_visible()
    laptop.up()
    expect(visitor.page.get_by_text("Offline. Reconnecting")).to_be_hidden()
    model.push([say("It is louder now.")])
    visitor.send("@ally make it louder")

    expect(visitor.message("It is louder now.")).to_be_visible()
    first, follow_up = model.requests[0], model.requests[-1]
    assert first.thread_id
    assert follow_up.thread_id == first.thread_id
    assert "now greets the world" in follow_up.text
    assert "add a greeting" not in follow_up.prompt


def test_without_an_engine_the_first_visit_says_what_to_install(install, visit):
    up = install("bare", {"ALLY_BANNER": "Back up on Fridays"}).up()

    visitor = visit(up.link)
    expect(visitor.page.get_by_role("note")).to_have_text("Back up on Fridays")
    visitor.button("Skip for now").click()

    for engine in ("codex", "opencode", "claude"):
        expect(visitor.log).to_contain_text(f"ally engine install {engine}")
    expect(visitor.sidebar.get_by_role("link", name="Get started")).to_be_visible()
    expect(visitor.page.get_by_role("note")).to_have_text("Back up on Fridays")


def test_an_agent_whose_engine_is_missing_is_offered_the_one_that_was_found(lin, machine, browse):
    machine.hello(engines=[OPENCODE])
    machine.expect("welcome")
    machine.ready()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    lin.request("POST", "/agents", new)
    visitor = browse(lin, "/start")

    expect(visitor.text("It is set to Codex, which is missing there")).to_be_visible()
    expect(visitor.button("Try it")).to_have_count(0)
    visitor.button("Use OpenCode").click()

    expect(visitor.button("Try it")).to_be_visible()
    assert [agent.engine for agent in lin.agents()] == ["opencode"]


def test_trying_it_adds_to_a_draft(lin, browse):
    lin.create_agent("scout")
    visitor = browse(lin, "/")
    visitor.composer.fill("Half a thought")

    visitor.button("Try it").click()

    expect(visitor.composer).to_have_value(re.compile("^Half a thought\n@scout .+$"))
    expect(visitor.composer).to_be_focused()
