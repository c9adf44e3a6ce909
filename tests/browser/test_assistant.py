"""A project's memory, scheduled tasks and reports, with the real Codex."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from ally.protocol.schedules import Schedule, ScheduleChange
from ally.protocol.tasks import NewTask, TaskChange, TaskDetail
from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to, general, invite
from tests.kit.memory import gullible
from tests.kit.model import say

pytestmark = pytest.mark.slow

DESK, PHONE = DEVICES["desk"], DEVICES["phone"]
BRIEF = {
    "Title": "Weekly table",
    "What to do": "Sum up the week",
    "What to read": "The tasks",
    "What the result looks like": "A table",
    "What to report if blocked": "Why",
}


@pytest.mark.extra
def test_a_project_remembers_fires_on_time_and_reports(laptop, model, browse):
    laptop.up()
    admin = laptop.client()
    answers_to(admin, admin.send(general(admin).id, "@ally note this. I prefer tabs"))
    visitor = browse(admin, "/projects", **DESK)
    expect(visitor.page.get_by_role("region", name="starter")).to_contain_text("Idle")
    check(visitor, DESK, "120 tokens today")

    digest_and_correct(visitor, model)
    memory = urlsplit(visitor.page.url).path
    edit_against_another_editor(visitor, laptop.home.projects / "starter")
    read_on_a_phone(browse(admin, memory, **PHONE))
    schedule_and_fire(visitor, model, admin)
    assert "Tea at four" in model.requests[-1].prompt
    visitor.message("The table is empty.").get_by_role("link", name="View run").click()
    visitor.panel.get_by_text("Memory that it was given").click()
    expect(visitor.panel).to_contain_text("Tabs in Go")
    visitor.page.get_by_role("link", name="Scheduled: Weekly table").last.click()
    visitor.button("Cancel for good").click()
    expect(visitor.button("Keep it")).to_be_visible()
    visitor.button("Cancel for good", visitor.dialog).click()
    expect(visitor.text("Cancelled")).to_be_visible()

    tasks = f"/conversations/{general(admin).id}/tasks"
    task = admin.request("POST", tasks, NewTask(title="Mend the roof"), returns=TaskDetail)
    admin.request("PATCH", f"/tasks/{task.id}", TaskChange(status="in_progress"))
    turn_on_a_report(visitor)
    visitor.page.evaluate("window.old = true")
    visitor.dialog.get_by_role("link", name="Mend the roof").click()
    expect(visitor.page).to_have_url(re.compile(f"/t/{task.id}$"))
    assert visitor.page.evaluate("window.old"), "The link loaded the page anew."
    see_what_goes_everywhere(browse(admin, memory, **DESK), admin)


def digest_and_correct(visitor, model):
    page = visitor.page
    model.push(lambda request: [say(gullible(request.prompt))])
    page.get_by_role("link", name="Memory").click()
    visitor.button("Digest now").click()
    check(visitor, DESK, "Latest daily notes")

    visitor.button("Actions for entry 1").click()
    page.get_by_role("menuitem", name="What it rests on").click()
    expect(visitor.dialog).to_contain_text(re.compile("@admin · #general.*note this"))
    visitor.button("Close").click()
    visitor.button("Actions for entry 1").click()
    page.get_by_role("menuitem", name="Correct").click()
    visitor.field("What to remember").fill("Tabs in Go")
    visitor.button("Save").click()
    expect(visitor.row("Tabs in Go")).to_contain_text("Yours")

    visitor.button("Add").click()
    visitor.field("What to remember").fill("A mistake")
    visitor.button("Add", visitor.dialog).click()
    visitor.row("A mistake").get_by_role("button").click()
    page.get_by_role("menuitem", name="Delete").click()
    visitor.button("Delete").click()
    expect(visitor.text("A mistake")).to_have_count(0)
    correct_against_another_editor(visitor)


def correct_against_another_editor(visitor):
    visitor.button("Add").click()
    visitor.field("What to remember").fill("Lunch at noon")
    visitor.button("Add", visitor.dialog).click()
    visitor.row("Lunch at noon").get_by_role("button").click()
    visitor.page.get_by_role("menuitem", name="Correct").click()
    visitor.field("What to remember").fill("Lunch at one")
    memory = visitor.page.url.replace("/projects/", "/api/v1/projects/")
    entries = visitor.page.request.get(memory).json()["entries"]
    [entry] = [each for each in entries if each["text"] == "Lunch at noon"]
    elsewhere = {"data": {"text": "Lunch at two"}, "headers": {"Origin": visitor.origin}}
    assert visitor.page.request.put(f"{memory}/entries/{entry['id']}", **elsewhere).ok
    visitor.tolerate("status of 409")

    visitor.button("Save").click()
    check(visitor, DESK, "changed or deleted while you were editing")
    visitor.button("Add mine as a new entry").click()

    expect(visitor.row("Lunch at one")).to_be_visible()
    expect(visitor.row("Lunch at two")).to_be_visible()


def edit_against_another_editor(visitor, project):
    path = "memory/long-term/MEMORY.md"
    core, editor = project / path, visitor.field(path)
    visitor.page.get_by_role("link", name=path).click()
    editor.fill(editor.input_value() + "- Tea at four\n")
    visitor.page.reload()
    expect(editor).to_have_value(re.compile("Tea at four"))
    core.write_text(core.read_text() + "- Written meanwhile\n")
    visitor.tolerate("status of 409")

    visitor.button("Save").click()
    check(visitor, DESK, "nothing was saved")
    expect(visitor.page.get_by_role("figure")).to_contain_text("Written meanwhile")
    assert "Tea" not in core.read_text()
    visitor.button("Replace it with mine").click()

    expect(visitor.button("Discard my changes")).to_be_hidden()
    assert "Tea at four" in core.read_text()
    visitor.page.locator("summary").first.click()
    expect(visitor.row("Put it in the editor")).to_contain_text("Written meanwhile")


def see_what_goes_everywhere(visitor, admin):
    added = visitor.row("Tea at four")
    expect(added).to_contain_text("Yours")
    expect(added).not_to_contain_text("Everywhere")

    invite(admin, "omar")

    expect(added).to_contain_text("Everywhere")
    expect(visitor.row("Tabs in Go")).not_to_contain_text("Everywhere")
    check(visitor, DESK, "only where every reader could read its source")


def read_on_a_phone(phone):
    check(phone, PHONE, "Tea at four")
    phone.page.get_by_role("link", name="memory/long-term/MEMORY.md").tap()
    phone.page.locator("summary").first.tap()
    check(phone, PHONE, "Put it in the editor")


def schedule_and_fire(visitor, model, admin):
    visitor.sidebar.get_by_role("link", name="Scheduled tasks").click()
    visitor.button("New").click()
    for label, text in BRIEF.items():
        visitor.field(label).fill(text)
    visitor.field("Repeats").select_option("Every week")
    visitor.field("Day of the week").select_option("Friday")
    visitor.field("Time zone").select_option("Asia/Shanghai")
    expect(visitor.dialog).to_contain_text("At 18:00 on Friday (Asia/Shanghai)")
    expect(visitor.field("Next times").get_by_role("listitem")).to_contain_text(["6:00"] * 3)
    check(visitor, DESK, "At 18:00 on Friday")
    visitor.button("Schedule it").click()

    visitor.button("Edit").click()
    expect(visitor.field("Day of the week")).to_have_value("5")
    visitor.field("Time").fill("09:30")
    rewrite_meanwhile(visitor, admin, output="A chart")
    visitor.button("Save").click()
    visitor.button("Pause").click()
    visitor.button("Resume").click()
    expect(visitor.field("Next times")).to_contain_text("9:30")
    expect(visitor.text("A chart")).to_be_visible()
    model.push([say("The table is empty.")])
    visitor.button("Run now").click()
    check(visitor, DESK, "The table is empty.")
    visitor.page.get_by_role("link", name="Open", exact=True).click()


def rewrite_meanwhile(visitor, admin, **parts):
    """From another device, while the dialog that edits the same schedule is open."""
    route = f"/schedules/{visitor.page.url.rsplit('/', 1)[-1]}"
    brief = admin.request("GET", route, returns=Schedule).brief
    admin.request("PATCH", route, ScheduleChange(brief=brief.model_copy(update=parts)))
    expect(visitor.dialog).to_contain_text("rewritten meanwhile")


def turn_on_a_report(visitor):
    visitor.sidebar.get_by_role("link", name="general").click()
    visitor.button("Channel settings").click()
    visitor.button("Reports").click()
    weekly = visitor.row("Weekly")
    visitor.button("Turn on", weekly).click()
    check(visitor, DESK, "Next:")
    visitor.button("Turn off", weekly).click()
    expect(weekly).to_contain_text("Off")
