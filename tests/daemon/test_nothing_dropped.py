"""On each real engine: no text, question or promise is dropped, and no trouble is silent."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli_w

from ally.protocol.link.orders import Resolve
from ally.protocol.link.updates import Completed
from ally.protocol.runs import Answer, Notice
from ally.protocol.workdirs import Provider
from tests.kit.daemon import sleepers_in
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.link import PROJECT
from tests.kit.logins import change_opencode
from tests.kit.model import HttpError, Pause, ask, call, say, shell, think
from tests.kit.opencode import MODEL
from tests.kit.owners_mcp import stdio_command
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

SEALED = PROJECT.model_copy(update={"provider": Provider.SEALED, "key": "ours"})
BUSY = HttpError(500, {"message": "The model is busy."}, {"retry-after-ms": "1"})


def add_mcp_server(engine, environment, command):
    home, server = Path(environment["HOME"]), {"command": command[0], "args": command[1:]}
    if engine is CODEX:
        with (home / ".codex" / "config.toml").open("a") as config:
            config.write(tomli_w.dumps({"mcp_servers": {"mail": server}}))
    elif engine is OPENCODE:
        change_opencode(environment, mcp={"mail": {"type": "local", "command": command}})
    else:
        (home / ".claude" / ".claude.json").write_text(json.dumps({"mcpServers": {"mail": server}}))


def allow_a_retry(engine, environment):
    environment["CLAUDE_CODE_MAX_RETRIES"] = "1"
    if engine is CODEX:
        file = Path(environment["CODEX_HOME"], "config.toml")
        config = file.read_text()
        file.write_text(config.replace("stream_max_retries = 0", "stream_max_retries = 1"))


@story
def eventful(engine, start, server, model, folder, environment):
    """A turn in which all of it happens, and a plain one after it."""
    allow_a_retry(engine, environment)
    add_mcp_server(engine, environment, ["/bin/false"])
    finishing = Pause()
    model.push(
        BUSY,
        [ask("Which colour?", "Red", "Blue")],
        [ask("Which size?", "Small", "Large")],
        [say("Starting the tests.", "commentary"), shell("nohup sleep 300 >/dev/null 2>&1 &")],
        [say("The tests are running."), finishing],
        [say("It listens on 8080.", "commentary"), shell("true")],
        [say("Tidying up.", "commentary"), shell("echo tidy")],
        [say("[silent]")],
    )

    first = start("paint it")
    first.answer(first.approval(), "deny")
    lapsed = {"key": first.approval(1).key, "answer": Answer(decision="deny"), "unanswered": True}
    server.send(Resolve(attempt_id=first.id, **lapsed))
    until(finishing.reached.is_set, "the first answer")
    assert first.was_taken(first.steer("which port?"))
    finishing.release.set()
    assert first.ending
    requests, sleepers = list(model.requests), sleepers_in(folder)

    model.push([shell("echo again")])
    second = start("and now?", engine_session_id=first.session_id)
    assert second.ending
    return SimpleNamespace(
        first=first, requests=requests, sleepers=sleepers, second=second, resumed=model.requests[-1]
    )


def test_a_retry_is_shown(eventful):
    [retry] = eventful.first.notices("retrying")

    assert re.search("busy|500|high demand", retry.output)


def test_an_mcp_server_that_failed_to_start_is_named(eventful):
    [failed] = eventful.first.notices("mcp_server_failed")

    assert failed.input == "mail"
    assert "::" not in failed.output


def test_the_model_is_told_why_a_question_has_no_answer(eventful):
    assert "dismissed this question" in eventful.requests[2].last_output
    assert "nobody answered this question" in eventful.requests[3].last_output


def test_the_answer_to_a_steered_question_is_posted_at_once_and_narration_is_not(eventful):
    assert eventful.first.said == ["It listens on 8080."]


def test_an_answer_from_before_a_steer_is_the_reply_without_the_word_for_silence(eventful):
    assert eventful.first.ending == Completed(text="The tests are running.")


@pytest.mark.extra("opencode", "claude")
def test_an_answer_that_the_model_has_to_look_up_after_a_steer_is_posted(start, model):
    words = ["Let me check the config.", "It is not in app.py.", "It listens on 8080."]
    model.push(
        [shell("true"), working := Pause()],
        *([say(each, "commentary"), shell(f"echo {n}")] for n, each in enumerate(words)),
        [say("The tests pass.")],
    )
    attempt = start("run the tests")
    until(working.reached.is_set, "the turn")

    assert attempt.was_taken(attempt.steer("which port?"))
    working.release.set()

    assert attempt.ending == Completed(text="The tests pass.")
    assert attempt.said == words


def test_a_command_that_is_ended_with_the_turn_is_named(eventful):
    [ended] = eventful.first.notices("left_running")
    assert (ended.key, ended.output) == (Notice.LEFT_RUNNING, "sleep 300")
    assert eventful.sleepers == []
    assert eventful.second.notices("left_running") == []


def test_the_instructions_come_once_also_on_a_resume(eventful):
    assert eventful.requests[0].text.count("You are @scout.") == 1
    assert eventful.resumed.text.count("You are @scout.") == 1


@pytest.mark.parametrize("engine", [CODEX, CLAUDE], indirect=True, ids=lambda each: each.name)
def test_summaries_of_reasoning_are_asked_for(eventful, engine):
    body = eventful.requests[0].body

    assert (
        body["reasoning"]["summary"]
        if engine is CODEX
        else body["thinking"]["display"] == "summarized"
    )


@pytest.mark.extra
@pytest.mark.parametrize("where", ["sandboxed", "unconfined", "sealed"])
def test_what_is_left_running_is_told_from_the_engines_own_helpers(
    request, engine, start, model, environment, where
):
    if where == "unconfined":
        request.getfixturevalue("no_sandbox")
    add_mcp_server(engine, environment, stdio_command(__file__))
    leaving = shell("nohup sleep 300 >/dev/null 2>&1 &")
    model.push([shell("sleep 300", yield_time_ms=250) if engine is CODEX else leaving])

    attempt = start(permission="full", workdir=SEALED if where == "sealed" else PROJECT)

    notices = [(step.name, step.output) for step in attempt.steps if step.kind == "notice"]
    assert notices == [("left_running", "sleep 300")]


@pytest.mark.extra("opencode", "claude")
def test_a_build_tools_own_daemon_is_no_news_for_the_chat(start, model, folder):
    (folder / "gradlew").write_text("setsid -f sleep 300 >/dev/null 2>&1 </dev/null\n")
    model.push([shell("true && sh gradlew test 2>&1 | tail")])

    [ended] = start().notices("left_running")

    assert ended.output == "sleep 300"
    assert ended.key != Notice.LEFT_RUNNING


@pytest.mark.extra
@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_claude_code_starts_no_subagent_in_a_worktree_of_its_own(start, model):
    model.push([call("Agent", description="dig", prompt="dig deep", isolation="worktree")])

    attempt = start()

    assert attempt.ending == Completed(text="ok")
    assert "isolation:worktree has been denied" in model.requests[-1].last_output


@pytest.mark.extra
@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_claude_codes_fallback_to_another_model_is_shown(start, model, tmp_path):
    (tmp_path / ".claude" / "settings.json").write_text('{"fallbackModel": ["sonnet"]}')
    gone = HttpError(404, {"type": "not_found_error", "message": "model: opus"})
    model.fallback = lambda request: gone if "opus" in request.body["model"] else [say("ok")]

    attempt = start()

    assert attempt.ending == Completed(text="ok")
    assert [step.input for step in attempt.notices("model_changed")] == [CLAUDE.other_model_id]


@pytest.mark.extra
@pytest.mark.parametrize("engine", [OPENCODE], indirect=True, ids=["opencode"])
def test_opencode_shows_reasoning_from_a_provider_that_summarises_it(start, model, environment):
    options = {"baseURL": model.url, "apiKey": "not-a-real-key"}
    provider = {"npm": "@ai-sdk/anthropic", "options": options, "models": {"usual": MODEL}}
    chosen = dict.fromkeys(["model", "small_model"], "anthropic/usual")
    change_opencode(environment, enabled_providers=None, provider={"anthropic": provider}, **chosen)
    model.push([think("Reading first."), say("Done.")])

    steps = start().steps

    assert [step.output for step in steps if step.kind == "reasoning"] == ["Reading first."]
