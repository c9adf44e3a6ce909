"""What a task's agent answers comes back, once, to the chat in which it was asked."""

import pytest

from ally.protocol.link import updates
from tests.kit.branches import commit

pytestmark = pytest.mark.extra("postgres")


def test_a_closed_task_says_how_to_take_it_up_again(team, working, in_review):
    team.lin.change(working.task, status="done")
    team.lin.machine.do_chore("clean_branch", {"kept": "It is not merged."})

    again = team.lin.wake(team.lin.thread(in_review), "it should be 15%")

    assert "first set it `in_progress`" in again.prompt
    assert "final message in #general:" in again.prompt


def test_the_answer_to_what_was_passed_on_comes_back_to_the_chat(team, in_review):
    ask_from_the_chat(team)

    team.lin.machine.next_attempt().finish("Down, to the cent.")

    assert team.lin.messages("#general")[-1].text == "Down, to the cent."


def ask_from_the_chat(team):
    chat = team.lin.wake("#general", "@scout how does it round?")
    chat.call("add_discussion_entry", task=1, text="How does it round?")
    chat.finish("[silent]")


def finish_with_image(attempt, text=""):
    attempt.begin()
    attempt.report(updates.Completed(text=text, file_ids=[attempt.upload("sign.png")]))


def test_an_answer_is_not_repeated_by_the_review_request_that_it_held_up(team, working):
    working.call("request_review")
    ask_from_the_chat(team)
    commit(working, 1, "till.py")

    commit(team.lin.machine.next_attempt(), 1, "till.py", text="Down.")

    assert team.lin.texts("#general")[-2:] == ["Down.", "It is ready for review."]


def test_an_answer_that_the_agent_gave_in_the_chat_is_not_announced(team, working, in_review):
    team.lin.patch(f"/tasks/{working.task.id}/output", replies_in_source=True)
    ask_from_the_chat(team)
    again = team.lin.machine.next_attempt()

    again.call("send_message", text="Down.", intent="reply")
    again.finish("I said that it rounds down.")

    assert team.lin.texts("#general")[-2:] == ["@scout how does it round?", "Down."]


def test_an_answer_that_ends_in_a_question_comes_back_from_a_closed_task(team, scout):
    task = team.lin.task("#general", "Discount", scout)
    first = team.lin.machine.next_attempt()
    first.call("request_review")
    first.finish()
    request = team.lin.messages("#general")[-1]
    team.lin.change(task, status="done")
    team.lin.send("#general", "how does it round?", refers_to_id=request.id)

    team.lin.machine.next_attempt().finish("Down. Anything else?")

    assert team.lin.texts("#general")[-1] == "Down. Anything else?"


def test_an_image_alone_is_an_answer_too(team, in_review):
    ask_from_the_chat(team)

    finish_with_image(team.lin.machine.next_attempt())

    assert [each.name for each in team.lin.messages("#general")[-1].attachments] == ["sign.png"]


def test_an_image_does_not_hide_the_question_before_it_in_a_task(team, working):
    working.call("send_message", text="Which red?")

    finish_with_image(working, "Which red?")

    assert team.lin.texts("#general") == ["Which red?"]


def test_referring_to_a_review_request_in_the_task_itself_is_said_once(team, working):
    working.call("announce", kind="review_request", text="Have a look.")
    logged = team.lin.messages(working.task)[-1]

    team.lin.send(working.task, "make it 15%", refers_to_id=logged.id)

    assert team.lin.texts(working.task).count("make it 15%") == 1
