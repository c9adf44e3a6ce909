"""Two services at once."""

import pytest

from tests.kit.feishu import FakeFeishu
from tests.kit.slack import FakeSlack

pytestmark = pytest.mark.extra("postgres")


@pytest.mark.parametrize("fake_service", [FakeSlack], ids=["slack"])
def test_a_channel_that_both_mirror_carries_each_ones_words_to_the_other(team, lin, group):
    with FakeFeishu(team.server.clock) as feishu:
        team.lin.put(feishu.path, **feishu.credentials)
        omar, other = feishu.link(team.omar), feishu.group()
        omar.say("{bot} /bind #general", other)
        other.shows("now mirrors")

        lin.say("from Slack", group)
        other.shows("@lin\nfrom Slack")
        omar.say("from Feishu", other)
        group.shows("@omar\nfrom Feishu")

        assert (group.count("from Slack"), other.count("from Feishu")) == (0, 0)
        assert (team.omar.get("/slack").linked_at, team.lin.get("/feishu").linked_at) == (
            None,
            None,
        )
        team.lin.delete(feishu.path)
        assert len(team.lin.list("/slack/bindings")) == 1
