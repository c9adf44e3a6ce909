"""Each story here runs in Firefox and in WebKit, at a desk and on a phone."""

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Empty
from ally.protocol.members import Link
from tests.browser.conftest import SERVER_SETTINGS
from tests.browser.cross.visitor import Visitor
from tests.kit.browser import RESULTS
from tests.kit.processes import Installation
from tests.kit.webdriver.browsers import Device, open_browser
from tests.kit.webdriver.watched_ally import watched_program

DEVICES = {"desk": Device(1280, 800), "phone": Device(360, 740, dark=True, touch=True)}


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    return watched_program(tmp_path_factory.mktemp("app"))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, program):
    with Installation(tmp_path_factory.mktemp("server"), SERVER_SETTINGS, program) as installation:
        installation.serve()
        yield installation


@pytest.fixture(params=["firefox", "webkit"])
def browser_name(request):
    return request.param


@pytest.fixture(params=DEVICES)
def device(request):
    return DEVICES[request.param]


@pytest.fixture
def visitor(browser_name, device, tmp_path, request):
    """A browser with a fresh profile. A fault on any of its pages fails the test."""
    failures_before = request.session.testsfailed
    with open_browser(browser_name, device, tmp_path / "browser") as browser:
        yield (visitor := Visitor(browser, device))
        if request.session.testsfailed > failures_before:
            visitor.save_screenshot(RESULTS / f"{request.node.name}.png")
        assert visitor.faults() == []


@pytest.fixture
def browse(visitor):
    """Signs a person in and opens the app: `browse(lin, "/settings")`, or by default #general."""

    def open_as(person, path=None):
        link = person.request("POST", "/me/sign-in-links", Empty(), returns=Link)
        visitor.go(f"{person.url}/faults.js")
        assert visitor.browser.run(SIGN_IN, link.code)
        visitor.go(person.url + (path or f"/c/{person.general.id}"))
        return visitor

    return open_as


SIGN_IN = """return fetch("/api/v1/sign-in/link", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ code: arguments[0] }),
}).then(({ ok }) => ok)"""


@pytest.fixture
def scout(lin, machine):
    """Lin's agent in #general, on the machine that the test plays."""
    machine.connect()
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    lin.add(agent := lin.request("POST", "/agents", new, returns=Agent), lin.general)
    machine.has_repository(agent)
    return agent
