"""The sessions that an owner runs in a real engine's terminal: read, and archived if they wish."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from ally.daemon.core.folders import Folder
from ally.daemon.memory import archive
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.registry import remember_project
from ally.daemon.projects.trust import TERMINAL_MEMORY, approve
from ally.protocol.errands.engines import (
    ForkSession,
    ListTerminalSessions,
    ReadTerminalSession,
    ReadTerminalWork,
)
from ally.protocol.link.updates import Completed
from tests.kit.codex import own_codex
from tests.kit.daemon import until_exited
from tests.kit.engines import CODEX, Scripts, at_the_desk
from tests.kit.link import PROJECT
from tests.kit.model import Pause, delegate, say, shell
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

TOKEN = "ghp_0123456789abcdefghijABCDEFGHIJ"
TIDY = f"tidy up with {TOKEN}"


def archived(folder):
    days = archive.days(Folder(folder))
    return [each for day in days for each in archive.read_day(Folder(folder), day, {}).records]


def catch_up(server):
    since = datetime.now(UTC) - timedelta(days=1)
    return server.errand(ReadTerminalWork(workdir=PROJECT, owner="lin", since=since))


def listed(server):
    found = server.errand(ListTerminalSessions(workdir=PROJECT))
    assert found.problems == []
    return [each.session for each in found.items]


def read(server, engine, key, subagent_id=None):
    asked = {"engine": engine.name, "key": key, "subagent_id": subagent_id, "before": None}
    return server.errand(ReadTerminalSession(workdir=PROJECT, **asked))


def remember_terminal(home, folder):
    (folder / "ally.toml").write_text("memory.terminal = true\n")
    approve(AllowanceStore(home, "project"), [TERMINAL_MEMORY])


def transcripts(environment_home):
    return {path: path.read_bytes() for path in environment_home.glob(".c*/[ps]*/**/*.jsonl")}


@story
def desk(engine, start, server, model, environment, folder, home, tmp_path):
    """The owner works below the project, and Ally in its folder."""
    tidying = [
        [say("Looking.", "commentary"), shell(f"echo {TOKEN}")],
        [delegate("scout", "scout")],
    ]
    model.fallback = Scripts(
        {
            "tidy up": [*tidying, *engine.wait_for_subagent(), [say("Tidied.")]],
            "scout": [[say("Scouted.")]],
            "from the chat": [],
        }
    )
    remember_terminal(home, folder)
    # In the background, Claude Code's subagent would add a turn or not, by when it ends.
    waiting = {**environment, "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}
    at_the_desk(engine, waiting, folder / "src", TIDY)
    assert start("from the chat").ending == Completed(text="ok")
    until_exited(folder)
    before = transcripts(tmp_path)
    sessions = listed(server)
    whole = read(server, engine, sessions[0].key)
    scout = read(server, engine, sessions[0].key, whole.subagents[0].engine_id)
    work = catch_up(server)
    changed = transcripts(tmp_path) != before
    return SimpleNamespace(**locals(), records=archived(folder))


def test_the_owners_sessions_are_listed_and_allys_are_not(desk):
    assert [(each.engine, each.folder) for each in desk.sessions] == [(desk.engine.name, "src")]


def test_a_session_is_read_with_its_prompts_and_commands(desk):
    first, last = desk.whole.steps[0], desk.whole.steps[-1]
    assert (first.kind, first.output.strip()) == ("prompt", "tidy up with [hidden]")
    assert (last.kind, last.output) == ("message", "Tidied.")
    assert [s.output.strip() for s in desk.whole.steps if s.kind == "command"] == ["[hidden]"]


def test_its_subagent_is_read_too(desk):
    [scout] = desk.whole.subagents
    assert (scout.name, scout.state) == ("scout", "complete")
    assert scout.parent_engine_id == desk.sessions[0].key
    assert desk.scout.steps[-1].output == "Scouted."


def test_no_secret_leaves_the_machine(desk):
    assert TOKEN not in repr((desk.sessions, desk.whole, desk.work, desk.records))


def test_reading_changes_no_transcript(desk):
    assert not desk.changed


def test_what_was_asked_and_answered_is_archived(desk):
    said = [(each.kind, each.author, each.text.strip()) for each in desk.records]
    assert said == [
        ("input", "lin", "tidy up with [hidden]"),
        ("output", desk.engine.name, "Tidied."),
    ]
    assert desk.work.records == desk.records


@pytest.mark.extra("opencode", "claude")
def test_only_what_the_owner_typed_is_archived_once_of_a_session_that_ally_shares(
    engine, start, server, environment, folder, home
):
    remember_terminal(home, folder)
    first = start("from the chat")
    assert first.ending == Completed(text="ok")
    session = first.session_id
    assert start("and more", engine_session_id=session).ending == Completed(text="ok")
    assert listed(server) == []
    until_exited(folder)
    at_the_desk(engine, environment, folder, "from the desk", session)
    assert start("from the chat again", engine_session_id=session).ending == Completed(text="ok")
    assert [each.key for each in listed(server)] == [session]
    fork = ForkSession(workdir=PROJECT, engine=engine.name, engine_session_id=session)
    copy = server.errand(fork).engine_session_id
    at_the_desk(engine, environment, folder, "in the copy", copy)

    catch_up(server)
    catch_up(server)

    said = [each.text.strip() for each in archived(folder)]
    assert said == ["from the desk", "ok", "in the copy", "ok"]


@pytest.mark.extra("opencode", "claude")
def test_only_this_projects_work_is_archived_and_only_once_the_owner_has_approved(
    engine, start, server, environment, folder, home, tmp_path
):
    (folder / "ally.toml").write_text("memory.terminal = true\n")  # As an agent could.
    at_the_desk(engine, environment, folder, "too early")
    assert (catch_up(server).records, archived(folder)) == ([], [])

    remember_terminal(home, folder)
    (folder / "nested").mkdir()
    remember_project(home, "nested", folder / "nested")
    beside = folder.with_name(f"{folder.name}-two")
    for place, prompt in {folder: "in time", folder / "nested/deep": "no", beside: "no"}.items():
        at_the_desk(engine, environment, place, prompt)

    assert [each.text.strip() for each in catch_up(server).records] == ["in time", "ok"]
    assert sorted(each.folder for each in listed(server)) == ["", "", "nested/deep"]
    (folder / "ally.toml").write_text("memory.terminal = false\n")
    assert catch_up(server).records == []


@pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"])
def test_reading_goes_on_after_a_clock_that_ran_ahead_is_corrected(
    engine, start, server, environment, folder, home, monkeypatch
):
    remember_terminal(home, folder)
    with monkeypatch.context() as patch:
        ahead = SimpleNamespace(now=lambda zone: datetime.now(zone) + timedelta(days=30))
        patch.setattr("ally.daemon.memory.terminal.datetime", ahead)
        catch_up(server)
    at_the_desk(engine, environment, folder, "back in time")

    assert [each.text for each in catch_up(server).records] == ["back in time", "ok"]


@pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"])
def test_a_thread_of_an_older_codex_is_read_and_a_damaged_one_costs_no_other(
    engine, start, server, environment, folder, home, tmp_path
):
    remember_terminal(home, folder)
    with own_codex(folder) as codex:
        older = codex("thread/start", cwd=str(folder), historyMode="legacy")["thread"]["id"]
        prompt = [{"type": "text", "text": "as it used to be"}]
        codex("turn/start", through="turn/completed", threadId=older, input=prompt)
    at_the_desk(engine, environment, folder, "lost in a crash")
    [damaged] = (path for path in transcripts(tmp_path) if older not in path.name)
    damaged.write_bytes(damaged.read_bytes()[:500])

    work = catch_up(server)

    assert [each.output for each in read(server, engine, older).steps] == ["as it used to be", "ok"]
    assert [each.text for each in work.records] == ["as it used to be", "ok"]
    [problem] = work.problems
    assert "lost in a crash" in problem.message


@pytest.mark.extra("opencode", "claude")
def test_narration_in_a_turn_that_is_under_way_is_not_archived_as_its_answer(
    engine, start, server, model, environment, folder, home
):
    remember_terminal(home, folder)
    thinking = Pause()
    model.push([say("Looking.", "commentary"), thinking, shell("true")], [say("Found it.")])
    with ThreadPoolExecutor() as desk:
        desk.submit(at_the_desk, engine, environment, folder, "find it")
        until(thinking.reached.is_set, "the narration")
        until(lambda: catch_up(server).records, "the prompt")
        catch_up(server)
        thinking.release.set()

    assert [each.text.strip() for each in catch_up(server).records] == ["find it", "Found it."]
