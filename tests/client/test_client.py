"""The client against the real server."""

import re
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ally.client import ApiError, Client
from ally.protocol.base import Empty
from ally.protocol.events import MessageEvent
from ally.protocol.members import Link, LinkSignIn, SignedIn

pytestmark = pytest.mark.slow


def next_text(frames):
    return next(frame.data.text for frame in frames if isinstance(frame, MessageEvent))


def test_sending_paging_and_refusals(served):
    laptop = served()
    admin = laptop.client()
    (general,) = admin.conversations()

    sent = [admin.send(general.id, text, client_id=text) for text in ("a", "b", "c", "c")]
    assert sent[2] == sent[3]
    page = admin.messages(general.id, before=sent[2].seq, limit=1)
    assert (page.items, page.has_more) == ([sent[1]], True)

    with pytest.raises(ApiError) as refused:
        admin.send("nowhere", "hello")
    assert refused.value.status == 404
    assert refused.value.code
    assert str(refused.value) == refused.value.message

    link = admin.request("POST", "/me/sign-in-links", Empty(), returns=Link)
    with Client(laptop.url) as stranger:
        stranger.request("POST", "/sign-in/link", LinkSignIn(code=link.code), returns=SignedIn)
        for call in (stranger.me, lambda: next(stranger.events(after=0))):
            with pytest.raises(ApiError) as refused:
                call()
            assert refused.value.status == 401


def test_events_carry_on_across_a_crash_of_the_server(install):
    laptop = install()
    server = laptop.serve()
    admin = laptop.client()
    (general,) = admin.conversations()
    admin.send(general.id, "too early")

    with closing(admin.events()) as frames:
        admin.send(general.id, "before")
        assert next_text(frames) == "before"
        server.kill()
        laptop.serve()
        admin.send(general.id, "after")
        assert next_text(frames) == "after"


def test_the_manuals_example_runs_and_exits_with_its_events_unread(served):
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text()
    laptop = served()
    laptop.program, laptop.forks_commands = (sys.executable, "-c"), False

    done = laptop.run(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])

    assert (done.returncode, done.stdout, done.stderr) == (0, "The nightly build is green.\n", "")
