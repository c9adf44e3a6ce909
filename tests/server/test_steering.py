"""Steering a follow-up into a running turn."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused
from tests.kit.machine import texts

pytestmark = pytest.mark.extra("postgres")


def follow_up(person, where, text):
    person.send(where, text)
    return person.list("/runs")[0]


def test_a_steered_message_is_answered_by_the_running_turn_and_given_once(team, scout):
    lin, dm = team.lin, team.lin.dm(scout)
    live = lin.wake(dm, "write the report")
    live.begin()
    queued = follow_up(lin, dm, "in Chinese")

    assert lin.post(f"/runs/{queued.id}/steer").steering
    steer = lin.machine.expect("steer")
    assert texts(steer.prompt) == ["in Chinese"]
    later = follow_up(lin, dm, "then email it")
    live.report(updates.Steered(key=steer.key, taken=True))
    live.interrupt("crash")

    again = lin.machine.next_attempt()
    assert again.texts == ["write the report", "in Chinese"]
    again.finish()
    steered = lin.get(f"/runs/{queued.id}")
    assert (steered.state, steered.steered_into_id) == ("completed", live.run_id)
    assert "steered" in lin.delivery(lin.messages(dm)[1], scout).explanation
    last = lin.machine.next_attempt()
    assert (last.run_id, last.texts) == (later.id, ["then email it"])


def test_one_that_the_engine_does_not_take_runs_afterwards(team, scout):
    lin = team.lin
    live = lin.wake("#general", "@scout one")
    queued = follow_up(lin, "#general", "@scout two")

    lin.post(f"/runs/{queued.id}/steer")
    live.report(updates.Steered(key=lin.machine.expect("steer").key, taken=False))
    assert not lin.get(f"/runs/{queued.id}").steering
    lin.post(f"/runs/{queued.id}/steer")
    live.finish()

    assert lin.machine.next_attempt().texts == ["@scout two"]


def test_nothing_is_steered_into_another_persons_turn_or_an_engine_that_cannot(team, scout):
    lin, omar = team.lin, team.omar
    lin.share("#general", omar)
    live = lin.wake("#general", "@scout mine")
    guests = follow_up(omar, "#general", "@scout his")

    for person in (lin, omar):
        with refused("cannot_steer", 409):
            person.post(f"/runs/{guests.id}/steer")
    with refused("not_yours"):
        omar.post(f"/runs/{follow_up(lin, '#general', '@scout more').id}/steer")
    with refused("cannot_steer"):
        lin.post(f"/runs/{live.run_id}/steer")

    other = lin.dm(lin.patch(f"/agents/{lin.add_agent('other').id}", engine="opencode"))
    assert not lin.run(lin.wake(other, "one")).steerable
    with refused("cannot_steer") as caught:
        lin.post(f"/runs/{follow_up(lin, other, 'two').id}/steer")
    assert "OpenCode" in caught.value.message
