"""Channels, DMs and threads."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import PHONE

pytestmark = pytest.mark.slow

NEWS = "Something waits for you"


def test_a_thread_has_an_address_that_back_and_reload_keep(lin, omar, browse):
    lin.say("Shall we ship on Friday?")
    author, replier = browse(lin), browse(omar)

    replier.message("Friday").hover()
    replier.button("Reply in thread").click()
    replier.send("Thursday is safer", replier.panel)

    author.message("Friday").get_by_role("link", name="1 reply").click()
    author.page.reload()
    expect(author.message("Thursday is safer", author.panel)).to_be_visible()
    expect(author.message("Thursday is safer")).to_have_count(0)
    author.send("Agreed", author.panel)
    expect(replier.message("Agreed", replier.panel)).to_be_visible()
    expect(replier.message("Friday")).to_contain_text("2 replies")
    author.page.go_back()
    expect(author.panel).to_be_hidden()

    replies = author.message("Friday").get_by_role("link", name="2 replies")
    replies.press("Enter")
    author.panel.locator("textarea").press("Escape")
    expect(author.panel).to_be_hidden()
    expect(replies).to_be_focused()


@pytest.mark.extra
def test_a_private_channel_comes_and_goes_with_membership(lin, omar, browse):
    owner, other = browse(lin), browse(omar)
    owner.button("New channel").click()
    owner.field("Name").fill("launch")
    owner.page.get_by_label("Private").check()
    owner.button("Create").click()
    expect(owner.page.get_by_role("heading", level=1)).to_have_text("launch")
    owner.send("Written before you came")

    owner.page.get_by_role("button", name="Members").click()
    owner.button("Add people or agents").click()
    owner.button("Add").click()
    other.sidebar.get_by_role("link", name="launch").click()
    expect(other.message("Written before you came")).to_be_visible()

    other.tolerate("404")  # What he has just read may still be on its way to being marked so.
    owner.button("Done").click()
    owner.button("Remove").click()
    expect(other.page.get_by_text("This conversation is not here")).to_be_visible()
    expect(other.sidebar.get_by_role("link", name="launch")).to_be_hidden()


def test_a_channel_is_found_joined_renamed_archived_and_left(lin, omar, browse):
    channel = lin.create_channel("design")
    owner, other = browse(lin, f"/c/{channel.id}"), browse(omar, "/channels")
    other.button("Join").click()
    other.sidebar.get_by_role("link", name="design").click()

    held = []
    owner.tolerate("409")
    owner.page.route(f"**/{channel.id}", lambda route: held.append(route), times=1)
    owner.button("Channel settings").click()
    owner.field("Name").fill("general")
    owner.button("Save").click()
    request = owner.until(lambda: held, "the request")[0]
    owner.button("Close").click()
    expect(owner.dialog).to_have_count(0)
    request.continue_()
    expect(
        owner.text("#general is taken")
    ).to_be_visible()  # The refusal comes after its dialog has closed.

    owner.button("Channel settings").click()
    owner.field("Name").fill("brand")
    owner.field("Topic").fill("Colours and type")
    owner.button("Save").click()
    expect(other.page.get_by_role("region", name="#brand")).to_contain_text("Colours and type")

    owner.button("Channel settings").click()
    owner.button("Archive channel").click()
    owner.button("Archive channel", owner.dialog).click()
    expect(other.page.get_by_text("This channel is archived")).to_be_visible()
    expect(other.composer).to_be_hidden()

    owner.button("Channel settings").click()
    owner.button("Restore channel").click()
    expect(other.composer).to_be_visible()
    other.button("Channel settings").click()
    other.button("Leave channel").click()
    other.button("Leave channel", other.dialog).click()
    expect(other.page.get_by_role("heading", level=1)).to_have_text("Channels")
    expect(other.sidebar.get_by_role("link", name="brand")).to_be_hidden()


@pytest.mark.extra
def test_a_dm_and_a_thread_start_from_a_phone(lin, omar, browse):
    phone, desktop = browse(lin, **PHONE), browse(omar)

    # A tap beside a menu closes it, and does not press the sidebar's button beneath.
    phone.button("Conversation options").tap()
    expect(phone.page.get_by_role("menu")).to_be_visible()
    phone.page.touchscreen.tap(30, 30)
    expect(phone.page.get_by_role("menu")).to_have_count(0)
    expect(phone.dialog).to_have_count(0)

    phone.button("Open the sidebar").tap()
    phone.button("New direct message").tap()
    phone.field("Choose @omar").check()
    phone.button("Start").tap()
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("omar")
    phone.composer.fill("One line")
    phone.composer.press("Enter")
    phone.composer.press_sequentially("and another")
    phone.button("Send").tap()

    desktop.sidebar.get_by_role("link", name="lin 1 unread").click()
    assert desktop.message("One line").locator("p").inner_text() == "One line\nand another"

    expect(phone.button("Reply in thread")).to_be_attached()  # Its unsent row is replaced by then.
    phone.message("One line").tap()
    phone.button("Reply in thread").tap()
    expect(phone.panel).to_contain_text("No replies yet")
    expect(phone.composer).to_be_hidden()
    phone.button("Close").tap()
    expect(phone.composer).to_be_visible()

    phone.button("Conversation options").tap()
    phone.page.get_by_role("menuitem", name="Members").tap()
    expect(phone.dialog).to_contain_text("@omar")
    phone.button("Close").tap()
    expect(phone.button("Open the sidebar")).not_to_have_accessible_description(NEWS)
    omar.say("@lin look here")
    expect(phone.button("Open the sidebar")).to_have_accessible_description(NEWS)
