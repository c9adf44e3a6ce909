"""The server of the tests here that take `team`."""

import pytest

from tests.kit.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
