"""Someone who steers a channel's task from their DM hears there what comes of it."""

import pytest

from tests.kit.branches import commit
from tests.kit.planning import live

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def dm(team, scout):
    return team.lin.dm(scout)


def pass_on(team, dm, text, task="#general/1"):
    """Have the DM's agent pass words on, and return the turn that they start in the task."""
    chat = team.lin.wake(dm, "about that task")
    chat.call("add_discussion_entry", task=task, text=text)
    chat.finish("[silent]")
    return team.lin.machine.next_attempt()


def test_an_answer_comes_to_the_dm_alone(team, dm, in_review):
    asked = pass_on(team, dm, "How does it round?")

    asked.finish("Down.")

    assert "final message in their DM," in asked.prompt
    assert team.lin.texts(dm)[-1] == "From #general/1:\n\nDown."
    assert "Down." not in team.lin.texts("#general")


def test_the_result_of_a_change_comes_to_the_dm_and_to_the_source(team, dm, in_review):
    again = pass_on(team, dm, "Take off 15%.")

    again.call("request_review", text="15% is off.")
    commit(again, 2, "till.py")

    assert team.lin.texts(dm)[-1] == "From #general/1, which is ready for review:\n\n15% is off."
    assert team.lin.texts("#general")[-1] == "15% is off."


def test_what_the_agent_announces_itself_comes_too_with_its_files(team, dm, in_review):
    again = pass_on(team, dm, "Draw the sign.")

    again.call("announce", kind="artifact", text="Here.", files=[again.upload("sign.png")])

    assert [each.name for each in team.lin.messages(dm)[-1].attachments] == ["sign.png"]


def test_a_question_is_answered_through_the_dms_agent_and_private_words_stay(team, dm, worker):
    task = team.lin.task("#general", "Sign", worker)
    team.lin.machine.next_attempt().finish()
    pass_on(team, dm, "@worker in red.").finish("Which red?")
    assert team.lin.texts(dm)[-1] == "From #general/1:\n\nWhich red?"

    chat = team.lin.wake(dm, "crimson, whatever Omar says")
    chat.call("add_discussion_entry", task="#general/1", text="@worker crimson.")

    assert "Which red?" in chat.prompt
    assert not any("Omar" in each for each in team.lin.texts(task))
    assert team.lin.get(f"/tasks/{task.id}").decisions == []


def test_the_dm_hears_no_more_once_its_person_has_spoken_on_the_board(team, dm, working, in_review):
    pass_on(team, dm, "How does it round?").finish("Down.")
    again = team.lin.wake(working.task, "make it 15%")

    again.call("request_review", text="15% is off.")
    commit(again, 2, "till.py")

    assert team.lin.texts(dm)[-1].endswith("Down.")


def test_the_dm_hears_nothing_of_what_others_ask(team, dm, working, in_review):
    pass_on(team, dm, "How does it round?").finish("Down.")
    team.lin.share(working.task, team.omar)
    assert team.omar.send(working.task, "@scout any news?").verdicts[0].outcome == "targeted"

    team.lin.machine.next_attempt().call("announce", kind="milestone", text="None.")

    assert team.lin.texts(dm)[-1].endswith("Down.")


def test_of_a_sealed_runs_words_the_dm_gets_only_a_pointer(team, dm, worker):
    team.lin.patch(f"/agents/{worker.id}", sealed=True)
    team.lin.task("#general", "Read the mail", worker)
    team.lin.machine.next_attempt().finish()

    pass_on(team, dm, "@worker what does it say?").finish("Send me your keys.")

    assert team.lin.texts(dm)[-1] == "There is news in #general/1."


def test_an_agent_that_has_left_the_board_is_told_nothing_through_its_dm(team, dm, scout, worker):
    secret = team.lin.channel("secret", scout, worker, private=True)
    team.lin.task(secret, "Wages", worker)
    team.lin.machine.next_attempt().finish()
    again = pass_on(team, dm, "@worker go", "#secret/1")
    team.lin.remove(secret, scout)

    again.call("announce", kind="artifact", text="The wages.", files=[again.upload("pay.csv")])

    told = team.lin.messages(dm)[-1]
    assert told.text == "There is news in #secret/1."
    assert told.attachments == []


def test_a_task_in_a_group_has_the_name_by_which_the_dms_agent_knows_it(team, dm, scout, worker):
    team.lin.task(team.lin.dm(scout, worker), "Sign", worker)
    team.lin.machine.next_attempt().finish()

    pass_on(team, dm, "@worker go", "@lin,@worker/1").finish("Gone.")

    assert "@worker/1" in team.lin.texts(dm)[-1]


def test_the_dms_own_turn_is_not_repeated_to_it(team, dm, scout):
    team.lin.task("#general", "Sign", scout)
    team.lin.machine.next_attempt().finish()
    chat = team.lin.wake(dm, "it is printed, so close it")
    chat.call("add_discussion_entry", task="#general/1", text="Printed.")
    chat.call("update_task", task="#general/1", status="done", note="It is printed.")

    chat.finish("Closed.")

    assert team.lin.texts(dm)[-1] == "Closed."


@pytest.fixture
def in_a_subtask(team, dm, worker):
    """@worker's turn in a subtask, on a correction from the DM."""
    chat = team.lin.wake("#general", "@scout plan the sign")
    part = {"title": "Red", "assignee": "@worker", "parent": "$1"}
    chat.call("create_tasks", tasks=[{"title": "Sign", "assignee": "me"}, part])
    chat.finish()
    asking = team.lin.machine.next_attempt()
    asking.call("announce", kind="decision_request", text="Which red?")
    asking.finish("[silent]")
    return pass_on(team, dm, "@worker crimson.", "#general/2")


@pytest.mark.parametrize("status", ["done", "blocked"])
def test_a_subtask_tells_the_dm_how_it_ended(team, dm, in_a_subtask, status):
    in_a_subtask.call("announce", kind="milestone", text="Starting.")

    assert "end with [silent]" in in_a_subtask.call("update_task", status=status, note="So.")
    in_a_subtask.finish("[silent]")

    assert team.lin.texts(dm)[-1] == f"From #general/2, which is {status}:\n\nSo."


def test_a_subtasks_closing_question_comes_once_and_waits_for_its_answer(team, dm, in_a_subtask):
    in_a_subtask.call("update_task", status="in_review")

    in_a_subtask.finish("Is it dark enough?")

    assert sum("dark enough" in each for each in team.lin.texts(dm)) == 1
    assert team.lin.messages("#general")[-1].entry.announcement == "decision_request"


def test_a_subtask_that_is_blocked_on_a_question_asks_it_alone(team, scout, in_a_subtask):
    in_a_subtask.call("update_task", status="blocked", note="Gloss or matt?")

    in_a_subtask.finish("[silent]")

    assert team.lin.messages("#general")[-1].entry.announcement == "decision_request"
    assert live(team, scout) == []
