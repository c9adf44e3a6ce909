"""What only Codex has: messages in mid-turn, goals, images, and instructions kept in a thread."""

import json
import subprocess
from base64 import b64encode
from contextlib import contextmanager

import pytest

from ally.protocol.link.updates import Completed
from tests.kit.codex import pinned_codex
from tests.kit.codex_scripts import Crew, Delegate, spawn
from tests.kit.engines import CODEX, one_pixel_png
from tests.kit.logins import codex_chatgpt
from tests.kit.model import HttpError, Pause, ServedBy, call, javascript, say, shell
from tests.kit.waiting import until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"]),
]

COLOUR = call("request_user_input_async", questions=[{"title": "Which colour?"}])
SLEEP = call("sleep", "clock", duration_ms=600_000)


@contextmanager
def own_codex(folder, thread_id):
    """The owner's own Codex on a thread. Yields a function that calls it, and awaits a message."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([pinned_codex(), "app-server"], cwd=folder, text=True, **pipes) as codex:

        def request(method, through=None, **params):
            message = {"id": method, "method": method, "params": {"threadId": thread_id, **params}}
            print(json.dumps(message), file=codex.stdin, flush=True)
            for heard in map(json.loads, codex.stdout):
                assert "error" not in heard
                if heard.get("method" if through else "id") == (through or method):
                    return heard.get("result")
            raise AssertionError("Codex has ended.")

        request("initialize", clientInfo={"name": "terminal", "version": "1"})
        yield request
        codex.stdin.close()


def test_partial_answers_add_up_to_the_reply(start, model):
    model.push(
        [say("It is in app.py.", "partial_answer"), shell("true")],
        [say("Looking on.", "commentary"), shell("true")],
        [say("And in cli.py.", "partial_answer"), say("That is all.")],
    )

    assert start().ending == Completed(text="It is in app.py.\n\nAnd in cli.py.\n\nThat is all.")


@pytest.mark.extra
def test_a_partial_answer_is_posted_if_the_turn_then_fails(start, model):
    model.push([say("It is in app.py.", "partial_answer"), shell("true")], HttpError(400))

    attempt = start()

    assert attempt.ending.failure == "engine_error"
    assert attempt.said == ["It is in app.py."]


@pytest.mark.extra
def test_an_open_question_is_the_reply_without_the_word_for_silence(start, model):
    model.push([COLOUR], [say("[silent]")])

    assert start().ending == Completed(text="Which colour?")


def test_a_model_that_sleeps_for_an_answer_hears_that_its_question_was_dismissed(start, model):
    model.push([COLOUR], [SLEEP], [say("I chose red.")])
    attempt = start()
    until(lambda: len(model.requests) == 2, "the model to carry on")

    attempt.answer(attempt.approval(), "deny")

    assert attempt.ending == Completed(text="I chose red.")
    assert "dismissed this question" in model.requests[-1].prompt


def test_a_model_that_sleeps_on_after_a_message_is_told_to_end_its_turn(start, model, monkeypatch):
    monkeypatch.setattr("ally.daemon.engines.codex.turn.ANSWER_SECONDS", 0)
    model.push([call("send_message_to_user_async", message="Ship it?")], [SLEEP], [say("[silent]")])

    attempt = start()

    assert attempt.ending == Completed(text="[silent]")
    assert attempt.said == ["Ship it?"]
    assert "end your turn" in model.requests[-1].prompt


@pytest.mark.extra
def test_a_rerouted_model_is_shown(start, model):
    model.push([ServedBy("gpt-5.5"), say("Done.")])

    assert [step.input for step in start().notices("model_changed")] == ["gpt-5.5"]


@pytest.mark.extra
def test_the_owners_choice_of_summaries_stands(start, model, tmp_path):
    config = tmp_path / ".codex" / "config.toml"
    config.write_text('model_reasoning_summary = "none"\n' + config.read_text())

    assert start().ending.text == "ok"
    assert "summary" not in model.requests[0].body["reasoning"]


@pytest.mark.parametrize("permission", ["full", pytest.param("ask", marks=pytest.mark.extra)])
def test_a_command_and_a_subagent_that_are_not_waited_for_are_named(start, model, permission):
    digging = Pause()
    serve = shell("sleep 300", yield_time_ms=250)

    def once_it_digs(request):
        until(digging.reached.is_set, "the subagent")
        return [say("I will report.")]

    model.fallback = Crew(
        agent=[Delegate("count"), [spawn("dig")], [serve], once_it_digs], dig=[[digging]], count=[]
    )

    attempt = start(permission=permission)

    assert [step.output for step in attempt.notices("left_running")] == ["sleep 300\ndig"]
    calls = [(step.name, step.input) for step in attempt.steps if step.kind == "tool"]
    assert [each for each in calls if each[0] != "wait"] == [
        ("spawn_agent", "count"),
        ("spawn_agent", "dig"),
    ]


def test_a_threads_goal_steers_no_run_and_is_left_for_its_owner(start, model, folder):
    first = start()
    assert first.ending.text == "ok"
    with own_codex(folder, first.session_id) as codex:
        codex("thread/goal/set", objective="Port it all to Rust")

    second = start("what time is it?", engine_session_id=first.session_id)

    assert second.ending == Completed(text="ok")
    assert [request.prompt for request in model.requests] == ["hello", "what time is it?"]
    assert "Continue working toward" not in model.requests[-1].text
    assert "Port it all" not in model.requests[-1].text
    with own_codex(folder, first.session_id) as codex:
        assert codex("thread/goal/get")["goal"]["status"] == "active"


def test_the_instructions_come_once_after_each_change_and_each_compaction(start, model, folder):
    first = start()
    assert first.ending.text == "ok"

    def told(name, **more):
        more |= {"engine_session_id": first.session_id, "instructions": f"You are @{name}."}
        assert start(**more).ending.text == "ok"
        lines = "\n".join(model.requests[-1].texts("developer")).splitlines()
        return [line[9:-1] for line in lines if line.startswith("You are @")]

    assert told("ranger") == ["scout", "ranger"]
    assert told("scout") == ["scout", "ranger", "scout"]
    assert told("pilot", model="gpt-5.5") == ["pilot"]  # Another model makes Codex compact.
    assert told("pilot", model="gpt-5.5") == ["pilot"]
    with own_codex(folder, first.session_id) as codex:
        codex("thread/resume", excludeTurns=True)
        codex("thread/compact/start", through="turn/completed")
    assert told("pilot", model="gpt-5.5") == ["pilot"]
    with own_codex(folder, first.session_id) as codex:
        codex("thread/resume", excludeTurns=True)
        codex("thread/compact/start", through="turn/completed")
        codex("turn/start", through="turn/completed", input=[{"type": "text", "text": "hi"}])
    assert told("pilot", model="gpt-5.5") == ["pilot"]


def test_a_generated_image_is_attached_to_the_reply(start, server, model, environment, internet):
    codex_chatgpt(environment, internet, model)
    picture = {"created": 0, "data": [{"b64_json": b64encode(one_pixel_png()).decode()}]}
    internet.routes["chatgpt.com/backend-api/codex/images/generations"] = lambda call: picture
    drawing = "generatedImage(await tools.image_gen__imagegen({prompt: 'a cat'}))"
    model.push([javascript(drawing)], [say("")])

    attempt = start()

    assert attempt.ending == Completed(text="", file_ids=["image-1.png"])
    assert server.files["image-1.png"] == one_pixel_png()
    assert [(step.name, step.input) for step in attempt.steps] == [("generate_image", "a cat")]
