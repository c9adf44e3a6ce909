"""The real Codex: what the model is sent, and what the server is told."""

import base64
import socket
import struct
import subprocess
import zlib

import pytest

from ally.protocol.link import CALL_KEY_HEADER
from ally.protocol.link.frames import Hello, StreamedText
from ally.protocol.link.orders import Image
from ally.protocol.link.updates import Completed
from tests.kit.daemon import MACHINE_TOKEN, PERSON_TOKEN
from tests.kit.model import Pause, add_file, ally_tool, edit_file, patch, say, shell, think
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("codex", "unprobed")]


@pytest.mark.usefixtures("probed")
def test_a_turn_edits_a_file_calls_a_tool_and_replies(daemon, server, model, folder):
    (folder / "hello.py").write_text("import sys\npass\n")
    model.push(
        [think("Reading first.", hidden="private musing"), shell("cat hello.py")],
        [say("Editing.", "commentary"), edit_file("hello.py", "pass", "print('hi')")],
        [ally_tool("send_message", text="halfway")],
        [say("Done.")],
    )
    daemon.start()

    attempt = server.start("add a greeting")

    assert attempt.ending == Completed(text="Done.")
    assert (folder / "hello.py").read_text() == "import sys\nprint('hi')\n"
    first = model.requests[0]
    assert first.prompt == "add a greeting"
    assert any("You are @scout." in text for text in first.texts("developer"))
    assert "mcp__ally.send_message" in first.tool_names
    assert "Write in the conversation." in first.text
    assert "Sent as message 7." in model.requests[-1].last_output
    reasoning, command, aside, change, tool, reply = attempt.steps
    assert (reasoning.kind, reasoning.output) == ("reasoning", "Reading first.")
    assert ("cat hello.py" in command.input, command.output) == (True, "import sys\npass\n")
    assert (aside.output, reply.output) == ("Editing.", "Done.")
    assert change.changes[0].path == "hello.py"
    assert change.changes[0].diff == "@@ -1,2 +1,2 @@\n import sys\n-pass\n+print('hi')\n"
    assert (tool.name, tool.input) == ("send_message", '{"text": "halfway"}')
    assert {step.state for step in attempt.steps} == {"done"}
    assert "private musing" not in str(server.frames)
    [found] = server.heard(Hello)[0].engines
    assert (found.engine, found.version, found.logged_in) == ("codex", "0.177.3", True)


def test_diffs_of_new_and_deleted_files_are_ones_that_git_applies(
    daemon, server, model, folder, tmp_path
):
    copy = tmp_path / "copy"
    copy.mkdir()
    for place in (folder, copy):
        (place / "old.txt").write_text("one\nno newline")
    model.push([add_file("new.txt", "a\n\nb")], [patch("*** Delete File: old.txt")], [say("ok")])
    daemon.start()

    added, deleted = [change for step in server.start().steps for change in step.changes]

    whole = (
        f"--- /dev/null\n+++ b/new.txt\n{added.diff}--- a/old.txt\n+++ /dev/null\n{deleted.diff}"
    )
    subprocess.run(["git", "apply"], input=whole, text=True, cwd=copy, check=True)
    assert {file.name: file.read_text() for file in copy.iterdir()} == {"new.txt": "a\n\nb\n"}


def test_text_streams_in_few_frames_while_the_turn_runs(daemon, server, model):
    text, pause = "word " * 600, Pause()
    model.push([say(text), pause])
    daemon.start()

    attempt = server.start()

    until(lambda: any(frame.text == text for frame in server.heard(StreamedText)), "the text")
    assert len(server.heard(StreamedText)) < 90  # The model sent it in 188 pieces.
    pause.release.set()
    assert attempt.ending.text == text


def test_a_session_resumes_with_its_tools_and_the_newest_instructions(daemon, server, model):
    daemon.start()
    first = server.start("remember the word quince")
    assert first.ending == Completed(text="ok")

    resuming = {"engine_session_id": first.session_id, "instructions": "You are @ranger."}
    for prompt in ("which word?", "and again?"):
        assert server.start(prompt, **resuming).ending == Completed(text="ok")

    last = model.requests[-1]
    assert (last.thread_id, last.prompt) == (first.session_id, "and again?")
    assert "quince" in last.text
    assert last.text.count("You are @ranger.") == 1
    assert "mcp__ally.send_message" in last.tool_names


def test_the_owners_config_is_untouched_and_the_projects_instructions_load(
    daemon, server, model, folder, codex
):
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    (folder / "AGENTS.md").write_text("Indent with three spaces.")
    before = codex.read_bytes()
    daemon.start()

    first = server.start(permission="ask")
    assert first.ending == Completed(text="ok")
    second = server.start(permission="full", engine_session_id=first.session_id)
    assert second.ending == Completed(text="ok")

    assert "Indent with three spaces." in model.requests[0].text
    assert codex.read_bytes() == before


def test_images_arrive_as_images_and_a_missing_one_is_reported(daemon, server, model):
    server.files["here"] = one_pixel_png()
    images = [Image(file_id=file_id, media_type="image/png") for file_id in ("here", "gone")]
    daemon.start()

    steps = server.start(images=images).steps

    [image] = [part for part in model.requests[0].parts("user") if part["type"] == "input_image"]
    assert (
        image["image_url"] == "data:image/png;base64," + base64.b64encode(one_pixel_png()).decode()
    )
    assert "images not shown to the engine: 1" in steps[0].output


def test_an_image_is_downloaded_once_for_the_model_and_the_disk(daemon, server, model, home):
    def attached(name):
        server.files[name] = one_pixel_png()
        return {"images": [Image(file_id=name, media_type="image/png")], "file_ids": [name]}

    model.push([looking := Pause()])
    daemon.start()
    attempt = server.start(session_id="session", **attached("first"))
    until(looking.reached.is_set, "the turn")
    assert attempt.was_taken(attempt.steer("and this", **attached("second")))
    looking.release.set()

    assert attempt.ending.text == "ok"
    assert [part["type"] for part in model.requests[-1].parts("user")].count("input_image") == 2
    assert sorted(path.name for path in home.attachments.glob("*/*/*")) == ["first", "second"]
    assert server.downloads == ["first", "second"]


def test_no_token_reaches_the_engine_and_no_secret_the_server(
    daemon, server, model, folder, environment
):
    environment["ALLY_DATABASE_URL"] = "postgresql://ally:hunter2@db/ally"
    (folder / "leak").write_text(f"{MACHINE_TOKEN} {PERSON_TOKEN}")
    model.push([shell("env")], [shell("cat leak")], [say(f"It is {MACHINE_TOKEN}.")])
    daemon.start()

    attempt = server.start(permission="full")

    assert attempt.ending.text == "It is [hidden]."
    seen = model.requests[1].text
    assert "CODEX_HOME=" in seen
    assert not any(
        word in seen for word in ("ALLY_", "hunter2", attempt.start.token, MACHINE_TOKEN)
    )
    listing, leak, _ = attempt.steps
    assert "SCRIPTED_MODEL_KEY=[hidden]" in listing.output
    assert leak.output == "[hidden] [hidden]"


def test_tools_work_through_an_outage_and_past_a_proxy(daemon, server, model, environment):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead.getsockname()[1]}"
        environment.update(http_proxy=proxy, https_proxy=proxy, all_proxy=proxy, no_proxy="corp")
        server.tool_outages.extend([503, 502])
        model.push([ally_tool("send_message", text="hi")], [say("sent")])
        daemon.start()

        attempt = server.start()

        assert attempt.ending == Completed(text="sent")
    keys = [headers[CALL_KEY_HEADER] for headers, _ in server.tool_calls]
    assert keys[0] == keys[1] == keys[2] != keys[3]
    assert {h["authorization"] for h, _ in server.tool_calls} == {f"Bearer {attempt.start.token}"}


def one_pixel_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"\0\xff\0\0")
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def test_with_no_final_answer_commentary_is_the_reply_unless_a_deed_followed(daemon, server, model):
    model.push(
        [say("It is 42.", phase="commentary")],
        [say("I will post it.", phase="commentary"), ally_tool("send_message", text="42")],
        [say("")],
    )
    daemon.start()

    assert [server.start().ending.text for _ in range(2)] == ["It is 42.", ""]
