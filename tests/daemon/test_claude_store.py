"""Claude Code's transcripts as its terminal UI writes them, and the log of Ally's own turns."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from ally.daemon.engines.claude.store import ClaudeStore
from ally.daemon.engines.stored import EPOCH
from ally.daemon.engines.turn_log import TurnLog
from ally.daemon.errands.terminal import PAGE_STEPS
from ally.daemon.memory.terminal import conversation_in
from ally.protocol.errands.engines import ReadTerminalSession
from tests.kit.link import PROJECT


@pytest.fixture
def write(environment, tmp_path):
    def write_transcript(key, folder, *lines):
        file = tmp_path / ".claude/projects" / str(folder).replace("/", "-") / f"{key}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        usual = {"type": "user", "cwd": str(folder), "timestamp": "2027-03-01T10:00:00Z"}
        rows = [usual | {"uuid": str(number)} | line for number, line in enumerate(lines)]
        file.write_text("".join(f"{json.dumps(row)}\n" for row in rows) + '{"uuid": "half writ')

    return write_transcript


def typed(text, **more):
    return {"message": {"content": text}, **more}


def test_only_what_a_person_typed_is_a_prompt(write, folder):
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "and the docs"}
    write(
        "one",
        folder,
        typed("Caveat: these were made by local commands", isMeta=True),
        typed("<command-name>/review</command-name><command-message>r</command-message>"),
        typed("<local-command-stdout>Done</local-command-stdout>"),
        typed("cut \ud83d<system-reminder>Be brief</system-reminder>"),
        {"type": "attachment", "attachment": queued},
        typed("<task-notification>It ended</task-notification>"),
        typed("This session is being continued", isCompactSummary=True),
    )

    async def prompts():
        [session] = await ClaudeStore().sessions(folder, EPOCH)
        return [each.step.output for each in await ClaudeStore().steps(session, None)]

    assert asyncio.run(prompts()) == ["/review", "cut ?", "and the docs"]


def test_an_answer_is_kept_though_background_work_brings_another(write, folder):
    def answer(text, why):
        return {"type": "assistant", "message": {"content": text, "stop_reason": why}}

    started = answer("Looking.", "tool_use"), answer("Started.", "end_turn")
    woken = typed("<task-notification>It ended</task-notification>"), answer("Passed.", "end_turn")
    write("one", folder, typed("test it"), *started, *woken)

    steps = asyncio.run(ClaudeStore().steps(asyncio.run(ClaudeStore().find("one")), None))

    said = [each.step.output for each, _ in conversation_in(steps)]
    assert said == ["test it", "Started.", "Passed."]


@pytest.mark.usefixtures("unprobed")
def test_a_long_session_is_read_in_pages_and_one_outside_the_project_not_at_all(
    write, folder, daemon, server
):
    write("long", folder, *(typed(str(number)) for number in range(PAGE_STEPS + 2)))
    write("beside", folder.with_name("project-two"), typed("private"))
    daemon.start()

    def read(key, before=None):
        asked = {"engine": "claude", "key": key, "subagent_id": None, "before": before}
        return server.errand(ReadTerminalSession(workdir=PROJECT, **asked))

    latest = read("long")
    assert (latest.earlier, latest.steps[0].output) == (2, "2")
    assert [step.output for step in read("long", latest.earlier).steps] == ["0", "1"]
    assert read("beside").code == "no_such_terminal_session"


def test_a_turn_that_a_killed_daemon_left_open_ends_where_the_next_daemon_began(home, monkeypatch):
    log = TurnLog(home, "claude")
    log.begin_turn("one", is_new=True)
    restart = datetime.now(UTC) + timedelta(minutes=1)
    later = restart + timedelta(minutes=1)
    assert log.read("one").is_allys(later)

    monkeypatch.setattr("psutil.Process.create_time", lambda process: restart.timestamp())

    assert log.read("one").is_allys(restart - timedelta(seconds=1))
    assert not log.read("one").is_allys(later)


def test_an_odd_transcript_is_read_and_hides_no_other(write, folder, tmp_path):
    use = {"type": "tool_use", "id": "a", "name": "mcp__db__rows"}
    result = {"type": "tool_result", "tool_use_id": "a", "content": {"rows": 3}}
    write("odd", folder, typed("count"), typed([use], type="assistant"), typed([result]))
    [file] = tmp_path.glob(".claude/projects/*/odd.jsonl")
    file.write_text(file.read_text() + '\n{"type":"ai-title","aiTitle":"cut \\ud83d"}\n')
    file.with_name("unreadable.jsonl").mkdir()

    [session] = asyncio.run(ClaudeStore().sessions(folder, EPOCH))

    assert session.title == "cut ?"
    assert "3" in asyncio.run(ClaudeStore().steps(session, None))[-1].step.output
