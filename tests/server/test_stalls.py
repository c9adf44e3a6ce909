"""No task hangs silently."""

import pytest

from tests.kit.api import refused
from tests.kit.planning import live, planners_next, told

pytestmark = pytest.mark.extra("postgres")


def test_a_failed_run_wakes_the_planner_once(team, root, worker):
    child = team.lin.task(root, assignee=worker)

    team.lin.machine.next_attempt().fail("model_unreachable")

    assert told(planners_next(team)) == [("subtask_failed", "in_progress")]
    assert (team.lin.reload(child).stalled, team.lin.inbox()) == (True, ["failed_run"])


def test_a_run_that_leaves_its_task_with_nothing_under_way_stalls_it(team, root, worker):
    child = team.lin.task(root, assignee=worker)

    team.lin.machine.next_attempt().finish("I had a look.")

    assert (team.lin.reload(child).stalled, team.lin.inbox()) == (True, ["stalled"])
    planner = planners_next(team)
    assert told(planner) == [("subtask_stalled", "in_progress")]
    planner.call("add_discussion_entry", task=child.number, text="@worker go on")
    team.lin.machine.next_attempt()
    assert (team.lin.reload(child).stalled, team.lin.inbox()) == (False, [])


def test_stopping_a_worker_does_not_wake_its_planner(team, root, scout, worker):
    child = team.lin.task(root, assignee=worker)

    team.lin.post(f"/runs/{team.lin.machine.next_attempt().run_id}/cancel")

    assert (team.lin.reload(child).stalled, live(team, scout)) == (True, [])


def test_a_run_that_is_withdrawn_leaves_a_stall_for_the_planner(team, root, worker):
    team.lin.task(root, assignee=worker)
    team.lin.machine.next_attempt()

    team.lin.remove("#general", worker)

    assert told(planners_next(team)) == [("subtask_stalled", "in_progress")]


def test_unblocking_a_task_wakes_its_assignee(team, worker):
    task = team.lin.task("#general", assignee=worker)
    first = team.lin.machine.next_attempt()
    first.call("update_task", status="blocked", note="no key")
    first.finish()
    assert team.lin.inbox() == ["blocker"]

    team.lin.change(task, status="in_progress", note="the key is in the vault")

    assert team.lin.machine.next_attempt().texts == ["the key is in the vault"]


def test_a_task_whose_agent_can_no_longer_be_woken_stalls(team, worker):
    blocker = team.lin.task("#general")
    task = team.lin.task("#general", assignee=worker, blocked_by=[blocker])
    team.lin.remove("#general", worker)

    team.lin.change(blocker, status="done")

    assert (team.lin.reload(task).stalled, team.lin.inbox()) == (True, ["stalled"])
    team.lin.add("#general", worker)
    assert team.lin.send(task, "welcome back").routing_mode == "task_attention"


def test_every_task_that_a_run_took_on_or_left_is_looked_at(team, worker):
    team.lin.task("#general", assignee=worker), team.lin.task("#general")
    attempt = team.lin.machine.next_attempt()
    attempt.call("create_tasks", tasks=[{"title": "Mine too", "assignee": "@worker"}])
    attempt.call("claim_task", task=2)

    attempt.finish()

    assert team.lin.inbox() == ["stalled"] * 2
    assert team.lin.machine.next_attempt().active_task["title"] == "Mine too"


def test_a_plain_move_into_review_tells_the_watchers(team, worker):
    team.lin.task("#general", assignee=worker)

    team.lin.machine.next_attempt().call("update_task", status="in_review")

    assert team.lin.inbox() == ["review_request"]


def test_a_blocked_subtask_that_its_planner_lets_lie_reaches_a_person(team, scout, worker):
    root = team.lin.task("#general", assignee=scout)
    planner = team.lin.machine.next_attempt()
    planner.call("create_tasks", tasks=[{"title": "Part", "parent": "1", "assignee": "@worker"}])
    planner.finish()
    working = team.lin.machine.next_attempt()
    working.call("update_task", status="blocked", note="stuck")
    working.finish()
    assert team.lin.inbox() == []

    planners_next(team).finish("[silent]")

    assert (team.lin.reload(root).stalled, team.lin.inbox()) == (True, ["stalled"])


def test_nothing_can_start_waiting_for_a_cancelled_task(team):
    cancelled = team.lin.change(team.lin.task("#general"), status="cancelled")

    with refused("blocker_cancelled"):
        team.lin.task("#general", blocked_by=[cancelled])


def test_a_failure_is_one_entry_for_a_planner_who_asked_and_an_owner_who_watches(team):
    lin, omar = team.lin, team.omar
    agent = omar.add_agent("open", visibility="public", open_to="members")
    child = lin.task(lin.task("#general", assignee=lin), assignee=agent)
    omar.put(f"/tasks/{child.id}/watchers/{omar.id}")

    omar.machine.next_attempt().fail("model_unreachable")

    assert lin.inbox() == omar.inbox() == ["failed_run"]


@pytest.mark.store_matters
def test_a_task_that_comes_due_while_its_agent_is_over_budget_reaches_the_owner(team):
    lin, agent = team.lin, team.lin.add_agent("thrifty", daily_token_budget=10)
    blocker = lin.task("#general")
    task = lin.task("#general", assignee=agent, blocked_by=[blocker])
    spending = lin.wake("#general", "@thrifty go")
    spending.use(10)
    spending.finish()

    lin.change(blocker, status="done")

    [entry] = lin.list("/inbox")
    lin.patch(f"/agents/{agent.id}", daily_token_budget=None)
    run = lin.post(f"/messages/{entry.message_id}/wakes", agent_id=agent.id)
    assert (entry.kind, run.task_id, lin.inbox()) == ("blocked_wake", task.id, [])


def test_a_planner_that_is_about_to_start_hears_of_a_run_that_fails_to(team, root, worker):
    lin = team.lin
    spending = lin.wake("#general", "@worker go")
    spending.use(10)
    spending.finish()
    lin.wake("#general", "@scout go, so that the next turn is the worker's").finish()
    lin.machine.go_offline()
    lin.task(root, assignee=worker)
    lin.send(root, "how is it going?")

    lin.patch(f"/agents/{worker.id}", daily_token_budget=10)

    assert told(lin.machine.next_attempt()) == [("subtask_failed", "backlog")]


def test_work_that_comes_back_for_review_with_no_new_request_reaches_its_reviewer(team, worker):
    lin, omar, mei = team.lin, team.omar, team.mei
    child = lin.task(lin.task("#general", assignee=omar), assignee=worker)
    for reviewer, entries in ((omar, [["subtask"], []]), (mei, [["subtask"], ["review_request"]])):
        lin.post(f"/tasks/{child.id}/review-requests", reviewer_id=reviewer.id)
        lin.post(f"/tasks/{child.id}/reviews", verdict="request_changes", text="add tests")
        omar.post("/inbox/done")
        attempt = lin.machine.next_attempt()

        attempt.call("update_task", status="in_review")
        attempt.finish()

        assert [omar.inbox(), mei.inbox()] == entries


def test_a_task_whose_person_has_gone_stalls_when_it_needs_them(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    secret = lin.channel("secret", omar, mei, private=True)
    left, deactivated = (lin.task(lin.task(secret, assignee=each)) for each in (omar, mei))
    assigned = lin.task(secret, assignee=omar)
    lin.change(assigned, status="in_review")
    lin.remove(secret, omar)
    lin.post(f"/members/{mei.id}/deactivate")
    events = omar.events()

    lin.change(left, status="done")
    lin.change(deactivated, status="done")
    lin.change(assigned, status="todo")

    assert lin.inbox() == ["stalled", "stalled"]
    lin.send("#general", "end")
    assert "inbox.created" not in [each.type for each in events.through("message.created")]


def test_a_cancelled_blocker_is_one_entry_however_many_wait_for_it(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    root = omar.task("#general", assignee=omar)
    blocker = omar.task(root)
    for waits_for in (blocker, omar.task(blocker), blocker):
        omar.task(root, blocked_by=[waits_for])
        mei.task("#general", blocked_by=[waits_for])

    lin.change(blocker, status="cancelled")

    assert (omar.inbox(), mei.inbox()) == (["subtask"], ["blocker"])
    assert lin.actions(root).count("dependency_cancelled") == 3


@pytest.fixture
def stalled(team, worker):
    task = team.lin.task("#general", assignee=worker)
    team.lin.machine.next_attempt().finish()
    return task


def test_a_planners_look_at_a_stalled_subtask_leaves_the_stall(team, root, worker):
    child = team.lin.task(root, assignee=worker)
    team.lin.machine.next_attempt().finish("I had a look.")
    planner = planners_next(team)

    planner.call("set_active_task", task=child.number)
    planner.finish("[silent]")

    assert team.lin.reload(child).stalled
    assert team.lin.inbox() == ["stalled"]


def test_asking_another_agent_about_a_stall_leaves_it_as_it_is(team, scout, stalled):
    team.lin.wake(stalled, "@scout why did this stop?").finish("No idea.")

    assert team.lin.reload(stalled).stalled
    assert team.lin.actions(stalled).count("stalled") == 1


def test_a_task_stalls_when_its_last_run_is_another_agents(team, scout, worker):
    task = team.lin.task("#general", assignee=worker)
    own = team.lin.machine.next_attempt()
    helping = team.lin.wake(task, "@scout thoughts?")

    own.finish()
    helping.finish()

    assert team.lin.reload(task).stalled


def test_a_question_in_a_task_that_nobody_has_stalls_nothing(team, scout):
    task = team.lin.task("#general")

    team.lin.wake(task, "@scout is this worth doing?").finish("Yes.")

    assert not team.lin.reload(task).stalled


def test_moving_a_stalled_task_on_wakes_its_assignee(team, worker, stalled):
    team.lin.change(stalled, status="in_progress")

    assert len(live(team, worker)) == 1


def test_a_task_that_its_agent_unblocks_in_passing_stalls(team, worker):
    task = team.lin.task("#general", assignee=worker)
    first = team.lin.machine.next_attempt()
    first.call("update_task", status="blocked", note="no key")
    first.finish()
    passing = team.lin.wake("#general", "@worker the key is in the vault")

    passing.call("update_task", task=task.number, status="in_progress")
    passing.finish()

    assert team.lin.reload(task).stalled


def test_a_planners_task_stalls_when_its_only_subtask_is_unassigned(team, root):
    [part] = team.lin.reload(root).descendants

    team.lin.change(part, assignee_id=None)

    assert team.lin.reload(root).stalled


@pytest.mark.parametrize("how", ["removed", "deactivated"])
def test_those_who_remain_hear_of_the_stall_that_a_guest_leaves_behind(team, how):
    lin, omar = team.lin, team.omar
    secret = lin.channel("secret", omar, private=True)
    agent = lin.add_agent("helper", to=secret)
    lin.share(secret, omar)
    omar.task(lin.task(secret), assignee=agent)
    lin.machine.next_attempt()
    lin.post("/inbox/done")

    if how == "removed":
        lin.remove(secret, omar)
    else:
        lin.post(f"/members/{omar.id}/deactivate")

    assert lin.inbox() == ["stalled"]
