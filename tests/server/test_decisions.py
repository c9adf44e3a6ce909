"""Decision requests, and the answers that find their way back."""

import pytest

from tests.kit.api import refused
from tests.kit.planning import live

pytestmark = pytest.mark.extra("postgres")


def test_a_reply_to_a_decision_request_reaches_the_asker_in_its_task(team, root, scout, worker):
    thread, child = (
        team.lin.get(f"/conversations/{root.source_id}"),
        team.lin.task(root, assignee=worker),
    )
    asking = team.lin.machine.next_attempt()
    asking.call("announce", kind="decision_request", text="Red or blue?")
    session = asking.begin()
    asking.finish()
    assert (team.lin.inbox(), team.lin.reload(child).stalled) == (["decision_request"], False)
    assert team.omar.send(thread, "I like green").routing_mode == "silent"
    assert team.lin.preview(thread, "Blue").routing_mode == "decision_reply"

    answer = team.lin.send(thread, "Blue")

    attempt = team.lin.machine.next_attempt()
    assert (attempt.texts, attempt.start.engine_session_id) == (["Blue"], session)
    assert team.lin.delivery(answer, worker).run.id == attempt.run_id
    assert (team.lin.inbox(), team.lin.reload(root).decisions, live(team, scout)) == ([], [], [])
    assert team.lin.send(thread, "thanks").routing_mode == "silent"


def test_in_a_channel_an_answer_refers_to_its_request_or_hangs_from_it(team, scout, worker):
    for agent in (scout, worker):
        team.lin.task("#general", assignee=agent)
        team.lin.machine.next_attempt().call("announce", kind="decision_request", text="Which?")
    first, second = team.lin.messages("#general")

    assert team.lin.send("#general", "unrelated").routing_mode == "silent"
    assert team.lin.send("#general", "A", refers_to_id=first.id).verdicts[0].agent_id == scout.id
    assert team.lin.send(team.lin.thread(second), "B").verdicts[0].agent_id == worker.id


def test_a_decision_request_closes_when_its_task_is_no_longer_blocked(team, root, worker):
    team.lin.task(root, assignee=worker)
    attempt = team.lin.machine.next_attempt()
    attempt.call("update_task", status="blocked", note="which?", assignee=None, blocked_reason=None)
    attempt.call("announce", kind="decision_request", text="Which?")
    assert len(team.lin.reload(root).decisions) == 1

    attempt.call("update_task", status="in_progress")

    assert (team.lin.reload(root).decisions, team.lin.inbox()) == ([], [])


def test_naming_an_agent_answers_its_request_and_not_the_latest(team, scout, worker):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    for agent in (scout, worker):
        team.lin.task(thread, assignee=agent)
        team.lin.machine.next_attempt().call("announce", kind="decision_request", text="Which?")

    answer = team.lin.send(thread, "@scout use A")

    assert (answer.routing_mode, answer.verdicts[0].agent_id) == ("decision_reply", scout.id)
    assert team.lin.inbox() == ["decision_request"]


@pytest.mark.store_matters
def test_an_answer_that_is_run_by_hand_still_reaches_the_task(team, worker):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    task = team.lin.task(thread, assignee=worker)
    team.lin.machine.next_attempt().call("announce", kind="decision_request", text="Which?")
    team.lin.patch(f"/agents/{worker.id}", auto_wake=False)

    run = team.lin.post(f"/messages/{team.lin.send(thread, 'A').id}/wakes", agent_id=worker.id)

    assert (run.task_id, team.lin.reload(task).decisions) == (task.id, [])


def test_a_message_that_is_routed_to_another_task_answers_nothing(team, worker):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    asking, other = team.lin.task(thread, assignee=worker), team.lin.task(thread)
    team.lin.machine.next_attempt().call("announce", kind="decision_request", text="Which?")
    previews = [team.lin.preview(thread, "@worker go", task_id=t.id) for t in (asking, other)]

    team.lin.send(thread, "@worker go", task_id=other.id)

    assert [each.routing_mode for each in previews] == ["decision_reply", "direct_mentions"]
    assert team.lin.run(team.lin.machine.next_attempt()).task_id == other.id
    assert len(team.lin.reload(asking).decisions) == 1


@pytest.fixture
def asking(team, scout):
    """A task whose agent has asked in #general, and ended its turn."""
    task = team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Red or blue?")
    attempt.finish("[silent]")
    return task


def offers(person, message):
    return [each.id for each in person.get(f"/messages/{message.id}/delivery").could_answer]


@pytest.mark.store_matters
def test_the_next_plain_message_of_whoever_was_asked_can_be_sent_as_the_answer(team, asking):
    [request] = team.lin.reload(asking).decisions
    aside, greeting = team.omar.send("#general", "Green"), team.lin.send("#general", "Hi @omar")
    plain, later = team.lin.send("#general", "Blue"), team.lin.send("#general", "Lunch?")
    assert offers(team.lin, plain) == [request.id]
    assert offers(team.omar, aside) == offers(team.omar, plain) == []
    assert offers(team.lin, greeting) == offers(team.lin, later) == []
    with refused("author_only"):
        team.omar.post(f"/messages/{plain.id}/answer", request_id=request.id)

    for _ in range(2):
        answer = team.lin.post(f"/messages/{plain.id}/answer", request_id=request.id)

    assert answer.routing_mode == "decision_reply"
    assert team.lin.machine.next_attempt().texts == ["Blue"]
    assert (team.lin.texts(asking).count("Blue"), team.lin.inbox()) == (1, [])
    with refused("not_an_answer"):
        team.lin.post(f"/messages/{later.id}/answer", request_id=request.id)


def test_a_teammates_answer_leaves_a_trace_on_the_task_that_no_agent_reads(team, scout, asking):
    [request] = team.lin.reload(asking).decisions

    answer = team.omar.send("#general", "Green", refers_to_id=request.id)

    trace = team.lin.messages(asking)[-1]
    assert (trace.notice, trace.refers_to_id) == ("answer_held", answer.id)
    assert "@omar has answered" in trace.text
    reader = team.lin.wake(team.lin.dm(scout), "look")
    seen = reader.call("read_history", target="#general/1")
    assert "Red or blue?" in seen
    assert "Green" not in seen
    assert "has answered" not in seen

    team.lin.post(f"/messages/{answer.id}/wakes", agent_id=scout.id)
    assert team.lin.notices(asking) == ["answer_held", "answer_released"]
