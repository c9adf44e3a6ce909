"""Costs, prices and budgets in the web app."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from tests.browser.screens import check

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]


def test_a_guest_sees_a_tasks_cost_and_the_admin_prices_a_model(lin, omar, machine, browse, device):
    open_ = {"visibility": "public", "open_to": "members"}
    new = NewAgent(handle="shared", machine_id=machine.id, engine="codex", **open_)
    agent = lin.request("POST", "/agents", new, returns=Agent)
    lin.add(agent, lin.general)
    task = omar.create_task("Fix the login", assignee_id=agent.id)
    machine.next_attempt().spend(("claude-sonnet-4-5", 100_000, 10_000), ("local", 1000, 0))

    guest = browse(omar, f"/t/{task.id}", **device)
    expect(guest.text("Your agents and requests: ≈ $0.45 + ?")).to_be_visible()

    admin = browse(lin, "/usage?whose=workspace", **device)
    expect(admin.page.get_by_role("row", name="local")).to_contain_text("No price")
    check(admin, device, "Some tokens have no known price")
    admin.button("Set a price").click()
    expect(admin.field("Model")).to_have_value("local")
    admin.field("Input").fill("50")
    admin.field("Output").fill("0")
    check(admin, device, "It applies to past use too")
    admin.button("Save").click()
    expect(admin.page.get_by_role("row", name="omar")).to_contain_text("≈ $0.50")

    guest.button("Set a budget").click()
    guest.field("Budget in US dollars").press_sequentially("2.05")
    guest.button("Save").click()
    check(guest, device, "set its budget to $2.05")


def test_a_new_task_has_its_budget_before_any_work(lin, browse):
    visitor = browse(lin, f"/board/{lin.general.id}")
    visitor.button("New task").click()
    visitor.field("Title").fill("Ship it")
    visitor.text("Set a budget").click()
    visitor.field("Budget in US dollars").fill("5")
    visitor.button("Create task").click()

    visitor.page.get_by_role("link", name="Ship it").click()

    expect(visitor.button("Budget: $5.00")).to_be_visible()
