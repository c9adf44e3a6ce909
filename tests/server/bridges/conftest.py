"""Each test here runs on every chat service. Those of one service's own are in its folder."""

import pytest

from tests.kit.chat_services import FAKES
from tests.kit.slack import FakeSlack

SLACK = "ally.server.integrations.bridges.slack"
SECOND = 0.02  # Slack's, for both sides. The journeys keep to the real one.


@pytest.fixture(params=FAKES)
def fake_service(request):
    return FAKES[request.param]


@pytest.fixture
def open_service(fake_service, monkeypatch):
    """Makes the fake, for a server's clock."""
    if fake_service is not FakeSlack:
        return fake_service
    monkeypatch.setattr(f"{SLACK}.sending.MESSAGE_SECONDS", SECOND)
    monkeypatch.setattr(f"{SLACK}.sending.SETTLE_SECONDS", 10 * SECOND)
    monkeypatch.setattr(f"{SLACK}.api.MINUTE_SECONDS", 70 * SECOND)
    monkeypatch.setattr(f"{SLACK}.directory.FRESH_SECONDS", 0)
    monkeypatch.setattr(f"{SLACK}.sending.SHARE_PAUSES", (0, SECOND, SECOND))
    return lambda clock: FakeSlack(clock, second=SECOND)


@pytest.fixture
def service(team, open_service):
    """Set up for the team, and removed again, so that the shared server is left quiet."""
    with open_service(team.server.clock) as fake:
        team.lin.put(fake.path, **fake.credentials)
        yield fake
        team.lin.delete(fake.path)


@pytest.fixture
def lin(team, scout, service):
    """Lin in the service, whose private chat is with @scout, whose machine is online."""
    team.lin.machine.connect()
    return service.link(team.lin)


@pytest.fixture
def group(service, lin):
    """It mirrors #general."""
    chat = service.group()
    lin.say("{bot} /bind #general", chat)
    chat.shows(f"everyone in this {service.group_word} sees")
    return chat
