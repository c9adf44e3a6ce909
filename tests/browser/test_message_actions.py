"""Editing, deleting, reacting to and linking to a message."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import PHONE

pytestmark = pytest.mark.slow


def test_a_message_is_edited_reacted_to_and_deleted(lin, omar, browse):
    lin.say("Ship on Friday")
    omar.say("Who is on call?")
    author, phone = browse(lin), browse(omar, **PHONE)
    expect(author.message("on call")).to_be_visible()

    author.composer.press("ArrowUp")
    author.field("Edit the message").fill("Ship on Thursday")
    author.field("Edit the message").press("Enter")
    expect(phone.message("Ship on Thursday")).to_contain_text("(edited)")
    expect(author.composer).to_be_focused()

    phone.message("Thursday").tap()
    phone.button("Add a reaction", phone.message("Thursday")).tap()
    phone.page.get_by_role("menuitem", name="🎉").tap()
    author.button("🎉 1: omar").click()
    phone.button("🎉 2: omar, lin").tap()
    expect(author.button("🎉 1: lin")).to_have_attribute("aria-pressed", "true")

    phone.button("More actions", phone.message("Thursday")).tap()
    expect(phone.page.get_by_role("menuitem", name="Copy link")).to_be_visible()
    expect(phone.page.get_by_role("menuitem", name="Delete")).to_be_hidden()
    author.choose("Thursday", "Delete")
    author.button("Delete").click()
    expect(phone.message("This message was deleted.")).not_to_contain_text("🎉")
    assert lin.texts() == ["", "Who is on call?"]
    author.choose("was deleted", "Inspect delivery")
    expect(author.dialog).to_contain_text("Silent")


@pytest.mark.extra
def test_a_copied_link_opens_the_message_in_its_place(lin, browse):
    thread = lin.open_thread(lin.say("The root"))
    lin.say("The reply that matters", thread)
    for number in range(30):
        lin.say(f"Later reply {number}", thread)
    path = f"/c/{lin.general.id}/thread/{thread.id}"
    visitor = browse(lin, path, permissions=["clipboard-read", "clipboard-write"])
    visitor.tolerate("404")

    visitor.choose("that matters", "Copy link", visitor.panel)
    visitor.page.goto(visitor.copied())

    expect(visitor.sought).to_contain_text("The reply that matters")
    expect(visitor.sought).to_be_in_viewport()
    expect(visitor.message("Later reply 29", visitor.panel)).not_to_be_in_viewport()
    visitor.go("/m/msg_unknown")
    expect(visitor.text("This message is not here")).to_be_visible()
