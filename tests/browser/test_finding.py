"""Inbox, Threads and Search."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import SCROLL_TO
from tests.journeys.steps import runs

pytestmark = pytest.mark.slow


def test_the_inbox_settles_each_entry_in_place(lin, omar, browse):
    scout = lin.create_agent("scout")
    helper = lin.create_agent("helper", visibility="public", open_to="members")
    visitor = browse(lin, "/agents")
    visitor.button("Edit", visitor.row("@helper")).click()
    visitor.page.get_by_label("Auto-wake").uncheck()
    visitor.field("Whom it trusts").select_option(label="People that you name")
    visitor.field("@omar").check()
    visitor.button("Save").click()
    expect(visitor.row("@helper")).to_contain_text("Auto-wake off")
    assert {a.handle: a.trusted_ids for a in lin.agents()}["helper"] == [omar.me().id]
    for text in ["@scout check the logs", "@helper tidy up", "@lin lunch?", "@lin or dinner?"]:
        omar.say(text)

    visitor.sidebar.get_by_role("link", name="Inbox 4 waiting").click()
    visitor.button("Approve once", visitor.row("check the logs")).click()
    expect(visitor.row("check the logs")).to_have_count(0)
    visitor.button("Run by hand", visitor.row("tidy up")).click()
    visitor.button("Done", visitor.row("lunch?")).click()
    expect(visitor.sidebar.get_by_role("link", name="Inbox 1 waiting")).to_be_visible()
    assert [run.agent_id for run in runs(lin)] == [helper.id, scout.id]
    visitor.button("All done").click()
    expect(visitor.text("Nothing is waiting for you")).to_be_visible()

    visitor.page.get_by_role("link", name="Show done").click()
    visitor.row("lunch?").get_by_role("link", name="Open").click()
    expect(visitor.sought).to_contain_text("lunch?")
    expect(visitor.activity).to_contain_text("Guest run")


def test_threads_count_unread_replies_until_read_or_unfollowed(lin, omar, browse):
    thread = omar.open_thread(lin.say("Shall we ship?"))
    visitor = browse(lin, "/threads")
    threads = visitor.sidebar.get_by_role("link", name="Threads")
    expect(visitor.text("You follow no thread yet")).to_be_visible()

    omar.say("Not yet", thread)
    omar.say("Now we can", thread)
    expect(visitor.row("Shall we ship?")).to_contain_text("2 unread")
    expect(threads).to_contain_text("1 unread")
    visitor.row("Shall we ship?").get_by_role("link").click()
    expect(threads).to_have_text("Threads")

    visitor.button("Unfollow thread").click()
    expect(visitor.button("Follow thread")).to_be_visible()
    threads.click()
    expect(visitor.text("You follow no thread yet")).to_be_visible()
    omar.say("@lin it is out", thread)
    expect(visitor.row("Shall we ship?")).to_contain_text("1 unread")


def test_search_finds_both_languages_and_keeps_its_state_in_the_address(lin, omar, browse):
    lin.say("周五发布新版本")
    omar.say("Deploy notes: 发布之前先备份")
    for number in range(60):
        lin.say(f"Filler {number}")
    visitor = browse(lin, "/search")
    results, words = visitor.page.get_by_role("listitem"), visitor.field("Search messages")
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    words.fill("filler")
    visitor.button("Show more").click()
    expect(results).to_have_count(60)
    results.nth(55).evaluate(SCROLL_TO)
    results.nth(55).get_by_role("link").click()
    expect(visitor.sought).to_contain_text("Filler 4")
    visitor.page.go_back()
    expect(results.nth(55)).to_be_in_viewport()
    visitor.page.reload()
    expect(results.nth(55)).to_be_in_viewport()
    words.clear()
    expect(results).to_have_count(0)

    visitor.page.clock.install()
    composing = {"text": "fabu", "selectionStart": 4, "selectionEnd": 4}
    devtools.send("Input.imeSetComposition", composing)
    expect(words).to_have_value("fabu")
    visitor.page.clock.run_for(1000)
    assert "fabu" not in visitor.page.url
    devtools.send("Input.insertText", {"text": "发布"})
    expect(results.locator("mark")).to_have_text(["发布", "发布"])

    visitor.field("Author").select_option(label="@omar")
    expect(results).to_have_text([re.compile("Deploy notes")])
    words.fill('"deploy" 备份')
    expect(results.locator("mark")).to_have_text(["Deploy", "备份"])
    results.get_by_role("link").click()
    expect(visitor.sought).to_contain_text("Deploy notes")
    expect(visitor.sought).to_be_in_viewport()

    visitor.page.go_back()
    visitor.page.reload()
    expect(words).to_have_value('"deploy" 备份')
    expect(results).to_have_count(1)
    visitor.field("To").fill("2020-01-01")
    expect(visitor.text("No message matches")).to_be_visible()
