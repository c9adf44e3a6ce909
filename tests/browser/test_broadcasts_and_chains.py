"""Waking many agents at once, and agents that wake each other."""

import re

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from tests.browser.people import Person
from tests.journeys.steps import runs
from tests.kit.codex import codex_environment
from tests.kit.model import say

pytestmark = pytest.mark.slow


def test_a_broadcast_is_confirmed_first_and_refused_in_a_thread(lin, browse):
    lin.create_agent("scout")
    thread = lin.open_thread(lin.say("A root"))
    visitor = browse(lin)

    visitor.composer.press_sequentially("@al")
    visitor.page.get_by_role("option", name="@all").click()
    visitor.composer.press_sequentially("status?")
    visitor.composer.press("Enter")
    expect(visitor.dialog).to_contain_text(re.compile("wakes nobody.*@scout.*Blocked.*offline"))
    visitor.button("Keep writing").click()
    assert lin.texts() == ["A root"]
    visitor.composer.press("Enter")
    visitor.button("Send broadcast").click()
    expect(visitor.message("status?")).to_contain_text("Did not wake @scout: machine offline")

    visitor.go(f"/c/{lin.general.id}/thread/{thread.id}")
    visitor.send("@all here too?", visitor.panel)
    expect(visitor.page.get_by_role("alert")).to_contain_text("in a channel's main line")
    expect(visitor.panel.locator("textarea")).to_have_value("@all here too?")


@pytest.mark.extra
def test_a_paused_chain_goes_on_when_its_originator_says_so(install, model, tmp_path, browse):
    limit = {"ALLY_MAX_CHAIN_MENTIONS": "1"}
    laptop = install("laptop", codex_environment(tmp_path / "laptop", model) | limit)
    laptop.up()
    model.push([say("@scout your turn")], [say("@ally back to you")], [say("All settled.")])
    with Person(laptop.url, laptop.run("token").stdout.strip()) as admin:
        new = NewAgent(handle="scout", machine_id=admin.agents()[0].machine_id, engine="codex")
        scout = admin.request("POST", "/agents", new, returns=Agent)
        visitor = browse(admin)
        visitor.send("@online begin")
        expect(visitor.dialog).to_contain_text("Wake 1 of your agents?")
        visitor.button("Keep writing").click()
        admin.add(scout, admin.general)

        visitor.send("@ally begin")
        expect(visitor.message("back to you")).to_contain_text("the chain is paused")
        expect(visitor.sidebar.get_by_role("link", name="Inbox 1 waiting")).to_be_visible()
        assert len(runs(admin)) == 2
        visitor.button("Continue").click()

        expect(visitor.message("All settled.")).to_be_visible()
        expect(visitor.message("back to you")).to_contain_text("Sent to @ally")
        expect(visitor.button("Continue")).to_be_hidden()
        expect(visitor.sidebar.get_by_role("link", name="Inbox")).to_have_text("Inbox")

        visitor.choose("All settled.", "Delete")
        visitor.button("Delete").click()
        expect(visitor.message("This message was deleted.")).to_contain_text("Ally")
