"""Sessions that travel between the terminal and chat, and their modes."""

import json

import pytest

from ally.protocol.sessions import SessionChange
from tests.journeys.steps import answers_to, general, runs
from tests.kit.codex import codex_exec
from tests.kit.model import Pause, say, shell
from tests.kit.terminal import at_terminal

pytestmark = pytest.mark.slow


def test_a_session_goes_from_the_terminal_to_chat_and_back(laptop, model):
    laptop.up()
    admin = laptop.client()
    [agent] = admin.agents()
    dm, starter = admin.open_dm(agent.id), laptop.home.projects / "starter"
    starter.mkdir(parents=True, exist_ok=True)
    model.push([say("Quince it is.")], [say("And medlar.")], [say("And sloe.")])
    codex_exec(laptop.environment, starter, "remember quince")
    thread_id = model.requests[0].thread_id

    def history():
        said = [
            "remember quince",
            "Quince it is.",
            "add medlar",
            "And medlar.",
            "add sloe",
            "And sloe.",
        ]
        return [words for words in said if words in model.requests[-1].text]

    listed = admin.command(dm.id, "/sessions")
    assert "**1** remember quince (from the terminal)" in listed.text
    assert thread_id not in listed.model_dump_json()
    admin.command(dm.id, "/resume 1")
    admin.command(dm.id, "/mode planner")
    assert answers_to(admin, admin.send(dm.id, "add medlar")) == ["And medlar."]
    assert (model.requests[-1].thread_id, len(history())) == (thread_id, 3)

    trusting(laptop, starter)
    with at_terminal(laptop, "session", "open", "1") as terminal:
        terminal.expect("medlar")
        terminal.type("\x1b[200~add sloe\x1b[201~\r")
        terminal.expect("And sloe")
        assert (model.requests[-1].thread_id, len(history())) == (thread_id, 5)

        [notice] = answers_to(admin, admin.send(dm.id, "what have we got?"))
        assert (runs(admin)[0].failure, "/fork" in notice) == ("session_busy", True)
        twice = laptop.run("session", "open", "1")
        assert (twice.returncode, "Another Codex has this" in twice.stderr) == (1, True)
        assert "a copy of 1" in admin.command(dm.id, "/fork").text
        assert answers_to(admin, admin.send(dm.id, "and now?")) == ["ok"]

    assert (model.requests[-1].thread_id != thread_id, len(history())) == (True, 6)
    assert [session.number for session in admin.sessions(agent.id).items] == [2, 1]


def trusting(laptop, folder):
    """Codex's terminal UI would first ask about the folder."""
    config = laptop.folder / ".codex" / "config.toml"
    config.write_text(f'{config.read_text()}[projects."{folder}"]\ntrust_level = "trusted"\n')


@pytest.mark.extra
def test_each_mode_reaches_the_model_and_outlasts_a_restart_and_a_fork(laptop, model):
    up = laptop.up()
    admin = laptop.client()
    [agent] = admin.agents()
    dm, starter = admin.open_dm(agent.id), laptop.home.projects / "starter"

    def turn(name):
        """The effort, the role, and whether a file could be written."""
        model.push([shell(f"touch {name}")])
        assert answers_to(admin, admin.send(dm.id, "write it")) == ["ok"]
        request = model.requests[-1]
        roles = [
            role for role in ("planner", "builder", "reviewer") if f"a {role}" in request.prompt
        ]
        return request.body["reasoning"]["effort"], roles, (starter / name).exists()

    config = laptop.folder / ".codex" / "config.toml"
    config.write_text(f'model_reasoning_effort = "xhigh"\n{config.read_text()}')
    expected = {
        "fast": ("low", [], True),
        "planner": ("xhigh", ["planner"], False),
        "balanced": ("medium", [], True),
        "reviewer": ("xhigh", ["reviewer"], False),
        "builder": ("xhigh", ["builder"], True),
        "deep": ("high", [], True),
    }
    for mode, seen in expected.items():
        admin.command(dm.id, f"/mode {mode}")
        assert turn(mode) == seen

    up.stop()
    laptop.up()
    assert turn("restarted") == expected["deep"]
    admin.command(dm.id, "/fork")
    assert turn("forked") == expected["deep"]
    admin.change_session(admin.sessions(agent.id).items[0].id, SessionChange(mode="planner"))
    admin.command(dm.id, "/fork")
    assert turn("forked-again") == expected["planner"]
    assert len({request.thread_id for request in model.requests}) == 3


def test_sessions_agents_and_usage_from_the_command_line(laptop, model, ally, install):
    laptop.up()
    admin = laptop.client()
    assert answers_to(admin, admin.send(general(admin).id, "@ally remember quince")) == ["ok"]

    assert ally("session", "new", "Fruit", "--mode", "deep").stdout.startswith("Session 2 begins")
    assert "has not begun" in ally("session", "open", "2", code=1).stderr
    assert "--confirm" in ally("session", "fork", "1", code=1).stderr
    assert json.loads(ally("session", "fork", "1", "--confirm", "--json").stdout)["number"] == 3
    ally("session", "rename", "3", "Quince")
    ally("session", "mode", "3", "balanced")
    ally("ask", "which fruit?")
    assert "quince" in model.requests[-1].text
    assert model.requests[-1].body["reasoning"]["effort"] == "medium"
    newest = ally("session", "list").stdout.splitlines()[0]
    assert (newest[0], newest.endswith("current, a fork, balanced  Quince: ok")) == ("3", True)

    ally("session", "resume", "2")
    ally("session", "archive", "3")
    [archived] = json.loads(ally("session", "list", "--archived", "--json").stdout)
    assert archived["title"] == "Quince"
    assert "ally session restore 3" in ally("session", "open", "3", code=1).stderr
    ally("session", "restore", "3")
    desk = install("desk")
    desk.sign_in(laptop.url, laptop.login.token)
    assert "Open it there." in desk.run("session", "open", "3").stderr
    assert "has no session 9" in ally("session", "resume", "9", code=1).stderr

    ally("agent", "set", "--model", "gpt-5.5", "--permission", "read_only", "--budget", "300")
    row = ally("agent", "list").stdout.splitlines()[1].split()
    assert row[:7] == ["@ally", "idle", "codex", "gpt-5.5", "default", "read_only", "300"]
    model.push([shell("true")], [Pause()])
    assert "budget_exhausted" in ally("ask", "go on", code=5).stderr
    assert "quince" not in model.requests[-1].text
    assert model.requests[-1].body["model"] == "gpt-5.5"
    assert "number of tokens" in ally("agent", "set", "--budget", "lots", code=2).stderr
    cleared = json.loads(
        ally("agent", "set", "--budget", "none", "--model", "default", "--json").stdout
    )
    assert (cleared["daily_token_budget"], cleared["model"]) == (None, None)

    total = json.loads(ally("usage", "--agent", "ally", "--json").stdout)["total"]
    assert total == {"input": 300, "cached": 0, "output": 60, "partial": False}
    assert "360  @ally\n\nTotal: 360 (300 in," in ally("usage").stdout
