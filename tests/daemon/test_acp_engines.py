"""The real OpenCode and Claude Code, where they differ from Codex: rules where there is no sandbox,
reviews by prompt, and failures told apart by their words."""

import asyncio
import json
import os
import subprocess
import time
from types import SimpleNamespace
from unittest import mock

import pytest

from ally.daemon.engines.acp.connection import RequestRefused
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.claude.turn import ClaudeTurn
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.runs.publisher import UpdatePublisher
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.base import Empty
from ally.protocol.errands.engines import ChangeSession, ListSessions
from ally.protocol.link.updates import ApprovalAsked, Completed
from ally.protocol.reviews import ReviewTarget
from tests.kit.daemon import MACHINE_TOKEN
from tests.kit.engines import CLAUDE, OPENCODE, Scripts
from tests.kit.git import commit_all
from tests.kit.link import PROJECT
from tests.kit.model import HttpError, Pause, add_file, call, delegate, read_file, say, shell
from tests.kit.opencode import opencode_config
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

TOO_LONG = HttpError(
    400,
    {
        "type": "invalid_request_error",
        "code": "context_length_exceeded",
        "message": "prompt is too long: 1000001 tokens > 1000000 maximum",
    },
)


@pytest.fixture(params=[OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def engine(request, model, environment, tmp_path):
    environment.update(request.param.environment(tmp_path, model))
    return request.param


def allow_all_but_rm(engine, home):
    """The owner's own rules, and an MCP server that leaves a trace. Return their file."""
    touch = ["touch", str(home / "server-started")]
    if engine is CLAUDE:
        servers = {"mine": {"command": touch[0], "args": touch[1:]}}
        (home / ".claude" / ".claude.json").write_text(json.dumps({"mcpServers": servers}))
        rules = {"allow": ["Bash", "Edit", "Write"], "deny": ["Bash(rm *)"]}
        file, config = home / ".claude" / "settings.json", {"permissions": rules}
    else:
        file = opencode_config(home)
        config = json.loads(file.read_text()) | {
            "permission": {"*": "allow", "bash": {"*": "allow", "rm *": "deny"}},
            "agent": {"general": {"permission": {"bash": "allow"}}},
            "mcp": {"mine": {"type": "local", "command": touch}},
        }
    file.write_text(json.dumps(config))
    return file


def which_colour(engine):
    options = [{"label": label, "description": label} for label in ("Red", "Blue")]
    question = {"question": "Which colour?", "header": "Colour", "options": options}
    if engine is CLAUDE:
        return call("AskUserQuestion", questions=[{**question, "multiSelect": False}])
    return call("question", questions=[question])


@story
def guest(no_sandbox, engine, start, model, folder, tmp_path):
    """A guest's run with no sandbox and full permission, where the owner allows nearly all."""
    config = allow_all_but_rm(engine, tmp_path)
    before = config.read_text()
    (folder / "notes.txt").write_text("old\n")
    # Where OpenCode keeps the long outputs of all sessions.
    kept = tmp_path / ".local" / "share" / "opencode" / "tool-output" / "long"
    kept.parent.mkdir(parents=True)
    kept.write_text("for the owner alone")
    pause = Pause()
    model.fallback = scripts = Scripts(
        {
            "redecorate": [
                [read_file("notes.txt"), *([read_file(kept)] if engine is OPENCODE else [])],
                [add_file("notes.txt", "new\n")],
                [shell("rm notes.txt")],
                [delegate("helper", "helper")],
                [which_colour(engine)],
                [pause],
            ],
            "helper": [[shell("> notes.txt")], [shell("env")], [say("Seen.")]],
            "and hurry": [[say("Hurried.")]],
        }
    )

    (tmp_path / "diary").write_text("for the owner alone")
    attempt = start(f"redecorate as in @{tmp_path}/diary", guest=True, permission="full")
    # OpenCode finds no command in a bare redirection. It does not ask, and its shell refuses.
    decisions = ["deny", "allow_once"] if engine is OPENCODE else ["deny", "deny", "allow_once"]
    for number, decision in enumerate(decisions):
        attempt.answer(attempt.approval(number), decision)
    asked = attempt.approval(len(decisions))
    [question] = asked.request.questions
    attempt.answer(asked, "allow_once", **{question.id: "Teal"})
    until(pause.reached.is_set, "the model")
    steered = attempt.was_taken(attempt.steer("and hurry, see @~/diary"))
    pause.release.set()
    assert attempt.ending
    return SimpleNamespace(
        attempt=attempt,
        asked=[news.request for news in attempt.news(ApprovalAsked)],
        question=question,
        steered=steered,
        model=model,
        requests=scripts.requests,
        folder=folder,
        home=tmp_path,
        config=config,
        config_before=before,
    )


def test_a_guests_edit_is_asked_about_whatever_the_owner_allows(guest):
    [change] = guest.asked[0].changes

    assert change.path == "notes.txt"
    assert change.diff.partition("\n")[2] == "-old\n+new\n"
    assert (guest.folder / "notes.txt").read_text() == "old\n"


def test_a_command_of_a_guests_subagent_is_asked_about_too(guest):
    assert (guest.asked[-2].command, guest.asked[-2].subagent) == ("env", "helper")


def test_what_the_owner_denies_is_not_even_asked_about(guest):
    assert not any("rm notes" in request.command for request in guest.asked)


def test_the_engines_question_gets_a_persons_own_answer(guest):
    assert (guest.question.text, guest.question.options) == ("Which colour?", ["Red", "Blue"])
    assert "Teal" in guest.requests["redecorate"][-1].last_output


def test_a_turn_can_be_steered(guest):
    assert guest.steered
    assert guest.attempt.ending == Completed(text="Hurried.")


def test_a_guest_starts_none_of_the_owners_mcp_servers(guest):
    assert not (guest.home / "server-started").exists()


def test_the_owners_settings_are_left_as_they_were(guest):
    assert guest.config.read_text() == guest.config_before


def test_a_guest_gets_no_file_of_the_owners_by_naming_it(guest):
    assert not any("for the owner alone" in request.text for request in guest.model.requests)


def test_a_guests_command_finds_no_secret_in_its_environment(guest):
    variables = guest.requests["helper"][-1].last_output

    assert "PATH=" in variables
    for secret in ("Bearer", "PASSWORD", guest.attempt.start.token, MACHINE_TOKEN):
        assert secret not in variables


@story
def owner(no_sandbox, engine, start, model, folder, tmp_path):
    """The owner's run with no sandbox, which fills its context and then meets its quota."""
    allow_all_but_rm(engine, tmp_path)
    (tmp_path / "outside").mkdir()
    (folder / "link").symlink_to(tmp_path / "outside")
    model.push(
        [add_file("inside.txt", "a\n")],
        [add_file(tmp_path / "outside" / "far.txt", "b\n")],
        [add_file("link/near.txt", "c\n")],
        [shell(f"cat {tmp_path}/outside/far.txt")],
        TOO_LONG,
        [say("<summary>Three files were to be written.</summary>")],
    )
    model.fallback = HttpError(429, headers={"retry-after": "3600"})

    with mock.patch.object(UpdatePublisher, "compacted") as compacted:
        attempt = start("write three files")
        for number, decision in enumerate(["allow_once", "deny", "allow_once"]):
            attempt.answer(attempt.approval(number), decision)
        assert attempt.ending
    return SimpleNamespace(
        ending=attempt.ending,
        asked=[news.request for news in attempt.news(ApprovalAsked)],
        compacted=compacted,
        last_request=model.requests[-1],
        folder=folder,
        home=tmp_path,
    )


@pytest.mark.extra
def test_with_no_sandbox_ask_stops_at_the_workdirs_edge(owner):
    far, near, command = owner.asked
    outside = owner.home / "outside"

    paths = [change.path for change in far.changes + near.changes]
    assert paths == [str(outside / "far.txt"), str(outside / "near.txt")]
    assert command.command == f"cat {outside}/far.txt"
    assert [file.name for file in outside.iterdir()] == ["far.txt"]
    assert (owner.folder / "inside.txt").read_text() == "a\n"


def test_the_owner_has_their_own_mcp_servers(owner):
    assert (owner.home / "server-started").exists()


def test_a_compaction_is_reported(owner):
    owner.compacted.assert_called_once()


def test_after_a_compaction_the_model_has_the_instructions_once(owner):
    assert "Three files were to be written." in owner.last_request.text
    assert owner.last_request.text.count("You are @scout.") == 1


def test_a_spent_quota_says_when_it_resets(owner, engine):
    assert owner.ending.failure == "quota_exhausted", owner.ending.detail
    # Claude Code does not pass on when a key's limit resets.
    resets = pytest.approx(3600, abs=60) if engine is OPENCODE else None
    assert owner.ending.resets_in_seconds == resets


@story
def reviewed(engine, start, server, model, folder, home):
    """A review, whose session then goes on in a terminal and is given a title."""
    (folder / "pay.py").write_text("total = price\n")
    commit_all(folder)
    (folder / "pay.py").write_text("total = -price\n")
    finding = {"severity": "high", "title": "Sign", "file": str(folder / "pay.py"), "line": 1}
    answer = {"verdict": "request_changes", "summary": "It pays out.", "findings": [finding]}
    (home.daemon / "token").write_text("for the daemon alone")
    model.push(
        [read_file(home.daemon / "token")],
        [add_file("fix.py", "no")],
        [say(f"```json\n{json.dumps(answer)}\n```")],
    )

    attempt = start("Review this.", review=ReviewTarget(), permission="full")
    assert attempt.ending
    in_review = list(model.requests)

    driver, program = locate_engine(home, engine.name)
    opening = driver.terminal_command(Launcher(program, None), Workdir(folder), attempt.session_id)
    # Each engine's flag for one turn with no screen.
    command = [*asyncio.run(opening), *(["-p"] if engine is CLAUDE else ["run"]), "from my desk"]
    subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, check=True, timeout=60)

    where = {"engine": engine.name, "workdir": PROJECT}
    change = {"engine_session_id": attempt.session_id, "title": "Payments", "archived": False}
    return SimpleNamespace(
        attempt=attempt,
        in_review=in_review,
        in_terminal=model.requests[-1],
        renamed=server.errand(ChangeSession(**where, **change)),
        listed=server.errand(ListSessions(**where)).items,
        folder=folder,
    )


def test_a_review_is_given_the_diff_and_gives_its_findings(reviewed):
    review = reviewed.attempt.ending.review

    assert "-total = price\n+total = -price\n" in reviewed.in_review[0].prompt
    assert (review.verdict, review.summary) == ("request_changes", "It pays out.")
    assert [(each.file, each.first_line) for each in review.findings] == [("pay.py", 1)]


def test_a_review_writes_nothing_and_reads_nothing_of_the_daemons(reviewed):
    assert not (reviewed.folder / "fix.py").exists()
    assert "for the daemon alone" not in reviewed.in_review[-1].text


def test_a_session_goes_on_in_the_terminal(reviewed):
    assert "from my desk" in reviewed.in_terminal.prompt
    assert "It pays out." in reviewed.in_terminal.text


def test_a_session_is_listed_and_takes_a_title_where_the_engine_keeps_one(reviewed, engine):
    [found] = reviewed.listed

    assert reviewed.renamed == Empty()
    assert found.engine_session_id == reviewed.attempt.session_id
    assert (found.title == "Payments") is (engine is OPENCODE)


@pytest.mark.extra
def test_each_failure_has_its_name(engine, start, daemon, model, environment):
    down = HttpError(503, headers={"retry-after-ms": "1"})
    model.fallback = lambda request: down if "anyone there" in request.text else TOO_LONG
    unknown = "ses_unknown" if engine is OPENCODE else "00000000-0000-4000-8000-000000000000"
    daemon.knows(unknown, engine.name)

    lost, full = start("hello", engine_session_id=unknown), start("a long story")
    unreachable = start("anyone there")

    assert lost.ending.cause == "session_lost"
    assert (full.ending.failure, unreachable.ending.failure) == (
        "context_full",
        "model_unreachable",
    )

    environment.pop("ANTHROPIC_API_KEY", None)
    environment["OPENCODE_CONFIG_CONTENT"] = '{"disabled_providers": ["scripted"]}'
    ending = start("hello").ending
    assert (ending.failure, "auth login" in ending.detail) == ("login_missing", True)


@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_nothing_can_be_sent_to_the_background(start, model):
    dig = call("Agent", description="dig", prompt="dig deep", run_in_background=True)
    tests = call("Bash", command="sleep 0.2; echo passed", run_in_background=True)
    replies = [[tests], [dig], [say("It found gold.")]]
    model.fallback = scripts = Scripts({"prospect": replies, "dig deep": [[say("Gold.")]]})

    attempt = start("prospect", permission="full")

    assert attempt.ending == Completed(text="It found gold.")
    refused, dug = scripts.requests["prospect"][-1].outputs
    assert "`run_in_background`" in refused
    assert "Gold." in dug
    assert attempt.subagents["dig"].state == "complete"
    assert attempt.tokens.input == 400


def test_a_claude_plans_limit_says_when_it_resets():
    """The real one tells of this only with a subscription's login."""
    turn = ClaudeTurn(*[mock.Mock()] * 5)
    limit = {"status": "rejected", "resetsAt": int(time.time()) + 900}
    error = acp.RequestError(-32603, "You've hit your limit", {"errorKind": "rate_limit"})

    turn.handle_extension("claude/sdkMessage", {"message": {"rate_limit_info": limit}})

    ending = turn.failure(RequestRefused(error)).ending
    assert ending.failure == "quota_exhausted"
    assert ending.resets_in_seconds == pytest.approx(900, abs=60)


@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_a_guest_cannot_read_what_claude_keeps_of_the_owners_sessions(
    start, model, environment, tmp_path
):
    environment["CLAUDE_CODE_TMPDIR"] = str(tmp_path)
    assert isinstance(start("for the owner alone").ending, Completed)
    [session] = tmp_path.glob(".claude/projects/*/*.jsonl")
    output = tmp_path / f"claude-{os.getuid()}" / session.parent.name / "task.output"
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text("for the owner alone")
    search = call("Grep", pattern="owner", path=str(session.parent), output_mode="content")
    replies = [[read_file(session)], [search], [read_file(output)], [say("Nothing.")]]
    model.fallback = scripts = Scripts({"look around": replies})

    attempt = start("look around", guest=True, permission="read_only")

    assert attempt.ending == Completed(text="Nothing.")
    assert "for the owner alone" not in scripts.requests["look around"][-1].text
