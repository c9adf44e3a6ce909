"""`scripts/demo`, past its install steps."""

import os
import re
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ally.client import Client, find_login
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.events import RunTextSignal
from ally.protocol.inbox import InboxItem
from ally.protocol.members import ServerInfo
from ally.protocol.runs import Answer, Approval
from ally.protocol.workdirs import Branch, NewMerge
from scripts.demonstration import delivery, job
from tests.journeys.steps import answers_to, general
from tests.kit.git import git
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def allow_next_approval(client):
    (approval,) = until(
        lambda: client.request("GET", "/approvals", returns=Page[Approval]).items, "an approval"
    )
    client.request("POST", f"/approvals/{approval.id}/answer", Answer(decision="allow_once"))


def merge_once_reviewed(client):
    """Approve and merge the task whose review is asked for, and return its history's actions."""

    def get(path, kind):
        return client.request("GET", path, returns=Page[kind]).items

    [asked] = until(
        lambda: [e for e in get("/inbox", InboxItem) if e.kind == "review_request"], "a review"
    )
    [branch] = get(f"/tasks/{asked.conversation_id}/branches", Branch)
    client.request("POST", f"/branches/{branch.id}/merge", NewMerge(approve_task=True))
    return [each.entry.action for each in client.messages(branch.task_id).items if each.entry]


def text_until_reply(frames):
    streamed = []
    for frame in frames:
        if frame.type == "run.updated" and frame.data.ended_at:
            break
        if isinstance(frame, RunTextSignal):
            streamed.append(frame.data.text)
    return streamed


def interrupt(pid):
    """Any thread may be handed a Ctrl-C. Linux lets a test choose the model's, by its id."""
    if sys.platform == "linux":
        _main, model, *_ = Path(f"/proc/{pid}/task").iterdir()
        pid = int(model.name)
    os.kill(pid, signal.SIGINT)


@pytest.mark.extra
def test_the_demo_plays_every_part_and_keeps_nothing(install, tmp_path):
    root = Path(__file__).parents[2]
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": root, "TMPDIR": tmp_path}
    program = (sys.executable, "-m", "scripts.demonstration")
    demo = install("demo", environment, program).start("--no-browser")
    home = Home(Path(demo.expect(r"ALLY_HOME=(\S+) ")[1]))
    login = find_login(home)

    with Client(login.url, login.token) as visitor:
        channel = general(visitor).id

        def ask(text):
            return answers_to(visitor, visitor.send(channel, f"@ally {text}"))[-1]

        assert "scripted" in visitor.request("GET", "/server", returns=ServerInfo).banner
        assert "add a greeting to hello.py" in ask("what can you do?")
        assert "It runs, and greets." in ask("add a greeting to hello.py")
        assert "Hello from Ally!" in (home.projects / "starter" / "hello.py").read_text()

        commit = visitor.send(channel, "@ally commit the change")
        allow_next_approval(visitor)
        assert re.match(r"Committed as `\w+`", answers_to(visitor, commit)[-1])

        visitor.send(channel, "That commit is no part of the next request.")
        with closing(visitor.events(signals=True)) as frames:
            next(frames)  # Signals are not replayed, so the socket has to be open first.
            explain = visitor.send(channel, "@ally explain the orders")
            streamed = text_until_reply(frames)
        assert "| **All** | | | **31.50** |" in answers_to(visitor, explain)[-1]
        assert any("## The day's" in text and "Refunds" not in text for text in streamed)

        visitor.send(channel, f"@ally {delivery.REQUEST}")
        allow_next_approval(visitor)
        history = merge_once_reviewed(visitor)
        assert [each for each in history if "check" in each] == [
            "check_failed",
            *["check_passed"] * 2,
        ]
        assert git(home.projects / "starter", "log", "-1", "--format=%s") == delivery.TITLE
        assert "quantity" in (home.projects / "starter" / "takings.py").read_text()

        # The rest of the job has a journey of its own. This much needs the second daemon.
        visitor.send(channel, f"@ally {job.REQUEST}")
        until(lambda: visitor.messages(channel).items[-1].text == job.QUESTION, "a question")
        assert len({agent.machine_id for agent in visitor.agents()}) == 2

    interrupt(demo.pid)
    assert demo.wait() == 0
    assert not home.path.parent.exists()
