"""A scheduled task, from the asking in chat to its result, and its upkeep from a terminal."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.journeys.steps import answers_to
from tests.kit.model import ally_tool, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

BRIEF = {
    "title": "Daily table",
    "instructions": "Turn the day's work into a table",
    "inputs": "The archive",
    "output": "One table",
    "if_blocked": "Say what is missing",
}


def test_a_schedule_from_chat_fires_with_brief_and_memory_and_leaves_the_session(
    laptop, model, ally, monkeypatch
):
    laptop.up()
    lin = laptop.client()
    dm = lin.open_dm(lin.agents()[0].id)
    monkeypatch.chdir(laptop.home.projects / "starter")
    ally("memory", "add", "Tables have three columns")

    def register(request):
        """On a slow machine the moment may pass before the call arrives, and it is made again."""
        if "Scheduled." in (request.last_output or ""):
            return [say("ok")]
        soon = datetime.now(UTC) + timedelta(seconds=2)
        return [ally_tool("create_schedule", when={"at": soon.isoformat()}, brief=BRIEF)]

    def firings():
        return [request for request in model.requests if "scheduled_task" in request.prompt]

    def results():
        return [m for m in lin.messages(dm.id).items if m.text == "| The table |"]

    model.fallback = lambda asked: [say("| The table |")] if asked in firings() else register(asked)
    answers_to(lin, lin.send(dm.id, "Make me a table in a moment. My cat is called Biscuit."))
    assert until(results, "the result")

    (firing,), chat = firings(), model.requests[0]
    assert "mcp__ally.create_schedule" in chat.tool_names
    assert {"scheduled_task": BRIEF} in firing.records
    assert "> - Tables have three columns" in firing.prompt
    assert ("Biscuit" in firing.text, firing.thread_id == chat.thread_id) == (False, False)
    answers_to(lin, lin.send(dm.id, "Thanks"))
    assert model.requests[-1].thread_id == chat.thread_id
    assert "| The table |" not in model.requests[-1].text
    assert "completed\n  | The table |" in ally("schedule", "show", "daily table").stdout
    archived = "".join(p.read_text() for p in laptop.home.projects.glob("*/memory/archive/*/*"))
    assert archived.count('"kind":"firing"') == 1

    # The same from a terminal.
    add = ["schedule", "add", "Standup", "--daily", "9:30", "--timezone", "Asia/Shanghai"]
    assert "needs --instructions, --inputs" in ally(*add, code=2).stderr
    parts = [f"--{name.replace('_', '-')}={BRIEF[name]}" for name in list(BRIEF)[1:]]
    assert ally(*add, *parts).stdout.count("09:30 CST") == 3
    assert "09:30 JST" in ally("schedule", "edit", "Standup", "--timezone", "Asia/Tokyo").stdout
    changed = ally("schedule", "edit", "Standup", "--every", "2h", "--output", "A list", "--json")
    edited = json.loads(changed.stdout)
    assert edited["when"]["every_seconds"] == 7200
    assert edited["brief"] == BRIEF | {"title": "Standup", "output": "A list"}
    assert "like '2027" in ally("schedule", "edit", "Standup", "--at", "soon", code=2).stderr
    ally("schedule", "pause", "Standup")
    short_id, state, *_ = ally("schedule", "list").stdout.split()
    assert state == "paused"
    assert "active" in ally("schedule", "resume", short_id).stdout
    assert "Next scheduled task" in ally("status").stdout
    ally("schedule", "run", short_id)
    until(lambda: len(results()) == 2, "the second result")
    ally("schedule", "cancel", short_id)
    assert ally("schedule", "list").stdout == ""
    assert "no scheduled task" in ally("schedule", "run", "Nothing", code=1).stderr

    ally("task", "create", "general", "Fix the login")
    ally("task", "update", "general/1", "--status", "done")
    assert "Fix the login" in ally("report", "show", "--channel", "general").stdout
    assert "Fix the login" in ally("report", "show", "--task", "general/1").stdout
    assert "okens" in ally("report").stdout
    assert (
        "every Mon at 09:00" in ally("report", "on", "--weekly", "--hour=9", "--weekday=mon").stdout
    )
    ally("report", "on", "--channel", "general")
    ally("report", "off")
    assert ally("report", "list").stdout == "every day at 18:00 (UTC)  #general\n"
