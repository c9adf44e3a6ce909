"""The command palette, by keyboard and by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check

pytestmark = pytest.mark.slow


def test_the_keyboard_reaches_pages_conversations_tasks_actions_and_search(lin, omar, browse):
    lin.create_agent("scout")
    lin.create_task("Mend the importer", lin.create_channel("data"))
    omar.say("The launch is on Friday")
    visitor = browse(lin, f"/c/{lin.general.id}")
    page, keys = visitor.page, visitor.page.keyboard
    field, active = visitor.field("Go to, do or find…"), page.get_by_role("option", selected=True)
    heading = page.get_by_role("heading", level=1)

    def jump(words, label):
        keys.press("Control+k")
        field.fill(words)
        expect(active).to_contain_text(label)
        keys.press("Enter")
        expect(field).to_have_count(0)

    visitor.composer.focus()
    keys.press("Control+k")
    field.press("ArrowUp")
    expect(active).to_have_text("Switch to 简体中文")
    expect(active).to_be_in_viewport()
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "bubbles": True})
    check(visitor, DEVICES["desk"], "Esc to close")
    keys.press("Escape")
    expect(visitor.composer).to_be_focused()

    jump("new task", "#general")
    visitor.field("Title").fill("Write the notes")
    visitor.button("Create task").click()
    expect(visitor.dialog).to_have_count(0)
    jump("notes", "#general/1")
    expect(heading).to_have_text("#general/1")
    jump("#data/1", "Mend the importer")
    expect(heading).to_have_text("#data/1")
    for words, title in {"#data": "data", "@scout": "scout", "audit": "Audit log"}.items():
        jump(words, title)
        expect(heading).to_have_text(title)
    expect(visitor.row("@omar joined")).to_contain_text("Invited by @lin")
    jump("friday", "Search for “friday”")
    expect(visitor.row("The launch is on Friday")).to_be_visible()


@pytest.mark.extra
def test_a_finger_reaches_it_and_only_an_admin_is_offered_the_audit_log(omar, browse):
    visitor = browse(omar, "/audit", **DEVICES["phone"])
    page = visitor.page
    check(visitor, DEVICES["phone"], "Only admins can read this")

    visitor.button("Open the sidebar").tap()
    visitor.button("Jump to…").tap()
    expect(page.get_by_role("combobox")).to_be_focused()
    check(visitor, DEVICES["phone"], "Browse channels")
    expect(page.get_by_role("option", name="Audit log")).to_have_count(0)
    page.get_by_role("option", name="general").tap()

    expect(page.get_by_role("heading", level=1)).to_have_text("general")
