"""Sealed tasks side by side, from their attachments to their artifacts."""

import json

import httpx
import pytest

from ally.protocol.base import API_PREFIX
from ally.protocol.messages import Message, NewMessage
from ally.protocol.tasks import TaskDetail
from tests.journeys.steps import runs
from tests.kit.claude import claude_environment
from tests.kit.model import Pause, ally_tool, say, shell
from tests.kit.terminal import at_terminal
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

FRUITS = ["quince", "medlar", "sloe", "damson", "greengage"]
WORK = "cd ..; cat inputs/* >> scratch/a; cat scratch/* ../*/inputs/* | uniq > results/result.json"


@pytest.mark.extra
def test_four_at_once_mix_nothing_keep_the_limit_and_outlast_a_cancel(laptop, model, ally):
    pauses = {fruit: Pause() for fruit in FRUITS}

    def perform(request):
        if request.active_task is None:
            return (
                [shell(f"ls {laptop.folder}/.codex")]
                if not request.outputs
                else [say("Still sealed.")]
            )
        done = ally_tool("update_task", status="done", note="Read.")
        steps = [[shell(WORK)], [pauses[request.active_task["title"]], done], [say("Read it.")]]
        return steps[len(request.outputs)]

    model.fallback = perform
    laptop.up()
    lin = laptop.client()
    http = {"headers": {"authorization": f"Bearer {laptop.login.token}"}, "trust_env": False}

    def hand_in(fruit):
        created = ally("task", "create", "general", fruit, "--workdir", "sealed", "--json")
        task = TaskDetail.model_validate_json(created.stdout)
        url = f"{laptop.url}{API_PREFIX}/files?name=order.json"
        file_id = httpx.post(url, content=f'"{fruit}"\n', **http).json()["id"]
        new = NewMessage(text="The order.", file_ids=[file_id])
        lin.request("POST", f"/conversations/{task.id}/messages", new, returns=Message)
        ally("task", "update", f"general/{task.number}", "--assignee", "ally")
        return task.id

    def results(fruit):
        task = lin.request("GET", f"/tasks/{tasks[fruit]}", returns=TaskDetail)
        files = [file for artifact in task.artifacts for file in artifact.attachments]
        return [httpx.get(f"{laptop.url}{API_PREFIX}/files/{f.id}", **http).json() for f in files]

    def run_of(fruit):
        return next(run for run in runs(lin) if run.task_id == tasks[fruit])

    tasks = {fruit: hand_in(fruit) for fruit in FRUITS}
    until(lambda: all(pauses[fruit].reached.is_set() for fruit in FRUITS[:4]), "four at once")
    assert [run_of(fruit).state for fruit in FRUITS] == ["running"] * 4 + ["queued"]

    lin.cancel_run(run_of("medlar").id)
    until(pauses["greengage"].reached.is_set, "the fifth to take its place")
    for pause in pauses.values():
        pause.release.set()
    until(lambda: all(run.ended_at for run in runs(lin)), "every run to end")

    for fruit in FRUITS:
        expected = ("cancelled", []) if fruit == "medlar" else ("completed", [fruit])
        assert (run_of(fruit).state, results(fruit)) == expected
    assert len({request.thread_id for request in model.requests}) == 5
    for request in model.requests:
        assert [fruit for fruit in FRUITS if fruit in request.text] == [
            request.active_task["title"]
        ]

    assert json.loads(ally("agent", "set", "--sealed", "--json").stdout)["sealed"]
    assert ally("ask", "And in chat?").stdout == "Still sealed.\n"
    assert "You work in a sealed workdir" in model.requests[-1].prompt
    newest = json.loads(ally("session", "list", "--json").stdout)[0]["number"]
    with at_terminal(laptop, "session", "open", str(newest)) as terminal:
        terminal.expect(r"(?s)Still.*sealed")
        terminal.type("\x1b[200~look again\x1b[201~\r")
        until(
            lambda: model.requests[-1].prompt == "look again" and model.requests[-1].outputs, "it"
        )
    assert "No such file" in model.requests[-1].last_output


@pytest.mark.extra
def test_a_sealed_session_of_claude_code_opens_in_the_terminal_and_stays_sealed(
    install, model, tmp_path
):
    environment = claude_environment(tmp_path / "laptop", model)
    laptop = install("laptop", environment)
    (notes := laptop.folder / "notes.txt").write_text("the-owners-words")
    laptop.up()
    sealed = laptop.run("agent", "set", "--engine", "claude", "--sealed")
    assert sealed.returncode == 0, sealed.stderr
    model.push([say("Quince.")])
    assert laptop.run("ask", "Name a fruit.").stdout == "Quince.\n"

    model.push([shell(f"cat {notes}; env")], [say("Medlar.")])
    with at_terminal(laptop, "session", "open", "1") as terminal:
        terminal.expect("Quince")
        terminal.type("\x1b[200~look around\x1b[201~\r")
        terminal.expect("Medlar")

    last = model.requests[-1]
    assert "Name a fruit." in last.text
    assert "No such file" in last.last_output
    assert last.key == environment["ANTHROPIC_API_KEY"]
    assert last.key not in last.text
