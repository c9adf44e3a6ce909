"""Files go both ways between people and each real engine."""

import io
import re
import shlex
import time
import zipfile

import pytest

from ally.client import Client
from ally.daemon.runs.attachments import sweep_attachments
from ally.protocol.agents import AgentChange
from ally.protocol.base import Page
from ally.protocol.runs import Answer, Approval
from tests.journeys.steps import answers_to, general, invite, run_woken_by
from tests.kit.engines import CLAUDE, CODEX, OPENCODE, one_pixel_png
from tests.kit.internet import Internet
from tests.kit.logins import codex_draws
from tests.kit.model import HttpError, Pause, ally_tool, read_file, say, shell
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sales.csv", text)
    return buffer.getvalue()


def paths_in(request):
    return re.findall(r"^fil_\w+: (.+)$", request.prompt, re.MULTILINE)


@pytest.fixture(params=[CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def desk(request, install, model, tmp_path):
    """An installation that is up, with one engine."""
    laptop = install("laptop", request.param.environment(tmp_path / "laptop", model))
    laptop.up()
    with laptop.client() as client:
        client.change_agent(client.agents()[0].id, AgentChange(engine=request.param.name))
    return laptop


@pytest.fixture
def internet(tmp_path):
    with Internet(tmp_path) as internet:
        yield internet


def test_an_agent_opens_a_zip_and_sends_files_back(desk, model, tmp_path):
    (sales := tmp_path / "Q4 销售.zip").write_bytes(zipped("tea,3\n"))
    (notes := tmp_path / "notes.txt").write_text("in euros")
    (desk.home.projects / "starter" / "页面 1.png").write_bytes(one_pixel_png())
    model.push(
        lambda asked: [shell(f"python3 -m zipfile -e {paths_in(asked)[0]} /tmp/unzipped")],
        lambda asked: [read_file(paths_in(asked)[1])],
        [ally_tool("send_message", files=["/tmp/unzipped/sales.csv", "页面 1.png"])],
        [say("Sent.")],
    )

    asked = desk.run("ask", "unzip it", "--file", str(sales), "--file", str(notes))

    assert asked.returncode == 0, asked.stderr
    assert "in euros" in model.requests[-1].outputs[1]
    commands = [shlex.split(line) for line in asked.stderr.splitlines() if "ally download" in line]
    assert [command[-1] for command in commands] == ["./sales.csv", "./页面 1.png"]
    saved = tmp_path / "saved.csv"
    assert desk.run(*commands[0][1:3], str(saved)).returncode == 0
    assert saved.read_text() == "tea,3\n"
    assert "exists" in desk.run(*commands[1][1:3], str(saved)).stderr
    assert saved.read_text() == "tea,3\n"


@pytest.mark.extra
def test_a_guests_run_reads_its_attachment_and_sends_what_it_made(desk, model):
    lin = desk.client()
    lin.change_agent(lin.agents()[0].id, AgentChange(visibility="public", open_to="members"))
    with Client(desk.url, invite(lin, "omar")) as omar:
        model.push(
            lambda asked: [shell(f"tr a-z A-Z < {paths_in(asked)[0]} > /tmp/loud.txt")],
            lambda asked: [read_file(paths_in(asked)[0])],
            [ally_tool("send_message", files=["/tmp/loud.txt"])],
        )
        file = omar.upload("quiet.txt", b"hello there")
        message = omar.send(general(omar).id, "@ally shout it", file_ids=[file.id])
        answers_to(omar, message)

        assert "hello there" in model.requests[-1].outputs[1]
        [sent] = omar.messages(message.conversation_id, after=message.seq).items[0].attachments
        assert omar.download(sent.id) == b"HELLO THERE"


@pytest.mark.parametrize("permission", ["ask", pytest.param("full", marks=pytest.mark.extra)])
def test_an_attachment_stays_for_its_session_alone_while_it_may_be_read(laptop, model, permission):
    laptop.environment["ALLY_WARM_SECONDS"] = "2"  # So that the agent soon has no folder.
    laptop.up()
    lin = laptop.client()
    agent = lin.change_agent(lin.agents()[0].id, AgentChange(permission=permission))
    dm, log = lin.open_dm(agent.id), lin.upload("big.log", b"line\n" * 100_000 + b"marker")
    elsewhere = lin.send(general(lin).id, "the log", file_ids=[log.id])

    def outputs(place, *steps):
        model.push(*([step] for step in steps), [say("Done.")])
        answers_to(lin, lin.send(place.id, "@ally look"))
        return model.requests[-1].outputs

    [page] = outputs(dm, ally_tool("read_file", file_id=log.id))
    [path] = laptop.home.attachments.glob("*/*/big.log")
    tail = shell(f"tail -c 6 {path}; echo; echo x >> {path}")
    assert str(path) in page
    [later] = outputs(dm, tail)
    assert "marker" in later
    assert "Read-only" in later
    assert "marker" not in outputs(general(lin), tail)[0]

    lin.request("DELETE", f"/messages/{elsewhere.id}")
    assert "marker" not in outputs(dm, tail)[0]

    until(lambda: not any(laptop.home.runs.iterdir()), "the run's end")
    sweep_attachments(laptop.home, time.time() - 60)
    assert any(laptop.home.attachments.glob("*/*/big.log"))
    sweep_attachments(laptop.home, time.time() + 60)
    assert not any(laptop.home.attachments.iterdir())


@pytest.mark.extra
def test_unconfined_an_attachment_is_read_and_only_codex_finds_another_sessions(desk, model):
    starter = desk.home.projects / "starter"
    (starter / "ally.toml").write_text("confine = false")
    assert desk.run("project", "trust", "--yes", cwd=starter).returncode == 0
    lin = desk.client()
    [agent] = lin.agents()

    def outputs(place, decision, *replies, **attached):
        """What the model got back, with each request for approval given this answer."""
        model.push(*replies, [say("Done.")])
        run = run_woken_by(lin, lin.send(place.id, "@ally look", **attached))

        def has_ended():
            for each in lin.request("GET", "/approvals", returns=Page[Approval]).items:
                lin.request("POST", f"/approvals/{each.id}/answer", Answer(decision=decision))
            return lin.run(run.id).ended_at

        until(has_ended, "the run's end")
        return model.requests[-1].outputs

    by_tool, by_command = outputs(
        lin.open_dm(agent.id),
        "allow_once",
        lambda asked: [read_file(paths_in(asked)[0])],
        lambda asked: [shell(f"tr a-z A-Z < {paths_in(asked)[0]}")],
        file_ids=[lin.upload("notes.txt", b"private words").id],
    )
    assert "private words" in by_tool
    assert "PRIVATE WORDS" in by_command

    [path] = desk.home.attachments.glob("*/*/notes.txt")
    by_tool, by_command = outputs(general(lin), "deny", [read_file(path)], [shell(f"cat {path}")])
    # Codex asks nothing, and its own sandbox lets a command read all that its owner can.
    assert [("private words" in each) for each in (by_tool, by_command)] == [
        agent.engine == "codex"
    ] * 2


def test_a_generated_image_reaches_the_chat_but_not_from_a_sealed_run(
    laptop, ally, model, internet
):
    drawing = codex_draws(laptop.environment, internet, model)
    laptop.up()
    lin = laptop.client()
    dm = lin.open_dm(lin.agents()[0].id)

    def reply_to(text):
        model.push([drawing], [say("A cat.")])
        assert answers_to(lin, lin.send(dm.id, text))[-1] == "A cat."
        return lin.messages(dm.id).items[-1]

    [image] = reply_to("draw a cat").attachments
    assert lin.download(image.id) == one_pixel_png()

    ally("agent", "set", "--sealed")
    assert reply_to("and another").attachments == []
    assert "image_gen__imagegen is not a function" in model.requests[-1].last_output


@pytest.mark.parametrize(
    "end", ["failure", *(pytest.param(end, marks=pytest.mark.extra) for end in ("time", "restart"))]
)
def test_a_generated_image_reaches_the_chat_once_though_its_turn_is_cut_short(
    laptop, ally, model, internet, end
):
    drawing = codex_draws(laptop.environment, internet, model)
    if end == "time":
        laptop.environment["ALLY_RUN_TIMEOUT_SECONDS"] = "20"
    up = laptop.up()
    lin = laptop.client()
    dm = lin.open_dm(lin.agents()[0].id)
    model.push([drawing], HttpError(400) if end == "failure" else [stuck := Pause()])
    model.push([drawing], [say("A cat.")])

    def images():
        said = lin.messages(dm.id).items
        return [(each.text, lin.download(file.id)) for each in said for file in each.attachments]

    asked = lin.send(dm.id, "draw a cat")
    if end == "restart":
        until(stuck.reached.is_set, "the drawing")
        up.stop()
        laptop.up()
    said = answers_to(lin, asked)
    if end == "time":
        assert images() == [("", one_pixel_png())]
        ally("continue")
        said = answers_to(lin, asked)

    assert images() == [("", one_pixel_png())]
    assert ("A cat." in said) == (end != "failure")


def test_a_file_over_the_limit_is_refused_before_anything_is_sent(laptop, ally, tmp_path):
    laptop.environment["ALLY_MAX_FILE_BYTES"] = "10"
    laptop.up()
    (small := tmp_path / "small").write_text("fits")
    (large := tmp_path / "large").write_text("does not fit")

    refusal = ally("send", "--to", "general", "--file", str(small), "--file", str(large), code=2)
    ally("send", "--to", "general", "--file", str(small))

    assert "larger than a file may be (10 bytes)" in refusal.output
    [message] = laptop.client().messages(general(laptop.client()).id).items
    assert [each.name for each in message.attachments] == ["small"]
