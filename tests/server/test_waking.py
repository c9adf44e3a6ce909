"""Whom a message wakes, and how wakes queue."""

import pytest

from ally.protocol.link import frames
from ally.protocol.machines import Abilities
from ally.server.core.settings import DAY
from tests.kit.api import refused
from tests.kit.machine import CODEX, OPENCODE

pytestmark = pytest.mark.extra("postgres")


def verdicts(message):
    return message.routing_mode, [(each.outcome, each.reason) for each in message.verdicts]


def test_a_plain_message_wakes_nobody(team):
    team.lin.add_agent("open", visibility="public", open_to="members")

    assert verdicts(team.lin.send("#general", "good morning, @lin")) == ("silent", [])
    assert team.lin.list("/runs") == []


def test_a_mention_wakes_the_owners_agent_and_its_reply_lands_there(team):
    scout, _ = team.scout, team.lin.add_agent("other")

    attempt = team.lin.wake("#general", "@scout hello")
    attempt.finish("hello to you")

    [run], reply = team.lin.list("/runs"), team.lin.messages("#general")[-1]
    assert (run.agent_id, run.state, run.originator_id) == (scout.id, "completed", team.lin.id)
    assert (reply.id, reply.author_id, reply.text) == (run.reply_id, scout.id, "hello to you")


def test_a_mention_that_wakes_nobody_says_why(team, scout):
    team.lin.add_agent("away", to=None)
    gone = team.lin.add_agent("gone")
    team.lin.post(f"/members/{gone.id}/deactivate")

    assert verdicts(team.omar.send("#general", "@scout @away @gone")) == (
        "direct_mentions",
        [
            ("excluded", "not_yours"),
            ("excluded", "not_in_conversation"),
            ("excluded", "deactivated"),
        ],
    )
    assert team.lin.list("/runs") == []


def test_anyone_wakes_an_open_agent_but_as_a_guest_in_a_session_of_their_own(team):
    team.lin.add_agent("open", visibility="public", open_to="members", permission="full")
    own = team.lin.wake("#general", "@open one")
    own.finish()

    team.omar.send("#general", "@open two")
    guest = team.lin.machine.next_attempt()

    assert (own.start.guest, own.start.permission) == (False, "full")
    assert (guest.start.guest, guest.start.permission) == (True, "ask")
    assert guest.start.engine_session_id is None


def test_an_agent_confines_guests_while_its_machine_says_that_its_engine_can(team):
    machine, agent = team.lin.machine, team.lin.add_agent("open")
    agent = team.lin.patch(f"/agents/{agent.id}", engine="opencode")
    assert not agent.confines_guests
    events = team.omar.events()
    able = OPENCODE.model_copy(update={"abilities": Abilities(confines_reads=True)})

    machine.hello(engines=[CODEX, able])
    assert events.through("agent.updated")[-1].data.confines_guests
    assert team.omar.get(f"/agents/{agent.id}").confines_guests
    assert not team.lin.add_agent("other").confines_guests

    for engines in ([able], [OPENCODE]):
        machine.send(frames.EnginesChanged(engines=engines))
    changed = events.through("agent.updated")[-1].data
    assert (changed.id, changed.confines_guests) == (agent.id, False)


@pytest.mark.store_matters
def test_a_private_agent_cannot_be_open_to_members(team):
    with refused("private_agent_open"):
        team.lin.patch(f"/agents/{team.scout.id}", open_to="members")

    assert team.lin.get(f"/agents/{team.scout.id}").open_to == "owner"


def test_a_dm_wakes_its_agent_but_a_group_dm_needs_a_mention(team):
    team.lin.add_agent("other")
    dm, group = team.lin.dm(team.scout), team.lin.dm(team.scout, team.omar)

    assert verdicts(team.lin.send(dm, "hi")) == ("direct_message", [("targeted", "direct_message")])
    assert team.lin.send(dm, "what does @other do?").routing_mode == "direct_message"
    assert verdicts(team.lin.send(group, "hi")) == ("silent", [])
    assert verdicts(team.lin.send(group, "@scout hi"))[1] == [("targeted", "mentioned")]

    team.lin.machine.next_attempt().fail("model_unreachable")
    under_the_notice = team.lin.thread(team.lin.messages(dm)[-1])
    assert verdicts(team.lin.send(under_the_notice, "try again"))[1] == [("targeted", "in_thread")]


def test_a_thread_reply_wakes_the_agents_that_take_part_for_their_owner(team):
    scout, omar = team.scout, team.omar
    thread = team.lin.thread(team.lin.send("#general", "@scout look"))

    assert verdicts(team.lin.send(thread, "more")) == ("thread_reply", [("targeted", "in_thread")])
    assert verdicts(omar.send(thread, "me too")) == (
        "thread_reply",
        [("excluded", "not_owners_reply")],
    )
    assert verdicts(team.lin.send(thread, "@omar thanks")) == ("silent", [])

    team.lin.remove(thread, scout)
    assert verdicts(team.lin.send(thread, "just us")) == ("silent", [])
    team.lin.send(thread, "@scout come back")
    assert team.lin.send(thread, "good").routing_mode == "thread_reply"


def test_an_agent_takes_part_in_the_thread_under_its_own_message(team, scout):
    team.lin.wake("#general", "@scout look").finish("found it")
    thread = team.lin.thread(team.lin.messages("#general")[-1])

    attempt = team.lin.wake(thread, "where?")
    attempt.finish("in the attic")

    assert attempt.texts == ["found it", "where?"]
    assert team.lin.texts(thread) == ["where?", "in the attic"]


def test_wakes_wait_for_the_machine_and_run_once_together(team, scout):
    team.lin.send("#general", "@scout one")
    team.lin.send("#general", "@scout two")
    assert team.lin.get(f"/agents/{team.scout.id}").state == "queued"

    attempt = team.lin.machine.next_attempt()
    attempt.finish()

    assert "woken by seq 1, 2." in attempt.prompt
    assert [run.state for run in team.lin.list("/runs")] == ["completed"]
    assert team.lin.get(f"/agents/{team.scout.id}").state == "idle"


def test_a_wake_during_a_run_queues_a_follow_up(team):
    dm = team.lin.dm(team.scout)
    first = team.lin.wake(dm, "one")
    session = first.begin()
    team.lin.send(dm, "two")
    team.lin.send(dm, "three")
    team.lin.machine.heartbeat(first)
    assert [run.state for run in team.lin.list("/runs")] == ["queued", "running"]

    first.finish("answer")
    second = team.lin.machine.next_attempt()

    assert (second.texts, second.start.engine_session_id) == (["two", "three"], session)


@pytest.mark.store_matters
def test_a_wake_expires_visibly_after_a_day(team, scout):
    team.lin.send("#general", "@scout hello")

    team.server.advance(DAY - 1)
    assert team.lin.list("/runs")[0].state == "queued"
    team.server.advance(1)

    assert team.lin.list("/runs")[0].state == "expired"
    assert team.lin.messages("#general")[-1].notice == "expired"


@pytest.mark.parametrize("hired", [("busy", "other"), ("other", "busy")])
def test_a_machine_keeps_its_limit_and_serves_agents_in_turn(team, hired):
    agents = {handle: team.lin.add_agent(handle) for handle in hired}
    busy, other = agents["busy"], agents["other"]
    for name in "abc":
        team.lin.send(team.lin.channel(name, busy), "@busy go")
    team.lin.send("#general", "@other go")
    machine = team.lin.machine.connect(capacity=1)

    order = []
    for _ in range(4):
        attempt = machine.next_attempt()
        assert [run.state for run in team.lin.list("/runs")].count("running") == 1
        order.append(team.lin.run(attempt).agent_id)
        attempt.finish()

    assert order == [busy.id, other.id, busy.id, busy.id]


def test_the_queue_and_the_fan_out_are_bounded(team_with):
    team = team_with(max_queued_runs=2, max_agents_woken=2)
    for handle in "abc":
        team.lin.add_agent(handle)

    with refused("too_many_agents"):
        team.lin.send("#general", "@a @b @c")
    team.lin.send("#general", "@a @b")

    assert verdicts(team.lin.send("#general", "@c"))[1] == [("blocked", "queue_full")]
    assert team.lin.texts("#general") == ["@a @b", "@c"]


def test_a_copy_to_a_task_wakes_no_more_agents_than_a_message_there(team_with):
    lin = team_with(max_agents_woken=2).lin
    task = lin.task("#general")
    one, two, three = (lin.add_agent(handle) for handle in ("one", "two", "three"))
    for agent in (one, two, three):
        lin.put(f"/tasks/{task.id}/watchers/{agent.id}")

    with refused("too_many_agents"):
        lin.send("#general", "look", also_to_task_id=task.id)
    assert (lin.texts("#general"), lin.list("/runs")) == ([], [])

    lin.delete(f"/tasks/{task.id}/watchers/{three.id}")
    lin.send("#general", "look", also_to_task_id=task.id)
    assert {run.agent_id for run in lin.list("/runs")} == {one.id, two.id}


def test_wakes_that_a_paused_chain_would_hold_count_toward_the_fan_out(team_with):
    lin = team_with(max_agents_woken=2, max_chain_runs=2).lin
    for handle in "abcd":
        lin.add_agent(handle)
    attempt = lin.wake("#general", "@a start")

    with refused("too_many_agents"):
        attempt.call("send_message", text="@b @c @d")
    assert "blocked" in attempt.call("send_message", text="@b @c")


def test_a_run_that_lost_its_standing_never_starts(team):
    agent = team.lin.add_agent("open", visibility="public", open_to="members")
    team.omar.send("#general", "@open hello")
    team.lin.patch(f"/agents/{agent.id}", open_to="owner")

    [run] = team.omar.list("/runs")

    assert (run.state, run.started_at) == ("cancelled", None)
    assert team.omar.messages("#general")[-1].notice == "withdrawn"
