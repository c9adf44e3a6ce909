"""Agents in tasks: assignment, planners, dependencies and reviews."""

import pytest

from tests.kit.api import refused
from tests.kit.machine import records
from tests.kit.planning import live, planners_next, told

pytestmark = pytest.mark.extra("postgres")


def test_an_assigned_agent_is_woken_in_the_task_and_answers_there(team, scout):
    task = team.lin.task("#general", "Fix it", description="The details", assignee=scout)

    attempt = team.lin.machine.next_attempt()
    attempt.call("update_task", status="done", note="fixed")
    attempt.finish("All fixed.")

    given = {
        "task": "#general/1",
        "title": "Fix it",
        "description": "The details",
        "status": "in_progress",
    }
    assert (
        given | {"your_role": "assignee", "source": "#general"}
    ).items() <= attempt.active_task.items()
    assert (team.lin.texts(task)[-1], team.lin.texts("#general")) == ("All fixed.", ["fixed"])
    assert not team.lin.reload(task).stalled


def test_a_planner_opens_a_tree_in_one_call_or_nothing(team, scout, worker):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    attempt = team.lin.wake(thread, "@scout plan it")
    plan = [
        {"title": "Root", "assignee": "@scout"},
        {"title": "One", "parent": "$1", "assignee": "@worker"},
        {"title": "Two", "parent": "$1", "assignee": "@worker", "blocked_by": ["$2"]},
    ]
    for code, bad in [
        ("unknown_member", {"assignee": "@nobody"}),
        ("bad_task", {"parent": "$9"}),
        ("not_found", {"blocked_by": [99]}),
    ]:
        with refused(code) as caught:
            attempt.call("create_tasks", tasks=[*plan, {"title": "Bad", **bad}])
        assert caught.value.message.startswith("Nothing was opened. $4")
    with refused("too_many_tasks"):
        attempt.call("create_tasks", tasks=[{"title": "x"}] * 51)

    *opened, last = records(attempt.call("create_tasks", tasks=plan))
    attempt.finish("Planned.")

    root = team.lin.list(f"{team.lin.path('#general')}/tasks")[-1]
    assert [(each["task"], each.get("waits_for")) for each in opened] == [
        ("#general/1", None),
        ("#general/2", None),
        ("#general/3", [2]),
    ]
    assert (last["active_task"]["task"], team.lin.run(attempt).task_id) == ("#general/1", root.id)
    assert (team.lin.texts(thread), team.lin.texts(root)[-1]) == (["@scout plan it"], "Planned.")
    assert (len(live(team, worker)), root.watching, root.stalled) == (1, True, False)
    assert team.lin.notices("#general") == ["task_opened"]
    assert last["active_task"]["referenced"] == ["#general seq 1", "#general:1 seq 1"]
    working = team.lin.machine.next_attempt().active_task
    assert [working[key] for key in ("source", "parent", "root")] == [
        "#general:1",
        "#general/1",
        "#general/1",
    ]
    assert working["output"]["text_goes_to"] == "#general/2"


def test_an_assignee_is_woken_when_the_last_blocker_is_done_and_not_before(team, worker):
    first, second = team.lin.task("#general"), team.lin.task("#general")
    team.lin.task("#general", assignee=worker, blocked_by=[first, second])
    team.omar.change(first, status="done")
    assert live(team, worker) == []

    team.omar.change(second, status="done")

    attempt = team.lin.machine.next_attempt()
    assert (told(attempt)[-1], attempt.start.guest) == (("ready", None), False)


def test_a_cancelled_blocker_is_for_the_planner_to_drop(team, root, worker):
    blocker = team.lin.task("#general")
    waiting = team.lin.task(root, assignee=worker, blocked_by=[blocker])

    team.lin.change(blocker, status="cancelled")
    planner = planners_next(team)

    assert (told(planner), live(team, worker)) == ([("dependency_cancelled", "backlog")], [])
    planner.call("update_task", task=waiting.number, blocked_by=[])
    assert len(live(team, worker)) == 1


def test_changes_close_together_wake_the_planner_once(team, root, scout):
    children = [team.lin.task(root) for _ in range(3)]
    team.lin.change(children[0], status="in_progress")
    assert live(team, scout) == []

    team.omar.change(children[0], status="done", note="OMAR-NOTE")
    team.lin.change(children[1], status="blocked", blocked_reason="no key")
    team.lin.change(children[2], status="cancelled")
    team.lin.machine.heartbeat()
    assert [run.state for run in live(team, scout)] == ["queued"]

    planner = planners_next(team)
    assert told(planner) == [("subtask_changed", each) for each in ("done", "blocked", "cancelled")]
    assert (planner.start.guest, "no key" in planner.prompt, "OMAR" in planner.prompt) == (
        False,
        True,
        False,
    )
    planner.call("update_task", task=children[1].number, status="done")
    assert len(live(team, scout)) == 1


def test_a_run_ends_when_its_task_changes_hands_or_is_cancelled(team, scout, worker):
    task = team.lin.task("#general", assignee=scout)
    first = team.lin.machine.next_attempt()

    team.lin.change(task, assignee_id=worker.id)
    second = team.lin.machine.next_attempt()
    assert team.lin.run(first).state == "cancelled"
    assert [
        each.agent_id
        for each in team.lin.preview(task, "plain").agents
        if each.outcome == "targeted"
    ] == [worker.id]

    team.lin.change(task, status="cancelled")
    assert team.lin.run(second).state == "cancelled"


@pytest.mark.store_matters
def test_a_run_that_gave_its_task_away_is_not_resumed(team, scout):
    team.lin.task("#general", assignee=scout)
    attempt, events = team.lin.machine.next_attempt(), team.lin.events()
    attempt.call("update_task", assignee="@lin")
    assert team.lin.run(attempt).state == "running"

    attempt.interrupt("crash")

    events.through("run.updated", state="cancelled")


def test_a_request_for_changes_wakes_the_assignee_who_cannot_approve_itself(team, worker):
    task = team.lin.task("#general", assignee=worker)
    first = team.lin.machine.next_attempt()
    first.call("request_review", text="please look")
    for tool, arguments in [
        ("review_task", {"verdict": "approve"}),
        ("update_task", {"status": "done"}),
        ("request_review", {"reviewer": "@worker"}),
    ]:
        with refused("own_work"):
            first.call(tool, **arguments)
    first.finish()
    assert (team.lin.reload(task).stalled, team.lin.inbox()) == (False, ["review_request"])

    team.lin.post(f"/tasks/{task.id}/reviews", verdict="request_changes", text="add tests")

    second = team.lin.machine.next_attempt()
    assert (second.texts, second.active_task["status"]) == (["add tests"], "in_progress")


def test_a_planner_that_is_asked_to_review_is_woken_once_and_may_approve(team, root, scout, worker):
    child = team.lin.task(root, assignee=worker)
    team.lin.machine.next_attempt().call("request_review", reviewer="@scout")

    [_] = live(team, scout)
    reviewer = team.lin.machine.next_attempt()
    reviewer.call("review_task", verdict="approve")

    assert (reviewer.active_task["your_role"], team.lin.reload(child).status) == (
        "reviewer",
        "done",
    )


def test_the_approval_of_a_planned_root_is_announced_without_a_wake(team, scout, root):
    team.omar.post(f"/conversations/{root.source_id}/messages", text="not read yet")
    team.lin.post(f"/tasks/{root.id}/review-requests", reviewer_id=team.lin.id)
    team.lin.post(f"/tasks/{root.id}/reviews", verdict="approve")

    _, announcement = team.lin.list(f"/conversations/{root.source_id}/messages")
    assert team.lin.get(f"/conversations/{root.source_id}").unread
    approval = team.lin.get(f"/messages/{announcement.entry.linked_id}")
    assert (announcement.kind, announcement.entry.announcement) == ("announcement", "completion")
    assert (approval.conversation_id, approval.entry.action) == (root.id, "approved")
    assert live(team, scout) == []


@pytest.mark.store_matters
def test_whom_a_plain_entry_wakes_is_a_setting(team, scout, worker):
    task = team.lin.task("#general", assignee=scout)
    team.lin.put(f"/tasks/{task.id}/watchers/{worker.id}")

    def woken(person, wakes):
        team.lin.patch(f"/tasks/{task.id}/output", discussion_wakes=wakes)
        sent = person.send(task, "plain")
        return sent.routing_mode, [
            each.agent_id for each in sent.verdicts if each.outcome == "targeted"
        ]

    assert woken(team.lin, "assignee_and_watchers") == ("task_attention", [scout.id, worker.id])
    assert woken(team.lin, "assignee") == ("task_attention", [scout.id])
    assert woken(team.omar, "assignee") == ("task_attention", [])
    assert woken(team.lin, "nobody") == ("silent", [])
    with refused("owner_only"):
        team.omar.delete(f"/tasks/{task.id}/watchers/{worker.id}")


def test_task_wakes_count_towards_a_chains_runs_and_not_its_mentions(team_with):
    team = team_with(max_chain_runs=4, max_chain_mentions=1)
    team.lin.add_agent("scout"), team.lin.add_agent("worker")
    attempt = team.lin.wake("#general", "@scout plan")

    attempt.call("create_tasks", tasks=[{"title": "Part", "assignee": "@worker"}] * 5)

    assert (len(team.lin.list("/runs")), team.lin.inbox()) == (4, ["chain_paused"])
    team.lin.post(f"/runs/{attempt.run_id}/chain/continue")
    assert len(team.lin.list("/runs")) == 6


def test_no_work_starts_on_a_task_that_has_moved_on_while_its_wake_waited(team, scout, worker):
    lin = team.lin
    lin.change(lin.task("#general", assignee=worker), status="done")
    reviewed = lin.task("#general", assignee=lin)
    lin.post(f"/tasks/{reviewed.id}/review-requests", reviewer_id=worker.id)
    lin.post(f"/tasks/{reviewed.id}/review-requests", reviewer_id=lin.id)
    lin.patch(f"/agents/{worker.id}", auto_wake=False)
    for change in ({"status": "cancelled"}, {"assignee_id": lin.id}, {"title": "Still wanted"}):
        task = lin.task("#general", assignee=worker)
        assignment = lin.messages(task)[-1]
        lin.change(task, **change)
        lin.post(f"/messages/{assignment.id}/wakes", agent_id=worker.id)

    assert lin.machine.next_attempt().active_task["title"] == "Still wanted"
    assert [run.state for run in lin.list("/runs")] == ["running"] + ["cancelled"] * 4
    assert lin.notices(reviewed) == ["withdrawn"]


@pytest.mark.store_matters
def test_a_review_request_joins_no_other_wake(team, scout):
    task = team.lin.task("#general")

    team.lin.send(task, "@scout before")
    team.lin.post(f"/tasks/{task.id}/review-requests", reviewer_id=scout.id)

    assert len(live(team, scout)) == 2
