"""The screens whose content comes from a machine, which the test plays."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.link import updates
from tests.browser.screens import check
from tests.journeys.steps import runs
from tests.kit.browser import DESKTOP

pytestmark = pytest.mark.slow

ENTRY = {
    "id": "e" + "0" * 12,
    "number": 1,
    "file_id": "core",
    "subject": "",
    "text": "Tabs in Go",
    "writer": "owner",
    "everywhere": True,
    "sources": [],
}
MEMORY = {
    "entries": [ENTRY],
    "files": [{"id": "core", "kind": "core", "path": "memory/MEMORY.md"}],
    "core_bytes": 10,
    "core_limit_bytes": 4000,
    "digest": {"waiting_days": [], "succeeded_at": None, "failure": None},
}


@pytest.fixture
def scout(lin, machine):
    machine.connect()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    agent = lin.request("POST", "/agents", new, returns=Agent)
    lin.add(agent, lin.general)
    return agent


def test_an_entry_of_memory_is_shown_and_corrected(lin, browse, machine, scout):
    visitor = browse(lin, "/projects", **DESKTOP)
    visitor.page.get_by_role("link", name="Memory").click()
    machine.do_chore("read_memory", MEMORY)
    check(visitor, DESKTOP, "Tabs in Go")

    visitor.button("Actions for entry 1").click()
    visitor.page.get_by_role("menuitem", name="Correct").click()
    visitor.page.get_by_role("textbox").filter(has_text="Tabs in Go").fill("Spaces in Go")
    visitor.button("Save").click()

    asked = machine.do_chore("change_memory", {"forgotten": ENTRY, "added": ENTRY})
    assert (asked.forget, asked.remember) == (ENTRY["id"], "Spaces in Go")


def test_a_runs_subagents_are_listed_as_they_work(lin, browse, machine, scout):
    lin.say("@scout look around")
    attempt = machine.next_attempt()
    child = {"engine_id": "a", "parent_engine_id": attempt.begin(), "name": "survey"}
    attempt.report(updates.SubagentSeen(subagent=child | {"state": "running"}))
    visitor = browse(lin, f"/c/{lin.general.id}/run/{runs(lin)[0].id}", **DESKTOP)
    whole = {"integrity": "complete"}
    machine.do_chore("list_subagents", {"items": [], "current": whole, "archived": whole})
    survey = visitor.panel.get_by_role("link", name="survey")
    expect(survey).to_contain_text("Running")

    attempt.report(updates.SubagentSeen(subagent=child | {"state": "complete"}))

    expect(survey).to_contain_text("Complete")
