"""The subagents of the real Codex, read on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, SCROLL_TO, check
from tests.journeys.steps import answers_to, general, run_woken_by
from tests.kit.codex import NEVER_WARM
from tests.kit.codex_scripts import Crew, Delegate
from tests.kit.model import Pause, escalated, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
LONG_REPLY = "\n\n".join(f"Finding {number}." for number in range(40))
LONG_RESULT = "\n\n".join(["Deeper."] * 40 + ["Dug to the bottom."])


@pytest.mark.extra
def test_an_archived_child_is_read_and_a_failed_page_is_never_called_complete(
    laptop, model, browse
):
    laptop.environment.update(NEVER_WARM)
    laptop.up()
    admin = laptop.client()
    model.fallback = Crew(
        agent=[Delegate("survey"), [say(LONG_REPLY)]],
        survey=[Delegate("dig"), [say("Surveyed.")]],
        dig=[[escalated("touch dug")], [say(LONG_RESULT)]],
    )
    message = admin.send(general(admin).id, "@ally look around")
    run = run_woken_by(admin, message)
    visitor = browse(admin, f"/c/{run.home_id}/run/{run.id}", **PHONE)
    page, panel = visitor.page, visitor.panel
    dig = panel.get_by_role("link", name=re.compile("^dig"))

    expect(dig).to_contain_text(re.compile("Waiting for approval.*Depth 2 · under survey"))
    expect(panel).to_contain_text("Asked by its subagent dig")
    check(visitor, PHONE, "Depth 2")
    visitor.button("Allow once").click()
    expect(dig).to_contain_text("Complete")
    answers_to(admin, message)
    admin.command(run.home_id, "/archive")

    # One to a page, so that there is a second page, which the engine then cannot read.
    first_page = re.compile(r"/subagents$")
    page.route(first_page, lambda route: route.continue_(url=f"{route.request.url}?limit=1"))
    page.reload()
    expect(panel).to_contain_text("Archived: partly read")
    (laptop.folder / ".codex").rename(away := laptop.folder / "out-of-reach")
    visitor.button("Load more").click()
    check(visitor, PHONE, "Part of the history could not be read")
    expect(panel).to_contain_text("2 loaded. History is not confirmed complete.")
    expect(visitor.text("All subagents shown")).to_have_count(0)

    away.rename(laptop.folder / ".codex")
    visitor.button("Load more").click()
    expect(visitor.text("could not be read")).to_have_count(0)
    expect(panel).to_contain_text("2 loaded. History is not confirmed complete.")
    page.unroute(first_page)
    visitor.button("Load more").click()
    expect(panel).to_contain_text("All subagents shown")

    dig.evaluate("row => { row.scrollIntoView(); row.closest('[tabindex]').scrollTop -= 17 }")
    expect(panel.get_by_text("Finding 0.")).not_to_be_in_viewport()
    expect(dig).to_contain_text(re.compile("Complete.*Archived"))
    before = dig.bounding_box()["y"]
    dig.tap()
    expect(panel.get_by_role("region", name="Result")).to_contain_text("Dug to the bottom.")
    check(visitor, PHONE, "A subagent takes no messages")
    expect(page.get_by_role("textbox")).to_have_count(0)
    last_line = panel.get_by_text("Dug to the bottom.")
    last_line.evaluate(SCROLL_TO)
    page.go_back()
    expect(last_line).to_have_count(0)
    page.go_forward()
    expect(last_line).to_be_in_viewport()
    visitor.button("Back to parent").tap()

    expect(dig).to_be_visible()
    until(lambda: abs(dig.bounding_box()["y"] - before) <= 2, "the list to be where it was")


@pytest.mark.extra
def test_a_dropped_connection_disables_send_steer_and_stop_until_it_is_back(laptop, model, browse):
    laptop.up()
    admin = laptop.client()
    model.push([pause := Pause()], [say("En français.")])
    visitor = browse(admin)
    sockets, dropped = [], []
    visitor.page.route_web_socket(
        re.compile("/events"),
        lambda socket: (
            socket.close() if dropped else sockets.append(socket) or socket.connect_to_server()
        ),
    )
    visitor.page.reload()
    visitor.send("@ally write a poem")
    expect(visitor.activity).to_contain_text("Working")
    until(pause.reached.is_set, "the model to be asked")
    visitor.send("@ally make it French")
    visitor.composer.fill("and short")
    controls = [visitor.button(name).first for name in ("Send", "Steer", "Stop")]
    for control in controls:
        expect(control).to_be_enabled()

    dropped.append(True)
    sockets[-1].close()
    for control in controls:
        expect(control).to_be_disabled()
    expect(visitor.message("write a poem")).to_be_visible()
    dropped.clear()
    visitor.button("Steer").click()

    expect(visitor.message("En français.")).to_be_visible()
    assert (len(model.requests), "make it French" in model.requests[-1].prompt) == (2, True)
    expect(visitor.composer).to_have_value("and short")
