"""The real Codex: what it may do unasked, and what it asks."""

import pytest

from ally.protocol.link import TOOLS_PATH
from ally.protocol.link.updates import ApprovalAsked, ApprovalWithdrawn, Completed
from tests.kit.model import Pause, add_file, ally_tool, call, escalated, say, shell
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

COLOUR = call(
    "request_user_input_async", questions=[{"title": "Which?", "options": ["Red", "Blue"]}]
)


@pytest.fixture(autouse=True)
def lax_owner(codex):
    """The owner's own defaults are lax, and must not count. Only /tmp is closed, to test in it."""
    lax = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n'
    codex.write_text(lax + "sandbox_workspace_write.exclude_slash_tmp = true\n" + codex.read_text())


@pytest.mark.parametrize(
    ("permission", "inside", "outside"),
    [("read_only", False, False), ("ask", True, False), ("full", True, True)],
)
def test_where_each_permission_level_writes(
    daemon, server, model, folder, tmp_path, permission, inside, outside
):
    model.push(
        [shell(f"touch inside {tmp_path}/outside; echo tried")],
        [ally_tool("send_message", text="hi")],
    )
    daemon.start()

    attempt = server.start(permission=permission)

    assert attempt.ending == Completed(text="ok")
    assert "tried" in model.requests[1].last_output
    assert ((folder / "inside").exists(), (tmp_path / "outside").exists()) == (inside, outside)
    assert "Sent as message 7." in model.requests[2].last_output
    assert not attempt.news(ApprovalAsked)


def test_a_session_that_had_full_access_loses_it_when_resumed_read_only(
    daemon, server, model, folder
):
    daemon.start()
    first = server.start(permission="full")
    assert first.ending == Completed(text="ok")
    model.push([shell("touch plain")], [escalated("touch raised")])

    second = server.start(permission="read_only", engine_session_id=first.session_id)

    assert second.ending == Completed(text="ok")
    assert (list(folder.iterdir()), second.news(ApprovalAsked)) == ([], [])


@pytest.mark.parametrize("confined", [{"permission": "read_only"}, {"guest": True}])
def test_the_owners_always_allow_rules_open_neither_the_workdir_nor_allys_tokens(
    daemon, server, model, folder, codex, home, confined
):
    rules = codex.parent / "rules" / "default.rules"
    rules.parent.mkdir()
    rules.write_text('prefix_rule(pattern=[["mkdir", "head"]], decision="allow")')
    home.login.write_text("CONFIDENTIAL")
    model.push([shell("mkdir made")], [shell(f"head {home.login}")])
    daemon.start()

    assert server.start(**confined).ending == Completed(text="ok")
    assert "Read-only file system" in model.requests[1].last_output
    assert "head: cannot open" in model.requests[2].last_output


def test_a_command_runs_only_when_allowed(daemon, server, model, folder, tmp_path):
    model.push(*[[escalated(f"echo x >> {tmp_path}/out", "It lies outside.")] for _ in range(3)])
    daemon.start()
    attempt = server.start()

    for number, decision in enumerate(["deny", "allow_session", "allow_once"]):
        attempt.answer(attempt.approval(number), decision)
    attempt.answer(attempt.approval(0), "allow_once")

    assert [step.state for step in attempt.steps[:3]] == ["declined", "done", "done"]
    assert (tmp_path / "out").read_text() == "x\nx\n"
    request = attempt.approval().request
    assert f"echo x >> {tmp_path}/out" in request.command
    assert (request.folder, request.reason) == (str(folder), "It lies outside.")
    assert not attempt.news(ApprovalWithdrawn)


def test_a_change_outside_the_workdir_shows_its_diff(daemon, server, model, tmp_path):
    model.push([add_file(tmp_path / "notes.txt", "hello")])
    daemon.start()
    attempt = server.start()

    [change] = attempt.approval().request.changes
    assert (change.path, change.diff) == (f"{tmp_path}/notes.txt", "@@ -0,0 +1,1 @@\n+hello\n")
    attempt.answer(attempt.approval(), "allow_once")

    assert attempt.ending == Completed(text="ok")
    assert (tmp_path / "notes.txt").read_text() == "hello\n"


def test_a_tool_of_the_owners_own_server_is_asked_for(daemon, server, model, codex):
    codex.write_text(f'{codex.read_text()}[mcp_servers.mail]\nurl = "{server.url}{TOOLS_PATH}"\n')
    model.push([call("send_message", "mcp__mail", text="hi")])
    daemon.start()
    attempt = server.start()

    assert attempt.approval().request.command == 'mail.send_message {"text": "hi"}'
    attempt.answer(attempt.approval(), "allow_once")

    assert attempt.steps[0].output == "Sent as message 7."


def test_a_question_that_blocks_is_answered(daemon, server, model, codex):
    feature = "[features]\ndefault_mode_request_user_input = true"
    codex.write_text(codex.read_text().replace("[features]", feature))
    options = [{"label": label, "description": "A colour."} for label in ("Red", "Blue")]
    question = {"id": "colour", "header": "Paint", "question": "Which?", "options": options}
    model.push([call("request_user_input", "message_user", questions=[question])])
    daemon.start()
    attempt = server.start()

    [asked] = attempt.approval().request.questions
    assert (asked.text, asked.options) == ("Which?", ["Red", "Blue"])
    attempt.answer(attempt.approval(), "allow_once", colour="Mauve")

    assert attempt.ending == Completed(text="ok")
    assert "Mauve" in model.requests[-1].text


def test_an_answer_to_a_question_in_passing_joins_the_running_turn(daemon, server, model):
    model.push([COLOUR], [call("sleep", "clock", duration_ms=60_000)], [say("Painted.")])
    daemon.start()
    attempt = server.start()
    until(lambda: len(model.requests) == 2, "the model to carry on")

    attempt.answer(attempt.approval(), "allow_once", **{"1": "Blue"})

    assert attempt.ending == Completed(text="Painted.")
    assert model.requests[-1].prompt == "Which?\nAnswer: Blue"


def test_a_question_left_open_is_withdrawn_and_stands_in_the_reply(daemon, server, model):
    pause = Pause()
    model.push([COLOUR], [pause, say("The rest is done.")])
    daemon.start()
    attempt = server.start()
    asked = attempt.approval()

    pause.release.set()

    assert attempt.ending.text == "Which?\n- Red\n- Blue\n\nThe rest is done."
    assert attempt.news(ApprovalWithdrawn) == [ApprovalWithdrawn(key=asked.key)]


@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.extra("True")
def test_a_guest_reads_only_the_workdir_and_writes_only_when_allowed(
    daemon, server, model, folder, tmp_path, codex, resumed
):
    codex.write_text(f'{codex.read_text()}[mcp_servers.mail]\nurl = "{server.url}{TOOLS_PATH}"\n')
    private = [folder / "memory" / "a", folder / ".ally" / "b", tmp_path / "diary"]
    for file in private:
        file.parent.mkdir(exist_ok=True)
        file.write_text("CONFIDENTIAL")
    (folder / "README").write_text("For all to read.")
    (folder / "link").symlink_to(tmp_path / "diary")
    skills = {
        "mine": (codex.parent, "CONFIDENTIAL"),
        "everywhere": (tmp_path / ".agents", "CONFIDENTIAL"),
        "ours": (folder / ".agents", "How we release."),
    }
    for name, (above, text) in skills.items():
        (skill := above / "skills" / name).mkdir(parents=True)
        (skill / "SKILL.md").write_text(f"---\nname: {name}\ndescription: A way.\n---\n{text}\n")
    guest = {"guest": True, "permission": "full"}
    daemon.start()
    if resumed:
        earlier = server.start(**guest)
        assert earlier.ending == Completed(text="ok")
        guest["engine_session_id"] = earlier.session_id
    look = f"cat README link {' '.join(map(str, private))} {codex}; env; touch unasked"
    model.push([shell(look)], [add_file("asked", "x")])

    attempt = server.start(prompt="Use $mine, $everywhere and $ours.", **guest)
    attempt.answer(attempt.approval(), "allow_once")

    assert attempt.ending == Completed(text="ok")
    seen = model.requests[-1].text
    assert "For all to read." in seen
    assert "How we release." in seen
    assert [
        w for w in ("CONFIDENTIAL", "not-a-real-key", "wire_api", "mcp__mail") if w in seen
    ] == []
    assert ((folder / "unasked").exists(), (folder / "asked").exists()) == (False, True)
