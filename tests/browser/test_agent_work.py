"""Watching agents work, and stepping in."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from tests.browser.screens import DEVICES, check
from tests.kit.machine import CODEX, OPENCODE
from tests.kit.model import HttpError, Pause, add_file, call, escalated, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture
def owner(laptop, browse):
    laptop.up()
    return browse(laptop.client())


def test_approvals_show_exactly_what_is_asked_and_are_obeyed(owner, model, laptop):
    allowed = laptop.folder / "allowed.txt"
    # Codex guards this folder even inside a project.
    denied = laptop.home.projects / "starter" / ".codex" / "denied.txt"
    model.push(
        [escalated(f"touch {allowed}", "It lies outside the project.")],
        [add_file(denied, "not wanted")],
        [say("One of two is done.")],
    )
    owner.send("@ally make two files")

    command = owner.activity.get_by_role("group", name="@ally wants to run a command")
    expect(command).to_contain_text(f"touch {allowed}")
    expect(command).to_contain_text("It lies outside the project.")
    expect(owner.activity).to_contain_text("Waiting for you")
    assert not allowed.exists()
    owner.button("Allow once").click()

    expect(owner.activity).to_contain_text("@ally wants to change files")
    owner.sidebar.get_by_role("link", name="Inbox 1 waiting").click()
    expect(owner.page.get_by_role("heading", name="Inbox")).to_be_visible()
    expect(owner.page.get_by_role("figure")).to_contain_text("+not wanted")
    expect(owner.text("+not wanted")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    check(owner, DEVICES["desk"], "wants to change files")
    owner.button("Deny").click()
    expect(owner.page.get_by_text("Nothing is waiting for you")).to_be_visible()

    owner.page.go_back()
    expect(owner.message("One of two is done.")).to_be_visible()
    assert allowed.exists()
    assert not denied.exists()


def test_a_question_offers_its_options_and_the_answer_reaches_the_model(laptop, model, browse):
    laptop.up()
    owner = browse(laptop.client(), **DEVICES["phone"])
    question = {"title": "Which colour?", "options": ["Red", "Blue", "?"]}
    model.push(
        [call("request_user_input_async", questions=[question])],
        [call("sleep", "clock", duration_ms=60_000)],
        [say("Painted.")],
    )
    owner.send("@ally paint it")
    until(lambda: len(model.requests) == 2, "the model to wait")

    check(owner, DEVICES["phone"], "Which colour?")
    owner.button("Blue").click()
    expect(owner.field("Which colour?")).to_have_value("Blue")
    owner.button("Answer").click()

    expect(owner.message("Painted.")).to_be_visible()
    assert "Blue" in model.requests[-1].prompt


def test_work_streams_in_and_one_click_stops_it(owner, model):
    model.push([say("Reading the **project** first.", phase="commentary"), pause := Pause()])
    owner.send("@ally take your time")

    expect(owner.activity).to_contain_text("Reading the project first.")
    expect(owner.activity.get_by_role("timer")).to_have_text(re.compile(r"\d:(?!00)\d\d"))
    expect(owner.sidebar.get_by_role("group", name="Agents")).to_contain_text("Working")
    owner.activity.get_by_role("link", name="Transcript").click()
    expect(owner.panel).to_contain_text("Reading the project first.")
    owner.button("Stop", owner.activity).click()

    expect(owner.activity).to_be_hidden()
    expect(owner.panel).to_contain_text("Stopped")
    expect(owner.sidebar.get_by_role("group", name="Agents")).to_contain_text("Idle")
    pause.release.set()


@pytest.mark.extra
def test_a_refused_key_pauses_the_agent_until_it_is_resumed(owner, model):
    model.fallback = HttpError(401)
    owner.send("@ally hello")
    expect(owner.activity).to_contain_text("Paused")
    expect(owner.message("refused the key")).to_be_visible()

    model.fallback = [say("Back again.")]
    owner.send("@ally are you there?")
    expect(owner.button("Stop")).to_be_visible()
    owner.button("Resume").click()

    expect(owner.message("Back again.")).to_be_visible()


def test_one_copied_line_adds_a_machine_for_a_new_agent(lin, browse, laptop, model):
    visitor = browse(lin, "/machines", permissions=["clipboard-read", "clipboard-write"])
    visitor.button("Add a machine").click()
    visitor.button("Copy", visitor.dialog).click()
    line = visitor.copied()
    (_, *login), daemon = map(shlex.split, line.split("&&"))
    visitor.button("Close").click()

    assert laptop.run(*login).returncode == 0
    assert daemon == ["ally", "daemon"]
    process = laptop.daemon()
    expect(visitor.page.get_by_role("main")).to_contain_text(re.compile(r"Online.*Codex \d"))

    visitor.sidebar.get_by_role("link", name="Agents").click()
    visitor.button("New agent").click()
    visitor.field("Handle").fill("小助手")
    visitor.button("Create").click()
    visitor.button("Message").click()
    model.push([say("你好！")])
    visitor.send("在吗")
    expect(visitor.message("你好！")).to_be_visible()

    visitor.sidebar.get_by_role("link", name="Machines").click()
    visitor.button("Revoke").click()
    visitor.button("Revoke", visitor.dialog).click()
    expect(visitor.sidebar.get_by_role("group", name="Agents")).to_contain_text("offline")
    until(lambda: not process.running, "the revoked daemon to end")


@pytest.mark.extra
def test_a_mention_waits_visibly_for_an_offline_machine(lin, browse):
    lin.create_agent("scout")
    visitor = browse(lin)

    visitor.send("@scout look around")

    expect(visitor.activity).to_contain_text("Machine offline")
    expect(visitor.activity).to_contain_text("ally daemon")
    agents = visitor.sidebar.get_by_role("group", name="Agents")
    expect(agents).to_contain_text(re.compile("desk offline.*Queued"))


@pytest.mark.extra
def test_someone_elses_agent_says_what_it_will_and_will_not_do(lin, omar, browse):
    lin.create_agent("scout")
    lin.create_agent("helper", visibility="public", open_to="members")
    visitor = browse(omar)

    visitor.send("@scout look around")
    expect(visitor.message("look around")).to_contain_text("needs the owner's approval")
    expect(visitor.activity).to_be_hidden()

    visitor.sidebar.get_by_role("button", name="helper").click()
    expect(visitor.page.get_by_text("@lin owns @helper and can read this")).to_be_visible()
    visitor.send("hello")
    expect(visitor.activity).to_contain_text("when @lin brings desk back online")


def test_an_owner_edits_deactivates_and_reactivates_an_agent(lin, browse):
    lin.create_agent("scout")
    visitor = browse(lin, "/agents")

    visitor.button("Edit").click()
    visitor.field("What it reads").select_option("public")
    visitor.field("Who can wake it").select_option("members")
    visitor.button("Save").click()
    expect(visitor.page.get_by_role("listitem")).to_contain_text("Open to members")

    visitor.button("Edit").click()
    visitor.button("Deactivate").click()
    visitor.button("Deactivate", visitor.dialog).click()
    expect(visitor.page.get_by_role("listitem")).to_contain_text("Deactivated")
    assert [(agent.open_to, agent.active) for agent in lin.agents()] == [("members", False)]
    visitor.button("Reactivate").click()
    expect(visitor.button("Edit")).to_be_visible()


def test_a_run_that_waits_for_its_quota_goes_on_with_another_engine(lin, browse, machine):
    machine.hello(engines=[CODEX, OPENCODE])
    machine.ready()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    dm = lin.open_dm(lin.request("POST", "/agents", new, returns=Agent).id)
    lin.say("go", dm)
    machine.next_attempt().fail("quota_exhausted", resets_in_seconds=3600)

    visitor = browse(lin, f"/c/{dm.id}")
    expect(visitor.activity).to_contain_text(re.compile("Waiting for quota.*It goes on at"))
    visitor.button("Continue on OpenCode").click()
    visitor.button("Continue on OpenCode", visitor.dialog).click()
    second = machine.next_attempt()
    assert second.start.engine == "opencode"
    second.finish("Done elsewhere.")
    expect(visitor.message("Done elsewhere.")).to_be_visible()

    visitor.turn_to("/agents")
    visitor.button("Edit").click()
    visitor.field("Engine").select_option("Codex")
    expect(visitor.dialog).to_contain_text("They start anew")
    visitor.field("Model").fill("gpt-5.5")
    visitor.field("Daily token budget").fill("5000")
    visitor.button("Save").click()
    visitor.button("Edit").click()
    visitor.button("Stop").click()
    expect(visitor.button("Start")).to_be_visible()
    [agent] = lin.agents()
    assert (agent.engine, agent.model, agent.daily_token_budget, agent.stopped) == (
        "codex",
        "gpt-5.5",
        5000,
        True,
    )
