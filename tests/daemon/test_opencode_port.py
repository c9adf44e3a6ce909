"""OpenCode's port is chosen seconds before it listens there, and anyone can take it meanwhile."""

import socket

import pytest

from ally.daemon.engines.opencode import process
from ally.protocol.link.updates import Completed
from tests.kit.engines import OPENCODE
from tests.kit.model import say

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("engine", [OPENCODE], indirect=True, ids=["taken"])
def test_it_starts_on_another_port_if_its_first_is_taken(start, model, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken, free_port = [other.getsockname()[1]], process._free_port
        monkeypatch.setattr(process, "_free_port", lambda: taken.pop() if taken else free_port())
        model.push([say("Here.")])

        assert start().ending == Completed(text="Here.")

    assert taken == []
