"""A correction to a subtask that waits for another starts nothing, and is answered in the end."""

import pytest

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def corrected(team, scout, worker):
    """@worker's turn in a subtask that waits for Lin's, which she has corrected from her DM."""
    chat = team.lin.wake("#general", "@scout plan the guide")
    plan = [
        {"title": "Totals", "assignee": "me"},
        {"title": "Code", "assignee": "@lin", "parent": "$1"},
        {"title": "Guide", "assignee": "@worker", "parent": "$1", "blocked_by": ["$2"]},
    ]
    chat.call("create_tasks", tasks=plan)
    chat.finish()
    chat = team.lin.wake(team.lin.dm(scout), "the guide in Spanish")
    chat.call("add_discussion_entry", task="#general/3", text="@worker in Spanish.")
    chat.finish()
    return team.lin.machine.next_attempt()


def task(team, number):
    [found] = team.lin.list(f"{team.lin.path('#general')}/tasks", number=number)
    return found


def release(team):
    team.lin.change(task(team, 2), status="done")
    return team.lin.machine.next_attempt()


def test_it_is_told_to_go_on_waiting(team, corrected):
    corrected.begin()

    assert "still waits for" in corrected.prompt
    assert task(team, 3).status in ("backlog", "todo")


def test_one_that_was_blocked_meanwhile_is_in_progress_once_it_can_start(team, corrected):
    corrected.call("update_task", status="blocked", note="The code is not there.")
    corrected.call("announce", kind="decision_request", text="Shall I wait?")
    corrected.finish("[silent]")

    release(team).begin()

    assert task(team, 3).status == "in_progress"


def test_the_dm_gets_the_note_of_the_later_turn_that_finishes_it(team, scout, corrected):
    corrected.finish("[silent]")
    later = release(team)

    later.call("update_task", status="done", note="Hecho.")
    later.finish("[silent]")

    assert team.lin.texts(team.lin.dm(scout))[-1] == "From #general/3, which is done:\n\nHecho."


def test_a_persons_block_outlasts_the_wait(team, corrected):
    corrected.finish("[silent]")
    team.lin.change(task(team, 3), status="blocked", blocked_reason="Legal hold")

    team.lin.change(task(team, 2), status="done")
    team.lin.machine.next_attempt().begin()

    assert task(team, 3).status == "blocked"
