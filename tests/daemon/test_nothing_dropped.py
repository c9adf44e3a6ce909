"""On each real engine: no text, question or promise is dropped, and no trouble is silent."""

import json
import re
from types import SimpleNamespace

import pytest

from ally.protocol.link.orders import Resolve
from ally.protocol.link.updates import Completed
from ally.protocol.runs import Answer
from tests.kit.daemon import sleepers_in
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.logins import change_opencode
from tests.kit.model import HttpError, Pause, ask, call, say, shell
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

BUSY = HttpError(500, {"message": "The model is busy."}, {"retry-after-ms": "1"})


def allow_retries_and_break_a_server(engine, environment, home):
    if engine is CODEX:
        file = home / ".codex" / "config.toml"
        config = file.read_text().replace("stream_max_retries = 0", "stream_max_retries = 1")
        file.write_text(config + '[mcp_servers.mail]\ncommand = "/bin/false"\n')
    elif engine is OPENCODE:
        change_opencode(environment, mcp={"mail": {"type": "local", "command": ["/bin/false"]}})
    else:
        environment["CLAUDE_CODE_MAX_RETRIES"] = "1"
        servers = {"mcpServers": {"mail": {"command": "/bin/false"}}}
        (home / ".claude" / ".claude.json").write_text(json.dumps(servers))


@story
def eventful(engine, start, server, model, folder, environment, tmp_path):
    """A turn in which all of it happens, and a plain one after it."""
    allow_retries_and_break_a_server(engine, environment, tmp_path)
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
    assert [step.input for step in eventful.first.notices("mcp_server_failed")] == ["mail"]


def test_the_model_is_told_why_a_question_has_no_answer(eventful):
    assert "dismissed this question" in eventful.requests[2].last_output
    assert "nobody answered this question" in eventful.requests[3].last_output


def test_the_answer_to_a_steered_question_is_posted_at_once_and_narration_is_not(eventful):
    assert eventful.first.said == ["It listens on 8080."]


def test_an_answer_from_before_a_steer_is_the_reply_without_the_word_for_silence(eventful):
    assert eventful.first.ending == Completed(text="The tests are running.")


def test_a_command_that_is_ended_with_the_turn_is_named(eventful):
    assert [step.output for step in eventful.first.notices("left_running")] == ["sleep 300"]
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


@pytest.mark.extra("opencode", "claude")
@pytest.mark.parametrize("sandboxed", [True, pytest.param(False, marks=pytest.mark.extra)])
def test_under_full_permission_what_is_left_running_is_told_from_the_engines_helpers(
    request, start, model, sandboxed
):
    if not sandboxed:
        request.getfixturevalue("no_sandbox")
    model.push([shell("setsid sleep 300 >/dev/null 2>&1 & sleep 0.1")], [say("Started.")])

    [left] = start(permission="full").notices("left_running")

    assert left.output == "sleep 300"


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
