"""The people in a bridged group are readers whom memory has to be kept from."""

import pytest

pytestmark = pytest.mark.extra("postgres")


def test_a_group_reads_its_channel_alone_and_a_private_chat_is_its_owners(team, scout, lin, group):
    person = team.lin
    general, dev = person.conversation("#general"), person.channel("dev", scout)

    def start(where):
        attempt = person.wake(where, "@scout go")
        attempt.finish()
        return attempt.start

    assert start(general).readable_homes == [general.id]
    assert start(dev).readable_homes is None
    lin.say("Hello")
    private = person.machine.next_attempt()
    private.finish()
    assert private.start.readable_homes is None

    person.post(f"/projects/{scout.project_id}/digests")
    digest = person.machine.next_attempt()
    digest.finish()
    assert digest.start.shared_homes.bridged == [general.id]

    lin.say("{bot} /unbind", group)
    group.shows("no longer")
    assert start(general).readable_homes is None
