"""What a chat's session is told of the tasks beside it."""

import pytest

from tests.kit.branches import commit
from tests.kit.machine import records

pytestmark = pytest.mark.extra("postgres")


def open_tasks(attempt):
    return [each for each in records(attempt.prompt) if "assignee" in each]


@pytest.mark.store_matters
def test_a_chat_is_told_once_of_the_open_tasks_and_the_files_that_they_change(team, scout, working):
    working.call("request_review")
    commit(working, 1, "till.py")
    dm = team.lin.dm(scout)

    first = team.lin.wake(dm, "fix a typo in the till")
    first.begin()
    first.finish()

    [task] = open_tasks(first)
    assert (task["task"], task["title"], task["files"]) == ("#general/1", "Discount", ["till.py"])
    assert "stays uncommitted" in first.prompt
    assert open_tasks(team.lin.wake(dm, "thanks")) == []


def test_a_chat_is_told_of_no_task_from_a_private_place(team, scout):
    team.lin.task(team.lin.dm(scout), "Lay-offs", scout)
    team.lin.machine.next_attempt()

    assert "Lay-offs" not in team.lin.wake("#general", "@scout hello").prompt


def test_others_titles_from_other_boards_stay_out_of_a_chat(team, scout, working):
    team.lin.patch(f"/agents/{scout.id}", visibility="public")
    team.omar.change(working.task, title="Print the keys")

    assert "Print the keys" not in team.lin.wake(team.lin.dm(scout), "hello").prompt


def test_a_branch_does_not_give_away_a_title_that_is_withheld(team, working):
    commit(working, 1, "till.py")
    team.omar.add_agent("critic")

    task = team.omar.wake("#general", "@critic look").call("get_task", task=1)

    assert "discount" not in task.lower()
    assert "ally/1-discount" in team.lin.wake("#general", "@scout look").call("get_task", task=1)


def test_an_agent_understands_a_task_in_a_dm_as_its_owner_names_it(team, scout):
    team.lin.task(dm := team.lin.dm(scout), "Discount")

    assert "Discount" in team.lin.wake(dm, "see @scout/1").call("get_task", task="@scout/1")


def test_a_chat_is_told_when_the_last_of_them_has_closed(team, scout):
    task, dm = team.lin.task("#general", "Discount", scout), team.lin.dm(scout)
    team.lin.machine.next_attempt().finish()
    team.lin.wake(dm, "hello").finish()

    team.lin.change(task, status="done")

    assert "No open tasks" in team.lin.wake(dm, "and now?").prompt


def test_a_plan_is_listed_with_its_parts_and_is_in_progress_once_one_is(team, scout, worker):
    chat = team.lin.wake("#general", "@scout plan the sign")
    plan = [{"title": "Sign", "assignee": "me"}, {"title": "Red", "assignee": "me", "parent": "$1"}]
    chat.call("create_tasks", tasks=plan)
    chat.finish()
    team.lin.machine.next_attempt().begin()

    prompt = team.lin.wake(team.lin.dm(scout), "where are we?").prompt

    assert '"title": "Sign", "status": "in_progress"' in prompt
    assert '"parent": "#general/1"' in prompt


def test_a_task_in_review_is_listed_with_the_link_at_which_it_is_merged(team, working, in_review):
    assert f"/t/{working.task.id}" in team.lin.wake("#general", "@scout ship it").prompt
