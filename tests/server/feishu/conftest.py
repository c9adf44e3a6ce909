import pytest

from tests.kit.feishu import FakeFeishu
from tests.kit.feishu_chats import Chat, User


@pytest.fixture
def feishu(team):
    """Set up for the team, and removed again, so that the shared server is left quiet."""
    with FakeFeishu(team.server.clock) as fake:
        team.lin.put("/feishu", **fake.credentials)
        yield fake
        team.lin.delete("/feishu")


@pytest.fixture
def link(feishu):
    """Gives a person a linked account in Feishu."""
    return lambda person: User(feishu, "Linked").link(person.post("/feishu/link-codes").code)


@pytest.fixture
def lin(team, scout, link):
    """Lin in Feishu, whose private chat is with @scout, whose machine is online."""
    team.lin.machine.connect()
    return link(team.lin)


@pytest.fixture
def group(feishu, lin):
    """It mirrors #general."""
    chat = Chat(feishu)
    lin.say("{bot} /bind #general", chat)
    chat.shows("everyone in this group sees")
    return chat
