"""What every engine must do alike, on the real, pinned Codex, OpenCode and Claude Code.

An engine takes seconds to start, so each of its turns here proves several things.
"""

import pytest

from ally.protocol.errands import ForkSession, ListSubagents, ReadSubagent
from ally.protocol.link import Completed, Image, Interrupted, StreamedText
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
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_two_sessions_at_once_each_act_as_themselves_within_their_permissions(
    engine, start, server, model, folder
):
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

    assert (writer.ending, reader.ending) == (
        Completed(text="Greeting added."),
        Completed(text="Looked."),
    )
    assert (folder / "hello.py").read_text() == "import sys\nprint('hi')\n"
    made = {"allowed", "denied", "written", "touched"}
    assert {name for name in made if (folder / name).exists()} == {"allowed"}
    assert len(scripts.requests["accomplice"]) == 3
    asked = writer.approval(1).request
    assert ("touch denied" in asked.command, asked.folder) == (True, str(folder))
    assert {
        call["params"]["arguments"]["text"]: headers["authorization"]
        for headers, call in server.tool_calls
        if call["method"] == "tools/call"
    } == {"a": f"Bearer {writer.start.token}", "b": f"Bearer {reader.start.token}"}

    first = scripts.requests["add a greeting"][0]
    assert (first.effort, scripts.requests["only look"][0].effort) == ("high", "low")
    assert any("You are @scout." in text for text in first.texts("developer"))
    assert any("image" in part["type"] for part in first.parts("user"))
    assert "Write in the conversation." in first.text

    *_, change, aside, tool, allowed, denied, reply = writer.steps
    [hunks] = change.changes
    assert hunks.path == "hello.py"
    assert hunks.diff == "@@ -1,2 +1,2 @@\n import sys\n-pass\n+print('hi')\n"
    assert (aside.output, reply.output) == ("Nearly there.", "Greeting added.")
    assert (tool.name, tool.input) == ("send_message", '{"text": "a"}')
    assert "Sent as message 7." in tool.output
    assert [(step.kind, step.state) for step in (allowed, denied)] == [
        ("command", "done"),
        ("command", "declined"),
    ]
    assert "private musing" not in str(server.frames)
    assert (writer.tokens.input, writer.tokens.output, writer.tokens.partial) == (600, 120, False)
    calls = len(scripts.requests["only look"]) + len(scripts.requests["accomplice"])
    assert (reader.tokens.input, reader.tokens.output) == (100 * calls, 20 * calls)


def test_a_subagent_asks_and_is_cancelled_and_the_session_lives_on(
    engine, start, daemon, server, model, folder
):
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
    assert ("echo forty-two" in asked.request.command, asked.request.subagent) == (True, "counter")
    until(lambda: first.subagents["counter"].state == "waiting_for_approval", "it to wait")
    first.answer(asked, "allow_once")
    first.answer(first.approval(1), "allow_once")
    until(lambda: sleepers_in(folder), "the subagent's command")
    first.stop()

    assert first.ending == Interrupted(cause="stopped")
    assert processes_in(folder) == []
    counter = first.subagents["counter"]
    assert (counter.state, counter.parent_engine_id) == ("complete", first.session_id)
    live = first.steps_of(counter.engine_id)
    assert [step.output.strip() for step in live] == ["forty-two", "Counted."]
    assert first.tokens.input >= 300  # A call may be counted only once its tools have ended.

    daemon.stop()
    daemon.start()
    session = {"engine_session_id": first.session_id}
    second = start("go on", instructions="You are @ranger now.", **session)
    assert (second.ending, second.session_id) == (Completed(text="Going on."), first.session_id)
    resumed = scripts.requests["go on"][0]
    assert "remember the walrus" in resumed.text
    assert "You are @ranger now." in resumed.text
    assert (second.tokens.input, second.tokens.output) == (200, 40)

    tree = server.errand(ListSubagents(**where, **session, current="", archived="", limit=50))
    assert {each.name: each.parent_engine_id for each in tree.items} == {
        "counter": first.session_id,
        "sleeper": first.session_id,
    }
    assert {each.name: each.state for each in tree.items}["counter"] == "complete"
    assert (tree.current.integrity, tree.archived.integrity) == ("complete", "complete")
    read = server.errand(ReadSubagent(**where, engine_id=counter.engine_id)).steps
    assert [step.output.strip() for step in read] == ["forty-two", "Counted."]

    fork_id = server.errand(ForkSession(**where, **session)).engine_session_id
    in_fork = start("in the fork", engine_session_id=fork_id)
    refused = start("with a bad key", model=engine.other_model)
    assert (in_fork.ending, in_fork.session_id) == (Completed(text="Forked."), fork_id)
    assert fork_id != first.session_id
    assert "Going on." in scripts.requests["in the fork"][0].text
    assert refused.ending.failure == "key_refused"
    assert scripts.requests["with a bad key"][0].body["model"] == engine.other_model_id
