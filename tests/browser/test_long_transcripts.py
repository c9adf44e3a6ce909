"""Reading a transcript that is too long to load at once. The test plays the daemon."""

import re

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.link import updates
from ally.protocol.runs import Step
from tests.browser.screens import DEVICES, check

pytestmark = pytest.mark.slow

TOP = "(step) => step.getBoundingClientRect().top"
CENTRE = "(row) => row.scrollIntoView({ block: 'center' })"


@pytest.fixture
def attempt(lin, machine):
    machine.connect()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    lin.say("go", lin.open_dm(lin.request("POST", "/agents", new, returns=Agent).id))
    return machine.next_attempt()


@pytest.fixture
def path(lin, attempt):
    return f"/c/{lin.run(attempt.run_id).home_id}/run/{attempt.run_id}"


def take(attempt, numbers, by=None, **fields):
    for n in numbers:
        usual = {"kind": "command", "state": "done", "input": f"make {n}", "output": f"Made {n}."}
        step = Step(key=str(n), **usual | fields)
        attempt.report(updates.StepTaken(step=step, subagent_id=by))


def step(visitor, number):
    label = visitor.page.locator("summary").get_by_text(f"make {number}", exact=True)
    return visitor.panel.get_by_role("listitem").filter(has=label)


def test_the_middle_is_filled_from_either_side_and_the_view_stays(
    lin, browse, attempt, path, device
):
    take(attempt, range(760))
    visitor = browse(lin, path, **device)
    expect(step(visitor, 0)).to_be_in_viewport()
    expect(step(visitor, 759)).to_be_attached()

    for button, stays, appears, left in (("Later", 39, 40, 680), ("Earlier", 720, 719, 480)):
        expect(visitor.text(f"{left} steps are not shown")).to_be_visible()
        visitor.button(button).evaluate(CENTRE)
        if button == "Later":
            check(visitor, device, "steps are not shown")
        top = step(visitor, stays).evaluate(TOP)
        visitor.button(button).click()
        expect(step(visitor, appears)).to_be_focused()
        assert step(visitor, stays).evaluate(TOP) == pytest.approx(top, abs=1)

    visitor.page.evaluate("() => new Promise(requestAnimationFrame)")
    visitor.page.reload()
    expect(step(visitor, 720)).to_be_in_viewport()
    visitor.button("Show all").click()
    expect(visitor.panel.locator("summary")).to_have_text([f"make {n}" for n in range(760)])


def test_a_live_run_loads_only_the_pages_that_change(lin, browse, attempt, path):
    take(attempt, range(79))
    take(attempt, [79], state="running")
    take(attempt, range(80, 150))
    visitor = browse(lin, path)
    visitor.button("Show all").click()
    expect(step(visitor, 79)).to_contain_text("Running")
    asked = []
    visitor.page.on("request", lambda it: asked.extend(re.findall(r"offset=(\d+)", it.url)))
    top = step(visitor, 39).evaluate(TOP)

    take(attempt, range(150, 170))
    expect(step(visitor, 169)).to_be_attached()
    assert set(asked) == {"0", "120", "160"}

    take(attempt, [100], state="declined")
    expect(step(visitor, 100)).to_contain_text("Denied")
    attempt.fail("engine_error", "It broke.")
    expect(step(visitor, 79)).to_contain_text("Failed")
    expect(visitor.panel.get_by_role("listitem").last).to_contain_text("It broke.")
    assert step(visitor, 39).evaluate(TOP) == top


def test_a_link_opens_its_step_in_a_run_or_in_a_subagent(lin, browse, attempt, path):
    root = attempt.begin()
    take(attempt, range(200))
    take(attempt, range(1000, 1200), by="child")
    take(attempt, [1200], by="child", kind="message", output="All made.")
    done = {"engine_id": "child", "parent_engine_id": root, "name": "maker", "state": "complete"}
    attempt.report(updates.SubagentSeen(subagent=done))
    attempt.machine.go_offline()
    visitor = browse(lin, path, permissions=["clipboard-read", "clipboard-write"])

    def follow_link_to(number):
        visitor.button("Show all").click()
        step(visitor, number).locator("summary").click()
        visitor.button("Copy a link to this step").click()
        expect(visitor.button("Copied")).to_be_visible()
        reader = browse(lin, visitor.copied().removeprefix(lin.url), **DEVICES["phone"])
        expect(reader.text(f"Made {number}.")).to_be_in_viewport()
        expect(step(reader, number)).to_have_attribute("aria-current", "true")
        expect(step(reader, number - 40)).to_have_count(0)
        check(reader, DEVICES["phone"], f"Made {number}.")

    follow_link_to(100)
    visitor.panel.get_by_role("link", name=re.compile("^maker")).click()
    expect(step(visitor, 1199)).to_be_attached()
    expect(visitor.text("All made.")).to_have_count(1)
    follow_link_to(1100)

    visitor.tolerate("404")
    visitor.go(f"{path}?step=gone")
    expect(visitor.text("The linked step cannot be shown")).to_be_visible()
    expect(step(visitor, 0)).to_be_visible()


def test_a_page_that_fails_to_load_leaves_a_gap_to_try_again(lin, browse, attempt, path):
    take(attempt, range(80))
    visitor = browse(lin)
    visitor.tolerate("403")
    refusal = {"error": {"code": "out_of_scope", "message": "No."}}
    second = re.compile("offset=40")
    visitor.page.route(second, lambda route: route.fulfill(status=403, json=refusal))
    visitor.go(path)
    expect(visitor.text("40 steps are not shown")).to_be_visible()

    visitor.page.unroute(second)
    visitor.button("Show all").click()

    expect(step(visitor, 79)).to_be_attached()
