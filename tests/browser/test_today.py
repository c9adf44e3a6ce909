"""Today, the app's home, where a night's work is dealt with in place; and the list of all tasks."""

import re

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.reports import Subscription
from ally.protocol.tasks import TaskChange
from tests.browser.screens import check
from tests.kit.branches import commit, sha

pytestmark = pytest.mark.slow

REQUEST = ("claude-sonnet-4-5", 100_000, 8_000)  # $0.42 at list prices.


@pytest.fixture
def night(lin, omar, machine):
    """One row of each kind, over two boards."""
    machine.connect(capacity=8)
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    scout = lin.request("POST", "/agents", new, returns=Agent)
    machine.has_repository(scout)
    shop = lin.create_channel("shop")
    for channel in (lin.general, shop):
        lin.add(scout, channel)

    def working(title, board=None):
        task = lin.create_task(title, board, assignee_id=scout.id)
        attempt = machine.next_attempt()
        attempt.spend(REQUEST)
        return task, attempt

    def ready(title):
        task, attempt = working(title, shop)
        attempt.call("request_review", text="It is in, with tests for the empty cart.")
        commit(attempt, 1, "cart.py", "test_cart.py")
        return task

    finish(lin, lin.create_task("Renew the domain"))
    lin.say("@scout how did the nightly build go?")
    machine.next_attempt().finish("It passed in 14 minutes, and no test was flaky.")
    finish(lin, ready("Round prices"))
    ready("Add coupons to the cart")
    working("Upgrade the database driver")[1].fail("model_unreachable")
    _, deciding = working("Redesign the checkout", shop)
    deciding.call("announce", kind="decision_request", text="One page, or three steps?")
    deciding.finish("[silent]")
    working("Import the old orders")[1].ask(kind="network", host="pypi.org:443")
    working("Speed up search", shop)[1].call("add_checkpoint", text="The index is built.")
    omar.say("@lin good morning")


def finish(person, task):
    person.request("PATCH", f"/tasks/{task.id}", TaskChange(status="done"))


def land(machine):
    """Answer the merge, after any cleaning up of a closed task's branch."""
    while (errand := machine.expect("errand")).request.type == "clean_branch":
        machine.answer(errand, {"kept": "It is not merged."})
    assert errand.request.type == "land_branch"
    machine.answer(errand, {"into": "main", "commit": sha(9)})


def section(visitor, name):
    return visitor.page.get_by_role("region", name=name, exact=True)


@pytest.mark.usefixtures("night")
@pytest.mark.extra("desk")
def test_the_nights_work_is_dealt_with_in_place(lin, machine, browse, device):
    visitor = browse(lin, "/", **device)
    needs, running, finished = (section(visitor, n) for n in ("Needs you", "Running", "Finished"))

    def row(title, within=needs):
        return within.get_by_role("listitem").filter(has_text=title)

    expect(needs.get_by_role("listitem")).to_have_count(5)
    expect(row("Add coupons")).to_contain_text(re.compile(r"#shop/2.*\$0\.42"))
    expect(visitor.page.get_by_role("definition").last).to_contain_text("$2.52")
    check(visitor, device, "Approve and merge")

    visitor.button("Deny", row("Import the old orders")).click()
    assert machine.expect("resolve").answer.decision == "deny"
    for title in ("Import the old orders", "Speed up search"):
        visitor.button("Stop", row(title, running)).click()
        expect(row(title)).to_contain_text("A task has stalled")
        visitor.button("Cancel task", row(title)).click()
        visitor.button("Cancel task", visitor.dialog).click()
        expect(row(title, finished)).to_contain_text("Cancelled")

    visitor.button("Answer", row("Redesign the checkout")).click()
    visitor.field("Your answer").fill("One page")
    visitor.button("Answer", row("Redesign the checkout")).click()
    expect(row("Redesign the checkout", running)).to_be_visible()
    visitor.button("Try again", row("Upgrade the database driver")).click()
    expect(row("Upgrade the database driver", running)).to_be_visible()

    for title, button in (("Add coupons", "Approve and merge"), ("Round prices", "Merge")):
        visitor.button(button, row(title)).click()
        visitor.button(button, visitor.dialog).click()
        land(machine)
        expect(row(title, finished)).to_contain_text("Merged")
    check(visitor, device, "Nothing is waiting for you")
    assert visitor.page.url.endswith("/today")


def test_a_reload_keeps_what_has_finished_and_clear_drops_it(lin, browse):
    finish(lin, lin.create_task("Shipped"))
    visitor = browse(lin, "/people")
    with visitor.page.expect_response("**/today/seen"):
        visitor.sidebar.get_by_role("link", name="Today").click()

    visitor.page.reload()
    expect(visitor.row("Shipped")).to_be_visible()
    visitor.button("Clear").click()

    expect(visitor.text("Nothing new since you last looked")).to_be_visible()


def test_a_blocker_is_answered_in_its_task_and_the_inbox_names_each_task(lin, omar, browse):
    task = lin.create_task("Renew the certificate", assignee_id=omar.me().id)
    omar.say("@lin a word", task)
    omar.request(
        "PATCH", f"/tasks/{task.id}", TaskChange(status="blocked", blocked_reason="No key")
    )
    visitor = browse(lin, "/inbox")
    expect(visitor.row("Renew the certificate")).to_have_count(2)

    visitor.turn_to("/today")
    visitor.button("Reply").click()
    visitor.page.get_by_role("textbox").fill("It is in the vault")
    visitor.button("Send").click()

    expect(visitor.text("Nothing is waiting for you")).to_be_visible()
    assert lin.messages(task.id).items[-1].text == "It is in the vault"


@pytest.mark.extra("desk")
def test_tasks_of_all_boards_are_filtered_and_searched(lin, omar, browse, device):
    lin.create_task("Add coupons", lin.create_channel("shop"), priority="urgent")
    lin.create_task("Import orders", assignee_id=omar.me().id, description="From the CSV")
    finish(lin, lin.create_task("Export CSV"))
    visitor = browse(lin, "/tasks", **device)
    rows = visitor.page.get_by_role("main").get_by_role("listitem")

    expect(rows).to_contain_text(["Import orders", "Add coupons"])
    check(visitor, device, "#shop/1")
    visitor.page.get_by_role("searchbox").fill("csv")
    expect(rows).to_contain_text(["Import orders", "Export CSV"])
    visitor.field("Assignee").select_option(label="@omar")
    expect(rows).to_have_count(1)
    visitor.page.reload()
    expect(rows).to_contain_text(["Import orders"])
    visitor.field("Board").select_option(label="#shop")
    expect(visitor.text("No task matches")).to_be_visible()


def test_a_new_agents_project_is_offered_the_daily_report(lin, machine, browse):
    machine.connect()
    visitor = browse(lin, "/agents")

    visitor.button("New agent").first.click()
    visitor.field("Handle").fill("scout")
    visitor.page.get_by_role("checkbox", name="daily report").check()
    visitor.dialog.locator("[type=submit]").click()
    expect(visitor.dialog).to_have_count(0)

    [sent] = lin.request("GET", "/reports", returns=Page[Subscription]).items
    assert (sent.project_id, sent.period) == (lin.agents()[0].project_id, "daily")
