"""Agents that wake each other, and the limit that stops them."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def play(team, reply_of):
    """Answer every attempt until no run is left. Returns how many there were."""
    count = 0
    while team.lin.list("/runs", live=True):
        attempt = team.lin.machine.next_attempt()
        attempt.finish(reply_of(team.lin.get(f"/agents/{team.lin.run(attempt).agent_id}").handle))
        count += 1
    return count


def notices(team):
    return [each for each in team.lin.messages("#general", limit=200) if each.notice]


def test_three_agents_that_keep_mentioning_each_other_stop_with_one_notice(team):
    agents = {handle: team.lin.add_agent(handle) for handle in "abc"}
    following = {"a": "@b", "b": "@c", "c": "@a"}
    team.lin.send("#general", "@a start")

    assert play(team, following.get) == 13

    [notice], held = notices(team), team.lin.messages("#general")[-2]
    assert (notice.notice, team.lin.inbox()) == ("chain_paused", ["chain_paused"])
    assert team.lin.delivery(held, agents["b"]).outcome == "blocked"
    with refused("not_yours"):
        team.omar.post(f"/runs/{notice.run_id}/chain/continue")

    assert not team.lin.post(f"/runs/{notice.run_id}/chain/continue").paused

    assert (team.lin.delivery(held, agents["b"]).reason, team.lin.inbox()) == (
        "chain_continued",
        [],
    )
    assert play(team, following.get) == 12
    assert len(notices(team)) == 2


def test_agents_that_each_mention_all_the_others_also_get_one_notice(team):
    for handle in "abc":
        team.lin.add_agent(handle)
    team.lin.send("#general", "@a @b @c start")

    play(team, lambda _: "@a @b @c")

    by_agents = [each for each in team.lin.messages("#general") if each.run_id]
    assert sum(v.outcome == "targeted" for each in by_agents for v in each.verdicts) == 12
    assert len(notices(team)) == 1


def test_a_chain_also_pauses_at_its_limit_of_runs(team_with):
    team = team_with(max_chain_runs=3)
    for handle in "ab":
        team.lin.add_agent(handle)
    team.lin.send("#general", "@a start")

    assert play(team, {"a": "@b", "b": "@a"}.get) == 3


def held_by_a_paused_chain(team_with, **settings):
    """Returns Lin, her agent @b, the reply of @a that would wake it, and the path to continue."""
    team = team_with(max_chain_runs=1)
    _, agent = (team.lin.add_agent(handle, **settings) for handle in "ab")
    team.lin.wake("#general", "@a start").finish("@b go on")
    held, notice = team.lin.messages("#general")[-2:]
    return team.lin, agent, held, f"/runs/{notice.run_id}/chain/continue"


@pytest.mark.store_matters
def test_a_sealed_runs_held_wake_reaches_no_agent_that_was_unsealed_meanwhile(team_with):
    lin, agent, held, go_on = held_by_a_paused_chain(team_with, sealed=True)
    lin.patch(f"/agents/{agent.id}", sealed=False)

    lin.post(go_on)

    assert (lin.delivery(held, agent).reason, lin.list("/runs", live=True)) == ("sender_sealed", [])


def test_a_held_wake_that_is_blocked_when_its_chain_continues_reaches_the_owner(team_with):
    lin, agent, held, go_on = held_by_a_paused_chain(team_with)
    lin.patch(f"/agents/{agent.id}", auto_wake=False)

    lin.post(go_on)

    assert (lin.delivery(held, agent).reason, lin.inbox()) == ("auto_wake_off", ["blocked_wake"])
    lin.post(f"/messages/{held.id}/wakes", agent_id=agent.id)
    assert lin.inbox() == []


@pytest.mark.store_matters
def test_an_agent_wakes_only_by_mention_and_never_itself(team, scout):
    other = team.lin.add_agent("other")
    thread = team.lin.thread(team.lin.send("#general", "root"))
    team.lin.send(thread, "@scout @other hello")

    assert play(team, lambda handle: f"@{handle} says @all done") == 2

    reply = team.lin.messages(thread)[-1]
    assert sorted(team.lin.delivery(reply, each).reason for each in (scout, other)) == [
        "itself",
        "not_addressed",
    ]


def test_an_agent_is_told_whom_its_message_did_not_wake(team, scout):
    team.omar.add_agent("theirs")

    result = team.lin.wake("#general", "@scout go").call("send_message", text="@theirs help")

    assert "excluded: @theirs is woken only by @omar" in result
