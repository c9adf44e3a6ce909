"""`ally ask`, from a script and at a terminal."""

import json

import httpx
import pytest

from ally.protocol.agents import NewAgent
from ally.protocol.base import API_PREFIX, Page
from ally.protocol.runs import Answer, Approval
from tests.journeys.steps import runs
from tests.kit.model import HttpError, Pause, ally_tool, escalated, say, shell
from tests.kit.terminal import CTRL_C, at_terminal

pytestmark = pytest.mark.slow


def test_a_script_gets_the_answer_and_nothing_else(laptop, model):
    laptop.up()
    admin = laptop.client()
    model.push([say("Let me see.", phase="commentary"), say("[b]好[/b] \x1b]0;title\x07")])

    asked = laptop.run("ask", "review", "this", "-", stdin="+ a line\n")

    assert (asked.returncode, asked.stdout) == (0, "[b]好[/b] \\u001b]0;title\\u0007\n")
    (dm,) = [conversation for conversation in admin.conversations() if conversation.kind == "dm"]
    assert admin.messages(dm.id).items[0].text.strip() == "review this\n\n+ a line"
    assert dm.unread == 0

    result = json.loads(laptop.run("ask", "--json", stdin="and now?").stdout)
    assert result["run"]["state"] == "completed"
    assert [message["text"] for message in result["messages"]] == ["ok"]
    assert "and now?" in model.requests[-1].prompt

    model.push([say("[silent]")])
    silent = laptop.run("ask", "thanks")
    assert (silent.returncode, silent.stdout) == (0, "")
    assert silent.stderr == "@ally finished without a reply.\n"


def test_exit_codes_say_what_went_wrong(laptop, model):
    up = laptop.up()
    admin = laptop.client()
    machine_id = admin.agents()[0].machine_id
    admin.request(
        "POST", "/agents", NewAgent(handle="小助手", machine_id=machine_id, engine="codex")
    )

    unchosen = laptop.run("ask", "hello")
    assert unchosen.returncode == 2
    assert "--agent" in unchosen.stderr
    assert "@小助手" in unchosen.stderr

    assert laptop.run("ask", "--agent", "ally", stdin=" \n").returncode == 2
    assert "65,536 bytes" in laptop.run("ask", "--agent", "ally", stdin="x" * 70_000).stderr
    assert runs(admin) == []

    model.push(HttpError(401))
    failed = laptop.run("ask", "--agent", "@小助手", "hello")
    assert (failed.returncode, failed.stdout) == (5, "")
    assert "key_refused" in failed.stderr

    model.push([pause := Pause()])
    asking = laptop.start("ask", "--agent", "ALLY", "hello")
    asking.until(pause.reached.is_set, "the model to be asked")
    admin.cancel_run(runs(admin)[0].id)
    assert asking.wait() == 6

    up.stop()
    assert laptop.run("ask", "hello").returncode == 4


def is_followed(laptop):
    headers = {"Authorization": f"Bearer {laptop.login.token}"}
    metrics = httpx.get(f"{laptop.url}{API_PREFIX}/metrics", headers=headers, trust_env=False)
    return "ally_event_sockets 1" in metrics.text


def test_the_answer_streams_and_ctrl_c_cancels_the_run(laptop, model):
    laptop.up()
    # A last letter would be held back whenever one of the run's random secrets begins with it.
    so_far = say("[red]So far\x1b[2J so good.", phase="commentary")
    model.push([opening := Pause(), so_far, Pause()])

    with at_terminal(laptop, "ask", "think hard") as terminal:
        terminal.until(lambda: is_followed(laptop), "its socket, as text is not replayed")
        opening.release.set()
        terminal.expect(r"\[red\]So far\\u001b\[2J so good")
        terminal.type(CTRL_C)
        assert terminal.wait() == 130

    assert [run.state for run in runs(laptop.client())] == ["cancelled"]


@pytest.mark.extra
def test_a_terminal_shows_the_step_that_is_under_way(laptop, model):
    laptop.up()
    model.push([shell("true")], [shell("until test -e go; do sleep 0.1; done")], [say("Gone.")])

    with at_terminal(laptop, "ask", "wait for it") as terminal:
        terminal.expect(r"@ally is working: [^\n]*until test -e go")
        (laptop.home.projects / "starter" / "go").touch()
        assert terminal.wait() == 0


def test_approvals_are_answered_at_the_terminal_or_elsewhere(laptop, model):
    laptop.up()
    admin = laptop.client()
    names = ["allowed", "denied", "elsewhere"]
    model.push(*([escalated(f"touch {name}")] for name in names), [say("All done.")])

    with at_terminal(laptop, "ask", "make three files") as terminal:
        terminal.expect(r"(?s)\| [^\n]*touch allowed.*Allow\?")
        terminal.type("y\n")
        terminal.expect(r"(?s)\| [^\n]*touch denied.*Allow\?")
        terminal.type("n\n")
        terminal.expect(r"(?s)\| [^\n]*touch elsewhere.*Allow\?")
        (waiting,) = admin.request("GET", "/approvals", returns=Page[Approval]).items
        admin.request("POST", f"/approvals/{waiting.id}/answer", Answer(decision="allow_once"))
        assert terminal.wait() == 0
        assert "All done." in terminal.output

    starter = laptop.home.projects / "starter"
    assert [name for name in names if (starter / name).exists()] == ["allowed", "elsewhere"]


def test_settings_are_approved_and_a_prefix_is_remembered_at_the_terminal(laptop, model):
    laptop.up()
    starter = laptop.home.projects / "starter"
    (starter / "ally.toml").write_text('network.allow = ["localhost:5432"]')
    model.push(*[[escalated("git push origin main")]] * 2, [say("All done.")])

    with at_terminal(laptop, "ask", "push twice") as terminal:
        terminal.expect(r"(?s)without asking.*localhost:5432.*\[y\] yes, \[N\] no")
        terminal.type("y\n")
        terminal.expect(r"(?s)\| git push origin\n.*\[a\] always for this project")
        terminal.type("a\n")
        assert terminal.wait() == 0

    listed = laptop.run("project", "allowed", cwd=starter).stdout
    assert "localhost:5432  (from ally.toml)" in listed
    assert "| git push origin\n" in listed


def test_it_waits_for_an_offline_machine_and_through_a_restart(laptop, model):
    laptop.up().stop()
    server = laptop.serve()
    model.push([say("Here now.")])

    asking = laptop.start("ask", "anyone there?")
    asking.expect("which is offline")
    server.kill()
    laptop.up()

    assert asking.wait() == 0
    assert asking.output.count("Here now.") == 1


def test_it_follows_the_agent_into_a_task_and_answers_its_question(laptop, model):
    laptop.up()
    model.push(
        [ally_tool("create_tasks", tasks=[{"title": "Tidy up", "assignee": "@ally"}])],
        [ally_tool("add_checkpoint", text="Not for the terminal")],
        [ally_tool("announce", kind="decision_request", text="Tabs or spaces?")],
        [say("I have made a start.")],
        [say("Spaces it is.")],
    )

    asked = laptop.run("ask", "tidy up")
    answered = laptop.run("ask", "spaces")

    assert (asked.returncode, asked.stdout) == (0, "Tabs or spaces?\nI have made a start.\n")
    assert (answered.returncode, answered.stdout) == (0, "Spaces it is.\n")
    assert "@ally answers in the task @ally/1: Tidy up\n" in asked.stderr
    assert "Spaces it is." in laptop.run("task", "show", "@ally/1").stdout
