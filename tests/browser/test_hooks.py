"""Making a hook, and following its deliveries."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.screens import check

pytestmark = pytest.mark.slow

FORM = {
    "Title": "Alerts",
    "What to do": "Find the cause",
    "What to read": "The alert",
    "What the result looks like": "A paragraph",
    "What to report if blocked": "Why",
    "Only where": "status=firing",
}


def shown(visitor, label):
    return visitor.dialog.get_by_role("group", name=label).locator("code").inner_text()


@pytest.mark.extra("desk")
def test_a_hook_is_made_called_replayed_and_rotated(lin, browse, device):
    lin.create_agent("scout")
    visitor = browse(lin, "/hooks", **device)
    check(visitor, device, "No hooks here")
    visitor.button("New").click()
    for label, text in FORM.items():
        visitor.field(label).fill(text)
    visitor.field("Post results in").select_option(label="#general")
    visitor.field("Signature").select_option("gitlab")
    check(visitor, device, "Ally makes one")
    visitor.button("Create it").click()
    check(visitor, device, "It is not shown again")
    url, signed = shown(visitor, "URL"), {"X-Gitlab-Token": shown(visitor, "Signing secret")}
    visitor.button("Done").click()
    check(visitor, device, "Nothing has been sent")

    def send(status):
        body = {"status": status, "note": "x" * 300}
        return httpx.post(url, json=body, headers=signed, trust_env=False).status_code

    send("resolved")
    visitor.button("What was sent", visitor.row("Filtered")).click()
    check(visitor, device, '"resolved"')
    visitor.page.keyboard.press("Escape")
    visitor.button("Replay", visitor.row("Filtered")).click()
    check(visitor, device, "Replayed")

    visitor.button("Edit").click()
    visitor.field("Only where").fill("status=*")
    visitor.page.get_by_role("checkbox", name="Open a task").check()
    visitor.button("Save").click()
    expect(visitor.dialog).to_have_count(0)
    assert send("resolved") == 200
    visitor.button("Trust it").click()
    visitor.button("Trust it", visitor.dialog).click()
    check(visitor, device, "Have the agent's own permission")

    visitor.button("New URL").click()
    visitor.button("New URL", visitor.dialog).click()
    assert shown(visitor, "URL") != url
    assert send("firing") == 404
    visitor.button("Done").click()
    visitor.turn_to(f"/c/{lin.general.id}")
    check(visitor, device, "“Alerts” opened task")
    visitor.page.get_by_role("link", name="Hook: Alerts").last.click()
    visitor.page.get_by_role("link", name="Show all").click()
    check(visitor, device, "Last delivery")
