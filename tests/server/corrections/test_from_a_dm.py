"""Someone who steers a channel's task from their DM hears there what comes of it."""

import pytest

from tests.kit.branches import commit

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def dm(team, scout):
    return team.lin.dm(scout)


def pass_on(team, dm, text):
    """Have the DM's agent pass words on, and return the turn that they start in the task."""
    chat = team.lin.wake(dm, "about that task")
    chat.call("add_discussion_entry", task="#general/1", text=text)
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

    assert team.lin.texts(dm)[-1] == "A sealed run has written in #general/1."


def test_a_subtask_that_was_corrected_from_the_dm_tells_it_how_that_ended(team, dm, worker):
    chat = team.lin.wake("#general", "@scout plan the sign")
    plan = [
        {"title": "Sign", "assignee": "me"},
        {"title": "Red", "assignee": "@worker", "parent": "$1"},
    ]
    chat.call("create_tasks", tasks=plan)
    chat.finish()
    team.lin.machine.next_attempt().finish("Which red?")
    chat = team.lin.wake(dm, "crimson")
    chat.call("add_discussion_entry", task="#general/2", text="@worker crimson.")
    again = team.lin.machine.next_attempt()

    assert "end with [silent]" in again.call("update_task", status="done", note="It is crimson.")
    again.finish("[silent]")

    assert team.lin.texts(dm)[-1] == "From #general/2:\n\nIt is crimson."
