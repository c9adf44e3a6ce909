"""Chat commands, sessions, a review and what it all cost, with the real Codex."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check, tour
from tests.journeys.steps import general
from tests.kit.codex_scripts import finding, verdict
from tests.kit.model import say

pytestmark = pytest.mark.slow

DESK, PHONE = DEVICES["desk"], DEVICES["phone"]


@pytest.mark.extra
def test_commands_sessions_a_review_and_usage(laptop, model, browse):
    laptop.up()
    admin = laptop.client()
    [agent] = admin.agents()
    dm = admin.open_dm(agent.id)
    visitor = browse(admin, f"/c/{dm.id}", **DESK)
    page = visitor.page
    answer = page.get_by_role("region", name="The command's answer")

    visitor.field("Mode").select_option("Deep")
    expect(page.get_by_role("link", name="Session 1")).to_be_visible()
    model.push([say("It is a quince.")])
    visitor.send("/new/fruit.txt holds what?")
    expect(visitor.message("It is a quince.")).to_be_visible()
    assert model.requests[-1].effort == "high"

    visitor.composer.fill("/")
    check(visitor, DESK, "Start a new session")
    visitor.composer.press_sequentially("ne")
    visitor.composer.press("Enter")
    expect(visitor.composer).to_have_value("/new ")
    visitor.send("/new Pears")
    expect(answer).to_contain_text("Session 2 of @ally begins")
    expect(page.get_by_role("link", name="Session 2 Pears")).to_be_visible()
    visitor.button("Dismiss").click()
    expect(answer).to_be_hidden()
    assert len(admin.messages(dm.id).items) == 2

    fault = finding("Off by one", laptop.home.projects / "starter" / "hello.py", 3, 4)
    model.push([verdict("One fault.", fault)])
    visitor.send("/review")
    review = page.get_by_role("group", name="Review")
    expect(review).to_contain_text(re.compile("Changes requested.*High.*Off by one.*hello.py:3-4"))
    check(visitor, DESK, "One fault.")

    page.get_by_role("link", name="Session 2 Pears").click()
    visitor.button("Actions for session 1").click()
    page.get_by_role("menuitem", name="Fork").click()
    expect(visitor.row("A fork")).to_contain_text(re.compile("Current.*Deep"))
    check(visitor, DESK, "It is a quince.")
    visitor.button("Actions for session 1").click()
    page.get_by_role("menuitem", name="Open in a terminal").click()
    expect(visitor.dialog).to_contain_text("ally session open 1")
    visitor.button("Close").click()
    visitor.button("Actions for session 1").click()
    page.get_by_role("menuitem", name="Resume elsewhere").click()
    expect(visitor.field("Conversation").get_by_role("option")).to_have_text(["#general"])
    visitor.button("Close").click()
    visitor.button("Actions for session 2").click()
    page.get_by_role("menuitem", name="Archive").click()
    expect(visitor.row("Pears")).to_be_hidden()
    page.get_by_role("link", name="Show archived").click()
    visitor.button("Restore", visitor.row("Pears")).click()
    expect(visitor.text("No sessions here")).to_be_visible()

    visitor.sidebar.get_by_role("link", name="general").click()
    visitor.tolerate("status of 409")
    visitor.send("/sessions", page.get_by_role("region", name="#general"))
    visitor.button("Resume 1", answer).click()
    expect(visitor.dialog).to_contain_text("may reach whoever reads")
    visitor.button("Resume", visitor.dialog).click()
    expect(answer).to_be_hidden()
    model.push([say("Still a quince.")])
    admin.send(general(admin).id, "@ally which fruit?")
    visitor.message("Still a quince.").get_by_role("link", name="View run").click()
    assert model.requests[-1].thread_id == model.requests[0].thread_id

    visitor.panel.get_by_role("link", name="120 tokens").click()
    expect(page.get_by_role("row", name="ally")).to_contain_text(str(admin.usage().total.total))
    check(visitor, DESK, "Busiest day")

    phone = browse(admin, "/usage", **PHONE)
    phone.page.locator("summary").tap()
    check(phone, PHONE, "Busiest day")
    screens = {
        f"/c/{dm.id}": "One fault.",
        "/machines": "To add a folder",
        f"/agents/{agent.id}/sessions": "A fork",
    }
    tour(phone, PHONE, screens)
    admin.request("DELETE", f"/conversations/{general(admin).id}/members/{agent.id}")
    phone.row("A fork").get_by_role("button", name="Actions").tap()
    phone.page.get_by_role("menuitem", name="Resume elsewhere").tap()
    check(phone, PHONE, "Add @ally to a channel")
    expect(phone.button("Resume", phone.dialog)).to_have_count(0)
