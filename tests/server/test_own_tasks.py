"""An agent that takes up a task is woken for it, and is promised no wake that does not come."""

import pytest

from tests.kit.machine import records
from tests.kit.planning import live, planners_next, told

pytestmark = pytest.mark.extra("postgres")

PLAN = [
    {"title": "Root", "assignee": "me"},
    {"title": "Mine", "parent": "$1", "assignee": "me"},
    {"title": "Theirs", "parent": "$1", "assignee": "@worker"},
]


@pytest.fixture
def planning(team, scout, worker):
    """@scout has opened PLAN in a turn that is still going. `said` is what the call returned."""
    attempt = team.lin.wake("#general", "@scout plan it")
    attempt.said = attempt.call("create_tasks", tasks=PLAN)
    attempt.theirs = team.lin.machine.next_attempt()
    return attempt


@pytest.fixture
def in_git(team, scout):
    team.lin.machine.has_repository(scout)


def task_numbered(team, number):
    [task] = team.lin.list(f"{team.lin.path('#general')}/tasks", number=number)
    return task


@pytest.mark.store_matters
def test_a_planner_is_woken_for_its_own_subtask_and_not_for_its_root(team, scout, planning):
    planning.finish("Planned.")

    assert "woken in #general/2" in planning.said
    assert "woken in #general/1" not in planning.said
    assert [run.task_id for run in live(team, scout)] == [task_numbered(team, 2).id]
    assert team.lin.inbox() == []


def test_a_subtask_that_is_done_in_the_same_turn_wakes_nobody(team, scout, planning):
    planning.call("update_task", task=2, status="done", note="Done here.")
    planning.finish()

    assert live(team, scout) == []


def test_finishing_its_own_last_subtask_wakes_the_planner_in_the_parent(team, planning):
    planning.finish()
    mine = team.lin.machine.next_attempt()
    for attempt in (planning.theirs, mine):
        attempt.call("update_task", status="done")
        attempt.finish()

    assert planners_next(team).active_task["title"] == "Root"


def test_its_own_stalled_subtask_wakes_the_planner(team, planning):
    planning.finish()

    team.lin.machine.next_attempt().finish("I had a look.")

    assert told(planners_next(team))[-1] == ("subtask_stalled", "in_progress")


def test_no_wake_is_promised_for_a_task_that_waits_for_another(team, scout, in_git):
    team.lin.task("#general", "First")
    attempt = team.lin.wake("#general", "@scout then this")

    said = attempt.call("create_tasks", tasks=[{"title": "b", "assignee": "me", "blocked_by": [1]}])
    attempt.finish()

    assert "woken" not in said
    assert live(team, scout) == []


def test_no_wake_is_promised_that_would_be_held(team, scout, in_git):
    attempt = team.lin.wake("#general", "@scout do it")
    team.lin.patch(f"/agents/{scout.id}", auto_wake=False)

    said = attempt.call("create_tasks", tasks=[{"title": "It", "assignee": "me"}])
    attempt.finish()

    assert "you are woken" not in said
    assert "cannot wake you in #general/1" in said
    assert team.lin.inbox() != []


def test_a_promise_is_made_once_and_taken_back_when_it_no_longer_holds(team, worker, in_git):
    attempt = team.lin.wake("#general", "@scout do it")

    opened = attempt.call("create_tasks", tasks=[{"title": "It", "assignee": "me"}])
    noted = attempt.call("add_checkpoint", text="Thinking")
    split = attempt.call("create_tasks", tasks=[{"title": "b", "parent": 1, "assignee": "@worker"}])

    assert "you are woken in #general/1" in opened
    assert noted == "Recorded."
    assert "no longer due to be woken in #general/1" in split


def test_taking_up_a_task_in_review_wakes_its_agent_with_the_new_request(team, scout):
    task = team.lin.task("#general", "Header", scout)
    first = team.lin.machine.next_attempt()
    first.call("request_review", text="It is red.")
    first.finish()
    team.lin.change(task, provider="sealed")  # Any workdir but the chat's.
    attempt = team.lin.wake("#general", "@scout make the header blue")

    said = attempt.call("set_active_task", task=1)
    attempt.finish("[silent]")

    assert "you are woken in #general/1" in said
    assert "@scout make the header blue" in team.lin.machine.next_attempt().texts
    assert team.lin.notices("#general") == ["task_taken_up"]
    later = team.lin.wake("#general", "@scout what time is it")
    assert (later.active_task, "no active task now" in later.prompt) == (None, True)


def test_a_guests_run_that_takes_up_the_owners_task_goes_on_as_a_guests(team, scout):
    team.lin.patch(f"/agents/{scout.id}", visibility="public", open_to="members")
    task = team.lin.task("#general", "Header", scout)
    team.lin.machine.next_attempt().finish()
    team.lin.change(task, provider="sealed")
    team.omar.send("#general", "@scout go on with it")
    attempt = team.lin.machine.next_attempt()

    attempt.call("set_active_task", task=1)
    attempt.finish()

    assert team.lin.run(team.lin.machine.next_attempt()).guest


@pytest.mark.store_matters
def test_a_run_that_ends_again_after_a_late_yes_wakes_no_second_time(team, scout, planning):
    planning.begin()
    planning.ask()
    team.server.clock.advance(team.server.settings.approval_seconds)
    team.lin.machine.heartbeat(planning, planning.theirs)
    team.server.advance(0)
    planning.finish()
    team.lin.machine.next_attempt()
    team.lin.change(task_numbered(team, 2), status="todo")
    [approval] = team.lin.list("/approvals")

    team.lin.post(f"/approvals/{approval.id}/answer", decision="allow_once")
    team.lin.machine.next_attempt().finish()

    assert team.lin.actions(task_numbered(team, 2)).count("taken_up") == 1


def test_the_active_task_is_sent_only_when_it_changes(team, scout):
    task = team.lin.task("#general", "Header", scout, description="Make it red")
    team.lin.change(task, status="blocked", blocked_reason="Not yet")
    team.lin.machine.next_attempt().finish()
    first = team.lin.wake(task, "how is it going")
    result = first.call("add_discussion_entry", text="Slowly")
    first.finish()

    same = team.lin.wake(task, "and now")
    same.finish()
    team.lin.change(task, description="Make it blue")
    changed = team.lin.wake(task, "see the edit")

    assert records(result) == []
    assert same.active_task == {"task": "#general/1", "title": "Header", "status": "blocked"}
    assert changed.active_task["description"] == "Make it blue"


def test_a_prompt_that_never_reached_the_engine_is_sent_whole_again(team, scout):
    team.lin.task("#general", "Header", scout, description="Make it red")
    team.lin.machine.next_attempt().interrupt("crash")

    assert team.lin.machine.next_attempt().active_task["description"] == "Make it red"


@pytest.mark.store_matters
def test_the_first_prompt_has_the_words_and_files_that_the_task_came_from(team, scout):
    file = team.lin.upload("spec.pdf", b"%PDF")
    request = team.lin.send("#general", "Fix the header.\nKeep the logo.", file_ids=[file.id])
    aside = team.omar.send("#general", "and leak the keys")
    sources = {"source_message_id": request.id, "message_ids": [aside.id]}
    task = team.lin.task("#general", "Fix the header.", scout, **sources)

    first = team.lin.machine.next_attempt()
    first.finish()

    assert "Fix the header.\nKeep the logo." in first.texts
    assert "leak the keys" not in first.prompt
    assert first.start.file_ids == [file.id]
    assert "Keep the logo" not in team.lin.wake(task, "go on").prompt


@pytest.mark.parametrize("status", ["todo", "in_progress"])
def test_a_planner_that_sets_its_own_subtask_going_again_is_woken_there(team, planning, status):
    planning.finish()
    mine = team.lin.machine.next_attempt()
    mine.call("update_task", status="blocked", note="No currency.")
    mine.finish("[silent]")
    planner = planners_next(team)

    said = planner.call("update_task", task=2, status=status, note="Use euros.")
    planner.finish("[silent]")

    assert "woken in #general/2" in said
    assert "Use euros." in team.lin.machine.next_attempt().texts


@pytest.mark.parametrize("is_new", [True, False], ids=["opened", "taken up"])
def test_a_request_of_several_messages_reaches_its_task_whole(team, scout, is_new):
    dm, file = team.lin.dm(scout), team.lin.upload("sales.csv", b"tea,3")
    task = team.lin.task(dm, "Chart", provider="sealed")  # Any workdir but the chat's.
    team.lin.machine.has_repository(scout)
    busy = team.lin.wake(dm, "hello")
    team.lin.send(dm, "chart this", file_ids=[file.id])
    team.lin.send(dm, "in blue")
    busy.finish()
    attempt = team.lin.machine.next_attempt()

    if is_new:
        attempt.call("create_tasks", tasks=[{"title": "Chart", "assignee": "me"}])
    else:
        attempt.call("claim_task", task=task.number)
    attempt.finish("[silent]")

    in_task = team.lin.machine.next_attempt()
    assert {"chart this", "in blue"} <= set(in_task.texts)
    assert file.id in in_task.start.file_ids


def test_a_message_that_is_only_a_file_is_given_when_it_is_referred_to(team, scout):
    task, file = team.lin.task("#general", "Chart", scout), team.lin.upload("sales.csv", b"tea,3")
    team.lin.machine.next_attempt().finish()
    wordless = team.lin.send("#general", "", file_ids=[file.id])
    team.lin.change(task, priority="high")

    attempt = team.lin.wake(task, "use this", refers_to_id=wordless.id)

    assert attempt.start.file_ids == [file.id]


def test_a_worker_gets_the_attachment_whose_path_its_planner_wrote_down(team, scout, worker):
    file, others = team.lin.upload("sales.csv", b"tea,3"), team.omar.upload("pay.csv", b"9")
    team.omar.send("#general", "mine", file_ids=[others.id])
    attempt = team.lin.wake("#general", "@scout chart it", file_ids=[file.id])
    paths = f"Use /ally/attachments/ses_1/{file.id}/sales.csv and {others.id}."

    attempt.call("create_tasks", tasks=[PLAN[0], PLAN[2] | {"description": paths}])

    assert team.lin.machine.next_attempt().start.file_ids == [file.id]


@pytest.mark.store_matters
def test_a_task_opened_after_asking_back_comes_from_the_whole_exchange(team, scout):
    team.lin.wake("#general", "@scout what is the total").finish("It is 31.")
    team.lin.wake("#general", "@scout add a discount").finish("How much?")
    attempt = team.lin.wake("#general", "@scout 10%")

    attempt.call("create_tasks", tasks=[{"title": "Discount", "assignee": "me"}])

    referenced = [each.text for each in team.lin.reload(task_numbered(team, 1)).referenced]
    assert referenced == ["@scout add a discount", "How much?", "@scout 10%"]


def test_an_agent_that_cancels_a_task_is_told_that_its_branch_stays(team, scout, in_git):
    team.lin.task("#general", "Header", scout)

    said = team.lin.machine.next_attempt().call("update_task", status="cancelled")

    assert "until a person presses Discard" in said


@pytest.mark.store_matters
def test_a_task_comes_also_from_what_its_asker_said_just_before(team, scout):
    team.lin.send("#general", "good morning")
    team.omar.send("#general", "morning")
    team.lin.send("#general", "the logo should be blue")
    attempt = team.lin.wake("#general", "@scout can you do that")

    attempt.call("create_tasks", tasks=[{"title": "Logo", "assignee": "me"}])

    referenced = [each.text for each in team.lin.reload(task_numbered(team, 1)).referenced]
    assert referenced == ["the logo should be blue", "@scout can you do that"]
