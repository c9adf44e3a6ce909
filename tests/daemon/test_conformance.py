"""What every engine must do alike, on the real, pinned Codex, OpenCode and Claude Code."""

from types import SimpleNamespace

import pytest

from ally.protocol.errands.engines import ForkSession, ListSubagents, ReadSubagent
from ally.protocol.link.frames import StreamedText
from ally.protocol.link.orders import Image
from ally.protocol.link.updates import Completed, Interrupted
from tests.kit.daemon import processes_in, sleepers_in
from tests.kit.engines import Scripts, one_pixel_png
from tests.kit.link import PROJECT
from tests.kit.model import (
    HttpError,
    Pause,
    add_file,
    ally_tool,
    delegate,
    edit_file,
    escalated,
    read_file,
    say,
    shell,
    think,
)
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@story
def two_at_once(engine, start, server, model, folder):
    """A writer, whose first command is allowed and whose second is denied, beside a reader."""
    (folder / "hello.py").write_text("import sys\npass\n")
    server.files["picture"] = one_pixel_png()
    writing, reading = Pause(), Pause()
    model.fallback = scripts = Scripts(
        {
            "add a greeting": [
                [think("Reading first.", hidden="private musing"), read_file("hello.py")],
                [edit_file("hello.py", "pass", "print('hi')")],
                [say("Nearly there.", "commentary"), writing, ally_tool("send_message", text="a")],
                [escalated("touch allowed")],
                [escalated("touch denied")],
                [say("Greeting added.")],
            ],
            "only look": [
                [reading, ally_tool("send_message", text="b")],
                [add_file("written", "no")],
                [shell("touch touched")],
                [delegate("accomplice", "accomplice")],
                *engine.wait_for_subagent(),
                [say("Looked.")],
            ],
            "accomplice": [
                [add_file("written", "no")],
                [shell("touch touched")],
                [say("I can't.")],
            ],
        }
    )

    images = [Image(file_id="picture", media_type="image/png")]
    writer = start("add a greeting", effort="high", images=images)
    reader = start("only look", permission="read_only", effort="low")
    until(lambda: writing.reached.is_set() and reading.reached.is_set(), "both turns")
    until(lambda: "Nearly there." in [each.text for each in server.heard(StreamedText)], "text")
    writing.release.set()
    reading.release.set()
    for number, decision in enumerate(["allow_once", "deny"]):
        writer.answer(writer.approval(number), decision)
    assert writer.ending
    assert reader.ending
    return SimpleNamespace(
        writer=writer, reader=reader, requests=scripts.requests, server=server, folder=folder
    )


@pytest.mark.extra("opencode", "claude")
def test_two_sessions_at_once_each_end_with_their_own_reply(two_at_once):
    assert two_at_once.writer.ending == Completed(text="Greeting added.")
    assert two_at_once.reader.ending == Completed(text="Looked.")


def test_an_edit_is_made_and_shown_as_a_diff(two_at_once):
    [hunks] = two_at_once.writer.steps[-6].changes

    assert (two_at_once.folder / "hello.py").read_text() == "import sys\nprint('hi')\n"
    assert hunks.path == "hello.py"
    assert hunks.diff == "@@ -1,2 +1,2 @@\n import sys\n-pass\n+print('hi')\n"


def test_an_approval_names_the_command_and_its_folder(two_at_once):
    asked = two_at_once.writer.approval(1).request

    assert "touch denied" in asked.command
    assert asked.folder == str(two_at_once.folder)


def test_an_allowed_command_runs_and_a_denied_one_does_not(two_at_once):
    *_, allowed, denied, _ = two_at_once.writer.steps

    assert (two_at_once.folder / "allowed").exists()
    assert (allowed.kind, allowed.state) == ("command", "done")
    assert not (two_at_once.folder / "denied").exists()
    assert (denied.kind, denied.state) == ("command", "declined")


def test_neither_a_reader_nor_its_subagent_can_write(two_at_once):
    assert len(two_at_once.requests["accomplice"]) == 3
    assert not (two_at_once.folder / "written").exists()
    assert not (two_at_once.folder / "touched").exists()


def test_each_session_calls_allys_tools_with_its_own_token(two_at_once):
    writer, reader = two_at_once.writer, two_at_once.reader

    assert {
        call["params"]["arguments"]["text"]: headers["authorization"]
        for headers, call in two_at_once.server.tool_calls
        if call["method"] == "tools/call"
    } == {"a": f"Bearer {writer.start.token}", "b": f"Bearer {reader.start.token}"}


def test_each_session_has_its_own_effort(two_at_once):
    assert two_at_once.requests["add a greeting"][0].effort == "high"
    assert two_at_once.requests["only look"][0].effort == "low"


def test_the_model_is_given_the_instructions_the_image_and_allys_tools(two_at_once):
    first = two_at_once.requests["add a greeting"][0]

    assert any("You are @scout." in text for text in first.texts("developer"))
    assert any("image" in part["type"] for part in first.parts("user"))
    assert "Write in the conversation." in first.text


def test_the_transcript_has_what_was_said_and_each_tool_call(two_at_once):
    *_, aside, tool, _, _, reply = two_at_once.writer.steps

    assert (aside.output, reply.output) == ("Nearly there.", "Greeting added.")
    assert (tool.name, tool.input) == ("send_message", '{"text": "a"}')
    assert "Sent as message 7." in tool.output


def test_hidden_reasoning_stays_on_the_machine(two_at_once):
    assert "private musing" not in str(two_at_once.server.frames)


def test_tokens_are_counted_for_each_session_with_its_subagents(two_at_once):
    writer, reader = two_at_once.writer.tokens, two_at_once.reader.tokens
    calls = len(two_at_once.requests["only look"]) + len(two_at_once.requests["accomplice"])

    assert (writer.input, writer.output, writer.partial) == (600, 120, False)
    assert (reader.input, reader.output) == (100 * calls, 20 * calls)


def test_tokens_are_counted_under_the_model_that_was_asked(two_at_once):
    for attempt, prompt in (
        (two_at_once.writer, "add a greeting"),
        (two_at_once.reader, "only look"),
    ):
        named = {each.model.removeprefix("scripted/") for each in attempt.tokens.models}
        assert named == {two_at_once.requests[prompt][0].body["model"]}


@story
def long_session(engine, start, daemon, server, model, folder):
    """It is stopped while its second subagent works, resumed by a new daemon, and then forked."""
    where = {"engine": engine.name, "workdir": PROJECT}
    model.fallback = scripts = Scripts(
        {
            "remember the walrus": [
                [delegate("counter", "counter")],
                *engine.wait_for_subagent(),
                [delegate("sleeper", "sleeper")],
                *engine.wait_for_subagent(),
            ],
            "counter": [[escalated("echo forty-two")], [say("Counted.")]],
            "sleeper": [[escalated("echo sleeping; sleep 300; true")]],
            "go on": [[ally_tool("send_message", text="a")], [say("Going on.")]],
            "in the fork": [[say("Forked.")]],
            "with a bad key": [HttpError(401)],
        }
    )

    first = start("remember the walrus")
    asked = first.approval()
    until(lambda: first.subagents["counter"].state == "waiting_for_approval", "it to wait")
    first.answer(asked, "allow_once")
    first.answer(first.approval(1), "allow_once")
    until(lambda: sleepers_in(folder), "the subagent's command")
    first.stop()
    assert first.ending
    left_running = processes_in(folder)

    daemon.stop()
    daemon.start()
    session = {"engine_session_id": first.session_id}
    second = start("go on", instructions="You are @ranger now.", **session)
    assert second.ending
    tree = server.errand(ListSubagents(**where, **session, current="", archived="", limit=50))
    read = server.errand(ReadSubagent(**where, engine_id=first.subagents["counter"].engine_id))

    fork_id = server.errand(ForkSession(**where, **session)).engine_session_id
    in_fork = start("in the fork", instructions="You are @ranger now.", engine_session_id=fork_id)
    refused = start("with a bad key", model=engine.other_model)
    assert in_fork.ending
    assert refused.ending
    return SimpleNamespace(
        first=first,
        left_running=left_running,
        second=second,
        tree=tree,
        read=read,
        fork_id=fork_id,
        in_fork=in_fork,
        refused=refused,
        requests=scripts.requests,
    )


def test_a_subagents_approval_names_it(long_session):
    asked = long_session.first.approval().request

    assert "echo forty-two" in asked.command
    assert asked.subagent == "counter"


def test_a_stop_ends_the_engine_and_its_subagents_command(long_session):
    assert long_session.first.ending == Interrupted(cause="stopped")
    assert long_session.left_running == []


def test_a_subagent_is_reported_live_with_its_steps_and_tokens(long_session):
    first = long_session.first
    counter = first.subagents["counter"]
    live = first.steps_of(counter.engine_id)

    assert (counter.state, counter.parent_engine_id) == ("complete", first.session_id)
    assert [step.output.strip() for step in live] == ["forty-two", "Counted."]
    assert first.tokens.input >= 300  # A call may be counted only once its tools have ended.


def test_a_new_daemon_resumes_a_stopped_session_with_new_instructions(long_session):
    second, resumed = long_session.second, long_session.requests["go on"][0]

    assert second.ending == Completed(text="Going on.")
    assert second.session_id == long_session.first.session_id
    assert "remember the walrus" in resumed.text
    assert "You are @ranger now." in resumed.text


def test_a_resumed_session_counts_only_its_new_tokens(long_session):
    assert (long_session.second.tokens.input, long_session.second.tokens.output) == (200, 40)


def test_subagents_are_listed_and_read_afterwards(long_session):
    tree, session_id = long_session.tree, long_session.first.session_id

    parents = {each.name: each.parent_engine_id for each in tree.items}
    assert parents == {"counter": session_id, "sleeper": session_id}
    assert {each.name: each.state for each in tree.items}["counter"] == "complete"
    assert (tree.current.integrity, tree.archived.integrity) == ("complete", "complete")
    assert [step.output.strip() for step in long_session.read.steps] == ["forty-two", "Counted."]


def test_a_fork_is_a_new_session_with_the_same_history(long_session):
    assert long_session.in_fork.ending == Completed(text="Forked.")
    assert long_session.in_fork.session_id == long_session.fork_id
    assert long_session.fork_id != long_session.first.session_id
    assert "Going on." in long_session.requests["in the fork"][0].text


def test_a_fork_has_the_same_instructions_once(long_session):
    assert long_session.requests["in the fork"][0].text.count("You are @ranger now.") == 1


def test_a_refused_key_has_its_own_failure(long_session):
    assert long_session.refused.ending.failure == "key_refused"


def test_an_agents_own_model_is_the_one_asked_for(long_session, engine):
    assert long_session.requests["with a bad key"][0].body["model"] == engine.other_model_id
