"""Broadcasts, auto-wake, Ask agent, and the answer to "why did it not wake?"."""

import pytest

from tests.kit.api import refused
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


def broadcast(person, word):
    return person.send("#general", f"{word} stand-up", confirm_broadcast=True)


def test_a_broadcast_needs_confirming_and_may_be_met_with_silence(team, scout):
    team.lin.machine.connect()
    with refused("broadcast_unconfirmed", 409):
        team.lin.send("#general", "@all stand-up")
    assert team.lin.send("#general", "`@all` is a word").routing_mode == "silent"

    message = broadcast(team.lin, "@all")
    attempt = team.lin.machine.next_attempt()
    attempt.finish("[silent]")

    assert "With nothing to add, answer [silent]" in attempt.prompt
    assert team.lin.delivery(message, scout).explanation.endswith("chose not to reply.")


def test_a_broadcast_does_not_wait_for_a_machine(team, scout):
    told = [team.lin.delivery(broadcast(team.lin, word), scout) for word in ("@all", "@online")]

    assert [(each.outcome, each.reason) for each in told] == [
        ("blocked", "machine_offline"),
        ("excluded", "machine_offline"),
    ]
    assert team.lin.list("/runs") == []

    team.lin.wake("#general", "@scout go").fail("login_missing")
    assert team.lin.delivery(broadcast(team.lin, "@online"), scout).reason == "agent_paused"


@pytest.mark.store_matters
def test_a_queued_broadcast_ends_with_the_link_unless_a_mention_has_joined_it(team, scout):
    mentioned = team.lin.add_agent("mentioned")
    team.lin.machine.connect(ready=False)
    message = broadcast(team.lin, "@all")
    team.lin.send("#general", "@mentioned really")

    team.lin.machine.disconnect()

    until(lambda: team.lin.delivery(message, scout).run.state == "expired", "it to be dropped")
    assert team.lin.delivery(message, mentioned).run.state == "queued"


def test_with_auto_wake_off_the_owner_runs_a_wake_by_hand(team, scout):
    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)
    dm = team.lin.dm(scout)
    message = team.lin.send(dm, "later")
    assert (team.lin.delivery(message, scout).outcome, team.lin.list("/runs")) == ("blocked", [])

    team.lin.post(f"/messages/{message.id}/wakes", agent_id=scout.id)

    attempt = team.lin.machine.next_attempt()
    assert (attempt.texts, attempt.start.guest) == (["later"], False)
    assert team.lin.delivery(message, scout).reason == "run_by_owner"


def test_someone_elses_blocked_wake_reaches_the_owner_and_stays_a_guests(team, scout):
    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)
    team.lin.share("#general", team.omar)
    message = team.omar.send("#general", "@scout please")
    assert team.lin.inbox() == ["blocked_wake"]
    assert not team.omar.delivery(message, scout).can_run_by_hand

    assert team.lin.post(f"/messages/{message.id}/wakes", agent_id=scout.id).guest


def test_ask_agent_wakes_like_a_mention(team, scout):
    message = team.lin.send("#general", "no handle here", ask_agent_ids=[scout.id])

    assert message.routing_mode == "direct_mentions"
    assert team.lin.machine.next_attempt().texts == ["no handle here"]
    assert (
        team.omar.send("#general", "me", ask_agent_ids=[scout.id]).verdicts[0].outcome == "excluded"
    )
    with refused("not_found"):
        team.lin.send("#general", "who?", ask_agent_ids=[team.omar.id])


def test_a_delivery_follows_its_run_in_the_readers_language(team, scout):
    team.omar.patch("/me", language="zh")
    first = team.lin.send("#general", "@scout one")
    assert team.lin.delivery(first, scout).explanation.endswith("its machine, which is offline.")
    assert (
        team.omar.delivery(first, scout).explanation
        == "点名请求了 @scout。它的机器离线，正在等待上线。"
    )

    attempt = team.lin.machine.next_attempt()
    second = team.lin.send("#general", "@scout two")
    told = [team.lin.delivery(each, scout) for each in (first, second)]
    assert [(each.while_running, each.run.state) for each in told] == [
        (False, "running"),
        (True, "queued"),
    ]
    assert (told[0].state, told[0].machine_online) == ("working", True)

    attempt.finish()
    team.lin.remove("#general", scout)
    told = team.lin.delivery(first, scout)
    assert (told.outcome, told.in_conversation, told.run.state) == ("targeted", False, "completed")


def test_a_notice_has_a_delivery_too(team, scout):
    team.lin.wake("#general", "@scout go").fail("crashed")

    assert team.lin.delivery(team.lin.messages("#general")[-1], scout).reason == "not_addressed"
