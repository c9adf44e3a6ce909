"""An agent that a team shares: its instructions, its maintainers, and a task's model."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from tests.browser.screens import check

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]


def test_the_owner_writes_instructions_and_names_a_maintainer_who_reads_them(
    lin, omar, browse, device
):
    scout = lin.create_agent("scout")
    owner, teammate = browse(lin, "/agents", **device), browse(omar, "/agents", **device)
    expect(teammate.button("Instructions")).to_have_count(0)

    owner.choose_for_agent("scout", "Instructions")
    owner.field("Instructions").fill("Answer <b>briefly</b>.")
    owner.button("Save").click()
    owner.choose_for_agent("scout", "Maintainers")
    owner.dialog.get_by_role("checkbox").check()
    check(owner, device, "merge its branches into your checkout")
    owner.button("Save").click()

    teammate.button("Instructions").click()
    expect(teammate.dialog).to_contain_text("Answer <b>briefly</b>.")
    assert lin.request("GET", f"/agents/{scout.id}", returns=Agent).maintainer_ids == [omar.me().id]


def test_mentioning_ones_own_agent_from_outside_offers_to_add_it(lin, machine, browse):
    new = NewAgent(handle="late", machine_id=machine.id, engine="codex")
    lin.request("POST", "/agents", new)
    visitor = browse(lin, f"/c/{lin.general.id}")

    visitor.composer.fill("@late look at this")
    expect(visitor.button("Add @late to this channel")).to_be_visible()
    visitor.send("@late look at this")
    visitor.button("Add @late and wake it").click()

    assert machine.next_attempt().texts == ["@late look at this"]
    expect(visitor.button("Add @late and wake it")).to_have_count(0)


def test_a_task_is_given_a_model_and_a_mode(lin, browse, device):
    task = lin.create_task("Think", assignee_id=lin.create_agent("scout").id)
    visitor = browse(lin, f"/t/{task.id}", **device)

    visitor.button("Model and mode").click()
    visitor.field("Model").fill("large")
    visitor.field("Mode").select_option("deep")
    visitor.button("Save").click()

    check(visitor, device, "set how its agent runs: large, deep")
    assert (lin.task(task).model, lin.task(task).mode) == ("large", "deep")
