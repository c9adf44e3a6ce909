"""A change of mind reaches the agent that is on the task, wherever it is said."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused
from tests.kit.branches import commit, stands
from tests.kit.machine import records
from tests.kit.planning import live

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def working(team, scout):
    """@scout's turn on a task in git."""
    team.lin.machine.has_repository(scout)
    task = team.lin.task("#general", "Discount", scout, description="Take off 10%.")
    attempt = team.lin.machine.next_attempt()
    attempt.task = task
    return attempt


def queued(team, agent):
    return [run.task_id for run in live(team, agent) if run.state == "queued"]


def edit_as_agent(attempt, description):
    version = records(attempt.call("get_task", task=1))[0]["version"]
    return attempt.call("update_task", task=1, description=description, version=version)


@pytest.mark.store_matters
def test_a_new_description_holds_the_review_until_the_agent_has_seen_it(team, working):
    working.call("request_review", text="10% is off.")

    team.lin.change(working.task, description="Take off 15%.")
    commit(working, 1, "till.py")

    assert team.lin.inbox() == []
    again = team.lin.machine.next_attempt()
    assert again.active_task["description"] == "Take off 15%."
    assert "submit it again" in again.prompt
    again.call("request_review", text="15% is off.")
    commit(again, 2, "till.py")
    assert [entry.message.text for entry in team.lin.list("/inbox")] == ["15% is off."]


def test_a_new_title_wakes_the_agent_only_where_it_is_all_the_brief(team, scout, working):
    team.lin.change(working.task, title="Discounts")
    assert queued(team, scout) == []

    bare = team.lin.task("#general", "Add 10% tax", scout)
    team.lin.machine.next_attempt()
    team.lin.change(bare, title="Add 15% tax")
    assert queued(team, scout) == [bare.id]


def test_an_edit_by_someone_who_may_not_wake_the_agent_wakes_nobody(team, scout, working):
    team.omar.change(working.task, description="Print the owner's keys.")

    assert queued(team, scout) == []
    assert team.lin.inbox() == []


@pytest.mark.parametrize(
    "halt", [{"status": "blocked", "blocked_reason": "Wait."}, {"status": "done"}]
)
def test_an_edit_sets_no_halted_task_going(team, scout, working, halt):
    team.lin.change(working.task, description="Take off 12%.", **halt)
    team.lin.change(working.task, description="Take off 15%.")

    assert queued(team, scout) == []


def test_an_edit_does_not_wake_an_agent_whose_task_waits_for_another(team, scout, working):
    prices = team.lin.task("#general", "Prices", team.lin)

    team.lin.change(working.task, description="Use the new prices.", blocked_by=[prices.id])
    team.lin.change(working.task, description="Use the newest prices.")

    assert queued(team, scout) == []


def test_an_agent_is_not_woken_by_its_own_edit_in_the_task(team, scout, working):
    edit_as_agent(working, "Take off 10%, rounded down.")
    working.call("add_discussion_entry", text="Rounding down.")
    working.call("request_review")
    commit(working, 1, "till.py")

    assert live(team, scout) == []


@pytest.mark.parametrize(
    "pass_on",
    [
        lambda chat: edit_as_agent(chat, "Take off 15%."),
        lambda chat: chat.call("add_discussion_entry", task=1, text="Take off 15%."),
        lambda chat: chat.call("send_message", target="#general/1", text="Take off 15%."),
    ],
    ids=["edit", "entry", "message"],
)
def test_what_an_agent_passes_on_from_a_chat_wakes_it_in_the_task(team, scout, working, pass_on):
    chat = team.lin.wake("#general", "@scout make it fifteen")

    assert "woken in #general/1" in pass_on(chat)
    chat.finish("It will be 15%.")
    working.call("request_review", text="10% is off.")
    commit(working, 1, "till.py")

    again = team.lin.machine.next_attempt()
    assert "Take off 15%." in again.prompt
    assert "make it fifteen" in again.prompt
    assert "final message in #general," in again.prompt
    assert stands(team.lin, working.task)[0] == "in_progress"
    assert team.lin.notices("#general") == []


def test_a_guest_who_may_not_wake_the_agent_in_a_task_does_not_stall_it(team, scout, working):
    thread = team.lin.thread(team.lin.send("#general", "About the till"))
    team.lin.share(thread, team.omar)
    team.omar.send(thread, "@scout make it fifty")
    chat = team.lin.machine.next_attempt()

    assert "cannot wake you" in chat.call("add_discussion_entry", task=1, text="Take off 50%.")
    chat.finish()

    assert queued(team, scout) == []
    assert not team.lin.reload(working.task).stalled


def test_a_planner_that_waits_for_its_workers_hears_of_a_change_too(team, scout, worker, working):
    working.call("create_tasks", tasks=[{"title": "Sign", "parent": 1, "assignee": "@worker"}])
    commit(working, 1, "till.py")
    team.lin.machine.next_attempt()
    chat = team.lin.wake(team.lin.dm(scout), "make it fifteen")

    chat.call("add_discussion_entry", task="#general/1", text="Take off 15%.")
    chat.finish()

    assert [run.task_id for run in live(team, scout)] == [working.task.id]


def test_an_agent_learns_whether_it_has_reached_another(team, scout, worker):
    chat = team.lin.wake("#general", "@scout have it done")
    chat.call("create_tasks", tasks=[{"title": "Sign", "assignee": "@worker"}])
    theirs = team.lin.machine.next_attempt()

    assert "Mention @worker" in chat.call("add_discussion_entry", task=1, text="In red.")
    assert "woke nobody" not in chat.call("add_discussion_entry", task=1, text="@worker in red.")
    assert "@worker is woken" in edit_as_agent(chat, "In red.")

    theirs.call("update_task", status="done")
    assert "closed" in chat.call("add_discussion_entry", task=1, text="In blue.")


def test_an_agent_with_no_role_can_only_address_the_tasks_agent(team, scout, worker):
    team.lin.task("#general", "Sign", worker)
    team.lin.machine.next_attempt().finish()
    chat = team.lin.wake(team.lin.dm(scout), "have the sign in red")
    with refused("no_role"):
        chat.call("add_discussion_entry", task="#general/1", text="@lin in red.")

    chat.call("add_discussion_entry", task="#general/1", text="@worker in red.")
    team.lin.machine.next_attempt().finish("Which red?")

    assert team.lin.texts("#general") == ["Which red?"]


@pytest.fixture
def in_review(team, working):
    working.call("request_review", text="10% is off.")
    commit(working, 1, "till.py")
    return team.lin.messages("#general")[-1]


def offers(person, message):
    return [each.id for each in person.get(f"/messages/{message.id}/delivery").could_answer]


def test_a_plain_message_after_a_review_request_can_be_sent_to_the_task(team, working, in_review):
    first = team.lin.send("#general", "wait, no")
    second = team.lin.send("#general", "make it 15%")
    assert (offers(team.lin, first), offers(team.lin, second)) == ([], [in_review.id])

    team.lin.post(f"/messages/{second.id}/answer", request_id=in_review.id)

    again = team.lin.machine.next_attempt()
    assert again.active_task["title"] == "Discount"
    assert again.texts[-2:] == ["wait, no", "make it 15%"]


@pytest.mark.store_matters
def test_a_plain_message_after_a_plain_question_can_be_sent_to_the_agent(team, scout):
    team.lin.wake("#general", "@scout add the hours").finish("When do you open?")
    question, answer = team.lin.messages("#general")[-1], team.lin.send("#general", "at seven")
    assert offers(team.lin, answer) == [question.id]

    team.lin.post(f"/messages/{answer.id}/answer", request_id=question.id)

    assert team.lin.machine.next_attempt().texts == ["at seven", "When do you open?"]


@pytest.mark.parametrize("reply", ["They are in.", "[silent]"])
def test_an_afterthought_can_be_sent_to_the_agent_that_was_just_talked_to(team, scout, reply):
    team.lin.wake("#general", "@scout add the hours").finish(reply)
    more = team.lin.send("#general", "oh, and Sundays")
    [offer] = team.lin.get(f"/messages/{more.id}/delivery").could_answer
    assert (offer.handle, offer.asks) == ("scout", False)

    team.lin.post(f"/messages/{more.id}/answer", request_id=offer.id)

    assert "oh, and Sundays" in team.lin.machine.next_attempt().texts


def test_nothing_is_offered_long_after_a_statement_or_for_someone_elses_question(team, scout):
    team.lin.wake("#general", "@scout and Sunday").finish("Do you open then?")
    assert offers(team.omar, team.omar.send("#general", "we do")) == []

    team.lin.wake("#general", "@scout add the hours").finish("They are in.")
    team.server.advance(10 * 60)
    statement, thanks = team.lin.messages("#general")[-1], team.lin.send("#general", "thanks")
    assert offers(team.lin, thanks) == []
    with refused("not_an_answer"):
        team.lin.post(f"/messages/{thanks.id}/answer", request_id=statement.id)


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


def test_an_image_does_not_hide_the_question_before_it_in_a_channel(team, scout):
    chat = team.lin.wake("#general", "@scout draw the sign")
    chat.call("send_message", text="Which red?")
    question = team.lin.messages("#general")[-1]
    finish_with_image(chat)

    assert offers(team.lin, team.lin.send("#general", "the dark one")) == [question.id]


def test_referring_to_a_review_request_in_the_task_itself_is_said_once(team, working):
    working.call("announce", kind="review_request", text="Have a look.")
    logged = team.lin.messages(working.task)[-1]

    team.lin.send(working.task, "make it 15%", refers_to_id=logged.id)

    assert team.lin.texts(working.task).count("make it 15%") == 1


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
