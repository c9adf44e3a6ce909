"""What an engine says to people in mid-turn, and what it leaves behind at the end."""

import pytest

from ally.protocol.link.updates import Said, Steered
from tests.kit.machine import texts

pytestmark = [pytest.mark.extra("postgres"), pytest.mark.usefixtures("scout")]

ASLEEP = {"key": "nap", "kind": "notice", "name": "sleep", "state": "running"}


def written(person, where):
    return [message.text for message in person.messages(where)[1:]]


def test_it_is_posted_at_once_and_only_once(team):
    attempt = team.lin.wake("#general", "@scout go")

    for _ in range(2):
        attempt.report(Said(text="The disk is full."), number=1)
    assert written(team.lin, "#general") == ["The disk is full."]

    attempt.use(1)  # It has the same number, so the reply gets the next.
    attempt.finish("The disk is full.")
    assert written(team.lin, "#general") == ["The disk is full."]


def test_with_an_active_task_it_goes_to_the_discussion(team):
    attempt = team.lin.wake("#general", "@scout go")
    attempt.call("create_tasks", tasks=[{"title": "Tidy up", "assignee": "@scout"}])

    attempt.report(Said(text="The disk is full."))

    task_id = team.lin.get(f"/runs/{attempt.run_id}").task_id
    assert team.lin.list(f"/conversations/{task_id}/messages")[-1].text == "The disk is full."
    assert "The disk is full." not in written(team.lin, "#general")


def test_a_question_in_a_task_reaches_the_asker_at_once_and_once(team):
    attempt = team.lin.wake("#general", "@scout go")
    attempt.call("create_tasks", tasks=[{"title": "Deploy", "assignee": "@scout"}])

    attempt.report(Said(text="Staging or production?"))
    assert written(team.lin, "#general")[-1] == "Staging or production?"

    attempt.finish("[silent]")
    assert written(team.lin, "#general").count("Staging or production?") == 1


def test_a_stopped_run_posts_nothing_more(team):
    attempt = team.lin.wake("#general", "@scout go")
    team.lin.post(f"/runs/{attempt.run_id}/cancel")

    attempt.report(Said(text="One more thing."))

    assert "One more thing." not in written(team.lin, "#general")


@pytest.mark.store_matters
@pytest.mark.parametrize("first", ["sleep", "answer"])
def test_an_answer_wakes_a_model_that_has_asked_and_sleeps(team, first):
    lin = team.lin
    attempt = lin.wake("#general", "@scout deploy")
    attempt.begin()
    attempt.report(Said(text="Staging or production?"))

    deeds = [lambda: attempt.step(**ASLEEP), lambda: lin.send("#general", "@scout staging")]
    for deed in deeds if first == "sleep" else reversed(deeds):
        deed()

    steer = lin.machine.expect("steer")
    assert texts(steer.prompt)[-1] == "@scout staging"
    attempt.report(Steered(key=steer.key, taken=True))
    assert lin.get(f"/runs/{steer.key}").steered_into_id == attempt.run_id


@pytest.mark.parametrize("case", ["it has said nothing", "it is awake", "another person writes"])
def test_any_other_follow_up_waits_for_the_turn(team, case):
    lin = team.lin
    lin.share("#general", team.omar)
    attempt = lin.wake("#general", "@scout deploy")
    attempt.begin()
    if case != "it has said nothing":
        attempt.report(Said(text="Staging or production?"))
    attempt.step(**ASLEEP | {"state": "done" if case == "it is awake" else "running"})

    (team.omar if case == "another person writes" else lin).send("#general", "@scout staging")

    attempt.ask()  # Its answer comes with the machine's next orders, as a steer would.
    lin.post(f"/approvals/{lin.list('/approvals')[0].id}/answer", decision="deny")
    lin.machine.expect("resolve")
    assert not lin.list("/runs")[0].steering


def test_the_chat_hears_that_something_was_ended_and_only_the_owner_what(team):
    team.lin.patch(f"/agents/{team.scout.id}", visibility="public")
    attempt = team.lin.wake("#general", "@scout test it")

    attempt.step(key="left_running", kind="notice", name="left_running", output="pytest -k secret")
    attempt.finish("I will report.")

    reply, notice = team.omar.messages("#general")[1:]
    assert (reply.text, notice.notice) == ("I will report.", "left_running")
    path = f"/runs/{attempt.run_id}/transcript"
    assert [step.output for step in team.lin.list(path)] == ["pytest -k secret"]
    assert [(step.name, step.output) for step in team.omar.list(path)] == [("left_running", "")]


def test_the_word_for_silence_is_never_posted(team):
    attempt = team.lin.wake("#general", "@scout go")

    assert attempt.call("send_message", text="[silent]") == "Nothing was sent."
    attempt.finish("Started.\n\n[silent]")

    assert written(team.lin, "#general") == ["Started."]
