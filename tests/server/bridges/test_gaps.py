"""What was said while the bridge was not hearing it is fetched, in order and once."""

import sqlite3

import pytest

from ally.server.integrations.bridges.inbound.arrivals import store_arrival
from ally.server.integrations.bridges.inbound.catching_up import HOLD_SECONDS
from tests.kit.chat_service import BAD_GATEWAY
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.extra("postgres")


def test_a_new_connection_fetches_what_chats_and_topics_have_missed(team, service, lin, group):
    root = lin.say("an old topic", group)
    lin.say("its first reply", group, to=root, in_topic=True)
    thread = team.lin.thread(until(lambda: team.lin.list("/search", q="old topic"), "the root")[0])
    until(lambda: team.lin.texts(thread), "its reply")
    for number in range(9):
        team.server.clock.advance(1)
        lin.write(f"missed {number}", group)
    lin.write("missed in the topic", group, to=root)
    lin.write("missed in private")

    team.lin.put(service.path, **service.credentials)

    assert team.lin.machine.next_attempt().texts == ["missed in private"]
    until(lambda: "missed in the topic" in team.lin.texts(thread), "the topic")
    until(lambda: "missed 8" in team.lin.texts("#general"), "the group")
    assert team.lin.texts(thread) == ["its first reply", "missed in the topic"]
    assert team.lin.texts("#general")[1:] == ["an old topic", *(f"missed {n}" for n in range(9))]


def reconnect(team, service):
    """Return once the new connection is open, and has begun to fetch the gap. That never ends."""
    old, fetching = service.newest_socket(), service.hold("history", once_done=False)
    service.deaf.add(old)
    team.lin.put(service.path, **service.credentials)
    assert fetching.wait(PATIENCE_SECONDS)


def test_what_a_new_connection_brings_does_not_overtake_what_was_missed(team, service, lin, group):
    team.server.clock.advance(1)
    lin.write("missed", group)
    reconnect(team, service)

    team.server.clock.advance(1)
    lin.say("heard", group)

    until(lambda: "heard" in team.lin.texts("#general"), "the new message")
    assert team.lin.texts("#general")[1:] == ["missed", "heard"]


def test_missed_messages_of_one_millisecond_keep_their_order(team, service, lin, group):
    team.server.clock.advance(1)
    for number in range(3):
        lin.write(f"missed {number}", group)
    reconnect(team, service)

    lin.say("heard", group)

    until(lambda: len(team.lin.texts("#general")) == 5, "all four")
    assert team.lin.texts("#general")[1:] == ["missed 0", "missed 1", "missed 2", "heard"]


def test_a_gap_that_cannot_be_fetched_holds_its_chat_up_for_a_while(team, service, lin, group):
    team.server.clock.advance(1)
    lin.write("missed", group)
    service.unlisted[group.id] = BAD_GATEWAY
    reconnect(team, service)
    looks = len(service.calls["history"])

    lin.say("heard", group)

    until(lambda: len(service.calls["history"]) > looks, "a look for the gap")
    assert team.lin.texts("#general")[1:] == []
    team.server.clock.advance(HOLD_SECONDS)
    until(lambda: team.lin.texts("#general")[1:] == ["heard"], "the new message")


def test_a_message_that_could_not_be_stored_is_not_overtaken(
    team, service, lin, group, monkeypatch
):
    def store(tx, bridge, arrival):
        if "first" in str(arrival.parts):
            raise sqlite3.OperationalError("disk I/O error")
        store_arrival(tx, bridge, arrival)

    monkeypatch.setattr("ally.server.integrations.bridges.connection.store_arrival", store)
    team.server.clock.advance(1)
    lin.deliver(lin.write("first", group))
    team.server.clock.advance(1)
    lin.say("second", group)

    until(lambda: "second" in team.lin.texts("#general"), "the second")
    assert team.lin.texts("#general")[1:] == ["first", "second"]


@pytest.mark.store_matters
def test_a_chat_or_a_topic_that_cannot_be_listed_costs_no_other_its_gap(team, service, lin, group):
    gone = lin.say("a topic that is later recalled", group)
    lin.say("its reply", group, to=gone, in_topic=True)
    until(lambda: team.lin.search("its reply"), "the topic")
    del service.messages[gone.id]
    service.unlisted = {gone.topic: service.muted, lin.chat.id: BAD_GATEWAY}
    team.server.clock.advance(1)
    lin.write("missed in the group", group)
    lin.write("missed in private")

    team.lin.put(service.path, **service.credentials)

    until(lambda: "missed in the group" in team.lin.texts("#general"), "the group")
    del service.unlisted[lin.chat.id]
    assert team.lin.machine.next_attempt().texts == ["missed in private"]


def test_a_binding_ends_if_the_bot_was_removed_during_the_gap(team, service, group):
    service.unlisted[group.id] = service.not_in_chat

    team.lin.put(service.path, **service.credentials)

    until(lambda: team.lin.list(f"{service.path}/bindings") == [], "the binding to end")
    assert team.lin.notices("#general") == ["bridge_bound", "bridge_unbound"]
