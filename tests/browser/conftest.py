"""Browser tests share one server, and each has a workspace of its own on it."""

from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from ally.client import Client
from ally.protocol.members import Link, LinkSignIn, NewWorkspace, ProfileChange, SignedIn
from tests.browser.people import Person
from tests.browser.screens import DEVICES
from tests.journeys.steps import general, invite
from tests.kit.api import Api
from tests.kit.codex import codex_environment
from tests.kit.machine import Machine
from tests.kit.model import ScriptedModel
from tests.kit.processes import Installation

SERVER_SETTINGS = {
    "ALLY_RATE_LIMIT": "off",
    "ALLY_MAX_FILE_BYTES": 2**20,
    "ALLY_HEARTBEAT_SECONDS": 600,  # A machine that a test plays sends none.
}


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("server"), SERVER_SETTINGS) as installation:
        installation.serve()
        yield installation


@pytest.fixture
def workspace_link(shared_server, tmp_path):
    """The link that signs in the admin of a new workspace."""
    new = NewWorkspace(name=tmp_path.name)
    return shared_server.client().request("POST", "/workspaces", new, returns=Link)


@pytest.fixture
def lin(shared_server, workspace_link):
    """The workspace's admin."""
    with Client(shared_server.url) as stranger:
        code = LinkSignIn(code=workspace_link.code)
        token = stranger.request("POST", "/sign-in/link", code, returns=SignedIn).token
    with Person(shared_server.url, token) as person:
        person.request("PATCH", "/me", ProfileChange(handle="lin"))
        yield person


@pytest.fixture
def omar(lin):
    with Person(lin.url, invite(lin, "omar")) as person:
        yield person


@pytest.fixture
def browse(visit):
    """Opens the app as a person: `browse(lin, "/settings")`, or by default at #general."""

    def open_as(person, path=None, **options):
        visitor = visit(person.url + (path or f"/c/{general(person).id}"), person, **options)
        expect(visitor.page.get_by_role("heading", level=1, include_hidden=True)).to_be_attached()
        return visitor

    return open_as


@pytest.fixture
def browse_unaware(browse):
    """Opens a tab that hears no events, as one whose socket has silently died."""

    def open_as(person, path=None, **options):
        visitor = browse(person, path, **options)
        visitor.page.route_web_socket("**/events*", lambda _: None)
        visitor.page.reload()
        visitor.tolerate("409")
        return visitor

    return open_as


@pytest.fixture(params=DEVICES)
def device(request):
    return DEVICES[request.param]


@pytest.fixture
def machine(lin):
    """One of Lin's, whose daemon the test plays."""
    with httpx.Client(trust_env=False) as http:
        played = Machine(Api(SimpleNamespace(url=lin.url, http=http), lin.token))
        yield played
        played.disconnect()


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def laptop(install, model, tmp_path):
    """An installation with the real Codex, not started yet."""
    return install("laptop", codex_environment(tmp_path / "laptop", model))
