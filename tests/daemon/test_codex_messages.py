"""What only Codex has: messages in mid-turn, goals, images, and instructions kept in a thread."""

import re

import pytest

from ally.protocol.link.updates import Completed, StepTaken
from tests.kit.codex import own_codex
from tests.kit.codex_scripts import Crew, Delegate, spawn
from tests.kit.engines import CODEX, one_pixel_png
from tests.kit.logins import codex_draws
from tests.kit.model import HttpError, Pause, ServedBy, call, say, shell
from tests.kit.waiting import until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"]),
]

COLOUR = call("request_user_input_async", questions=[{"title": "Which colour?"}])
SLEEP = call("sleep", "clock", duration_ms=600_000)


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


def test_a_steer_closes_an_open_question_and_the_model_is_told_so(start, model):
    model.push([COLOUR], [SLEEP], [say("It is red now.")])
    attempt = start()
    attempt.approval()
    until(lambda: len(model.requests) == 2, "the model to carry on")

    assert attempt.was_taken(attempt.steer("red"))

    assert attempt.ending == Completed(text="It is red now.")
    assert "ask it again" in model.requests[-1].prompt


def test_a_model_that_sleeps_on_after_a_message_is_told_to_end_its_turn(start, model, monkeypatch):
    monkeypatch.setattr("ally.daemon.engines.codex.turn.ANSWER_SECONDS", 0)
    model.push([call("send_message_to_user_async", message="Ship it?")], [SLEEP], [say("[silent]")])

    attempt = start()

    assert attempt.ending == Completed(text="[silent]")
    assert attempt.said == ["Ship it?"]
    assert "end your turn" in model.requests[-1].prompt


@pytest.mark.extra
def test_a_rerouted_model_is_shown_and_its_tokens_count_as_its_own(start, model):
    model.push([ServedBy("gpt-5.5"), say("Done.")])

    attempt = start()

    assert [step.input for step in attempt.notices("model_changed")] == ["gpt-5.5"]
    assert [each.model for each in attempt.tokens.models] == ["gpt-5.5"]


@pytest.mark.extra
def test_the_owners_choice_of_summaries_stands(start, model, tmp_path):
    config = tmp_path / ".codex" / "config.toml"
    config.write_text('model_reasoning_summary = "none"\n' + config.read_text())

    assert start().ending.text == "ok"
    assert "summary" not in model.requests[0].body["reasoning"]


def test_a_provider_that_refuses_summaries_is_asked_without(start, model):
    words = "Your organization must be verified to generate reasoning summaries."
    refusal = HttpError(400, {"message": words, "param": "reasoning.summary"})
    model.fallback = lambda asked: refusal if "summary" in asked.body["reasoning"] else [say("Hi.")]

    assert start("say it once").ending == Completed(text="Hi.")
    assert model.requests[-1].text.count("say it once") == 1


@pytest.mark.extra
def test_narration_that_a_steer_follows_stays_out_of_the_reply(start, model):
    looking = Pause()
    model.push([say("Let me look.", "commentary"), looking], [say("It is 8080.")])
    attempt = start()
    until(lambda: attempt.news(StepTaken), "the narration")

    assert attempt.was_taken(attempt.steer("which port?"))
    looking.release.set()

    assert attempt.ending == Completed(text="It is 8080.")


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


def test_a_generated_image_is_attached_and_can_be_copied_by_its_session_alone(
    start, server, model, environment, internet, folder
):
    drawing = codex_draws(environment, internet, model)

    def copy(request):
        [path] = set(re.findall(r"/[^ ]+/generated_images/[\w/-]+\.png", request.text))
        return [shell(f"cp {path} logo.png")]

    model.push([drawing], copy, [say("")])

    attempt = start()

    assert attempt.ending == Completed(text="", file_ids=["image-1.png"])
    assert server.files["image-1.png"] == one_pixel_png()
    assert (attempt.steps[0].name, attempt.steps[0].input) == ("generate_image", "a cat")
    assert (folder / "logo.png").read_bytes() == one_pixel_png()
    model.push(copy(model.requests[-1]))
    assert start().ending.text == "ok"
    assert "No such file" in model.requests[-1].last_output
