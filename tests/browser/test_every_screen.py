"""What holds on all screens: they fit a phone, they are accessible, and they load little."""

import gzip

import pytest
from playwright.sync_api import expect

from ally.protocol.members import ProfileChange
from ally.protocol.messages import NewQuotes
from ally.protocol.schedules import Brief, NewSchedule, Schedule, When
from ally.protocol.tasks import NewAnnouncement, NewArtifact, NewReviewRequest, NewTarget
from tests.browser.screens import check, tour
from tests.journeys.steps import runs

pytestmark = pytest.mark.slow

WIDE_TEXT = (
    f"@scout {'x' * 200}\n\n|{' wide column |' * 12}\n|{'-|' * 12}\n\n```sh\n{'y ' * 99}\n```"
)


@pytest.mark.extra("desk")
def test_screens_fit_and_are_accessible(lin, omar, browse, device):
    scout = lin.create_agent("scout")
    root = lin.say(WIDE_TEXT)
    thread = lin.open_thread(root)
    reply = omar.say("A reply for @lin", thread)
    channel = f"/c/{lin.general.id}"
    refused = omar.say(f"@scout {'z' * 200}")
    lin.request("PUT", f"/messages/{refused.id}/reactions/👍")
    lin.request("POST", f"/conversations/{thread.id}/quotes", NewQuotes(message_ids=[refused.id]))
    lin.command(lin.general.id, f"/new {'t' * 80}")
    brief = Brief(**dict.fromkeys(Brief.model_fields, "b" * 200))
    daily = {"when": When(cron="0 18 * * *"), "brief": brief, "conversation_id": lin.general.id}
    schedule = lin.request(
        "POST", "/schedules", NewSchedule(agent_id=scout.id, **daily), returns=Schedule
    )
    screens = {
        channel: "2 replies",
        f"/m/{reply.id}": "A reply for",
        f"{channel}/run/{runs(lin)[0].id}": "Nothing to show yet",
        "/start": "Try it",
        "/channels": "Joined",
        "/inbox": "Approve once",
        "/threads": "2 replies",
        "/search?q=scout": "3 messages",
        "/agents": "Your agents",
        f"/agents/{scout.id}/sessions": "may be missing",
        "/projects": "To bring it online",
        "/schedules": "Next:",
        f"/schedules/{schedule.id}": "It has not fired yet",
        "/usage": "No tokens used",
        "/machines": "To add a folder",
        "/people": "Another workspace",
        "/audit": "@omar joined",
        "/settings": "This browser",
        "/nowhere": "There is no such page",
        "/sign-in": "No password?",
        lin.invite().removeprefix(lin.url): "Stay signed in",
    }
    visitor = browse(lin, "/people", **device)
    tour(visitor, device, screens)

    visitor.turn_to("/schedules")
    expect(visitor.text("At 18:00 every day")).to_be_visible()
    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    expect(visitor.text("每天 18:00")).to_be_visible()


@pytest.mark.extra("desk")
def test_menus_and_dialogs_fit_and_are_accessible(lin, omar, browse, device):
    lin.create_agent("scout", engine="acp")
    omar.say(f"@scout {'x' * 200}")
    lin.say("My own words")
    lin.share(omar, lin.general)
    visitor = browse(lin, **device)
    actions = {
        "Inspect delivery": "Approve once",
        "Share / Forward": "can use this as context",
        "Quotes of this message": "No quotes that you can read",
        "Share with @omar": "cannot confine a guest",
    }

    if "has_touch" in device:
        visitor.button("Open the sidebar").tap()
        expect(visitor.dialog).to_contain_text("Threads")
        check(visitor, device, "My own words")
        visitor.page.keyboard.press("Escape")
    for action, text in actions.items():
        visitor.choose("xxx", action)
        check(visitor, device, text)
        visitor.page.keyboard.press("Escape")
        expect(visitor.dialog).to_have_count(0)
    visitor.open_menu("xxx")
    check(visitor, device, "@scout cannot read this")
    expect(visitor.page.get_by_role("menuitem").last).to_be_in_viewport(ratio=1)
    visitor.page.get_by_role("menuitem", name="Select several").click()
    check(visitor, device, "1 selected")
    visitor.button("Cancel").click()
    visitor.choose("My own words", "Edit")
    check(visitor, device, "An edit wakes nobody")
    visitor.button("Cancel").click()
    visitor.send("@all hello")
    check(visitor, device, "Send broadcast")
    for path, button, text in [
        ("/agents", "Edit", "Daily token budget"),
        ("/schedules", "New", "At 18:00 every day"),
        ("/people", "Reset password", "End all of these now"),
        ("/projects", "Reports", "nothing to report"),
    ]:
        visitor.turn_to(path)
        expect(visitor.dialog).to_have_count(0)
        visitor.button(button).click()
        check(visitor, device, text)


@pytest.mark.extra("desk")
def test_tasks_fit_and_are_accessible(lin, omar, browse, device):
    scout, long = lin.create_agent("scout"), "x" * 150
    thread = lin.open_thread(lin.say("The importer is slow"))
    task = lin.create_task(long, thread, description=WIDE_TEXT, urls=[f"https://a.test/{long}"])
    first = lin.create_task("Profile it", parent_id=task.id, assignee_id=scout.id)
    lin.create_task("Mend it", parent_id=task.id, blocked_by=[first.id], priority="urgent")
    route = f"/tasks/{task.id}"
    lin.request("POST", f"{route}/artifacts", NewArtifact(kind="branch", title=long))
    lin.request("POST", f"{route}/announcements", NewAnnouncement(kind="blocker", text=long))
    omar.request("POST", f"{route}/review-requests", NewReviewRequest(reviewer_id=lin.me().id))
    lin.request("PUT", f"/conversations/{thread.id}/focus", NewTarget(task_id=task.id))
    screens = {
        f"/board/{lin.general.id}": "Waits for #2",
        f"/c/{lin.general.id}/thread/{thread.id}": "Blocker",
        "/inbox": "Request changes",
        f"/board/{lin.general.id}?view=list": "Waits for #2",
        f"/t/{task.id}": "asked @lin for a review",
    }
    visitor = browse(lin, "/people", **device)

    tour(visitor, device, screens)
    visitor.button("Task actions").click()
    visitor.page.get_by_role("menuitem", name="Notifications & output").click()
    check(visitor, device, "Agents may announce")


def test_the_first_screen_needs_under_250_kb_of_gzipped_script(lin, browse):
    visitor = browse(lin, "/")
    expect(visitor.log).to_contain_text("Get your first reply")

    loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    scripts = [visitor.page.request.get(url).body() for url in loaded if url.endswith(".js")]

    assert 100_000 < sum(len(gzip.compress(script)) for script in scripts) < 250_000
