"""Cards and commands: what a person decides from a chat window."""

import pytest

from tests.kit.chat_service import comes_to_say
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

QUESTION = {"id": "colour", "text": "Which colour?", "options": ["red", "blue"]}


def test_only_the_entitled_click_counts_and_only_once(team, service, lin, group):
    machine, omar = team.lin.machine, service.link(team.omar)
    lin.say("{bot} deploy", group)
    attempt = machine.next_attempt()
    attempt.ask(kind="command", command='make deploy <at user_id="all"></at> <!here> \u202e')
    card = lin.chat.shows("needs your approval")
    group.shows("waits for an answer")
    assert ("\\u202e" in card.words, card.notifies, group.count("make deploy")) == (True, False, 0)

    buttons = card.buttons
    for wrong in (omar, service.user("Stranger")):
        assert "someone else" in wrong.click(card, "Allow once").words
    assert len(team.lin.list("/approvals")) == 1
    lin.click(card, "Allow once")
    comes_to_say(card, "Allowed by @lin.")
    assert "already" in lin.click(card, buttons["Deny"]).words
    assert machine.expect("resolve").answer.decision == "allow_once"

    attempt.ask("b", kind="command", command="x" * 30_000)
    card = lin.chat.shows("too long to show whole")
    assert list(card.buttons) == ["Deny"]
    team.lin.post(f"/approvals/{team.lin.list('/approvals')[0].id}/answer", decision="deny")
    comes_to_say(card, "Denied by @lin.")
    assert (card.buttons, machine.expect("resolve").answer.decision) == ({}, "deny")

    attempt.ask("c", kind="question", questions=[QUESTION])
    lin.click(lin.chat.shows("Which colour?"), "blue")
    assert machine.expect("resolve").answer.answers == {"colour": "blue"}
    attempt.ask("d", kind="question", questions=[QUESTION, {"id": "why", "text": "Why?"}])
    card = lin.chat.shows("Why?")
    assert "Fill in" in lin.click(card, "Answer", "red", " ").words
    lin.click(card, "Answer", "red", "因为")
    assert machine.expect("resolve").answer.answers == {"colour": "red", "why": "因为"}


def test_hosts_and_prefixes_are_allowed_for_the_project_by_the_owner(team, service, scout, lin):
    machine, omar = team.lin.machine, service.link(team.omar)
    always = "Always allow for this project"
    opened = {"visibility": "public", "open_to": "members", "trusts_everyone": True}
    team.lin.patch(f"/agents/{scout.id}", **opened)
    team.omar.send("#general", "@scout deploy")
    attempt = machine.next_attempt()

    attempt.ask(kind="network", host="pypi.org:443")
    card, guests = lin.chat.shows("reach pypi.org:443"), omar.chat.shows("reach pypi.org:443")
    assert list(guests.buttons) == ["Allow once", "Allow for this session", "Deny"]
    lin.click(card, always)
    comes_to_say(card, "Always allowed for the project by @lin.")
    assert machine.expect("resolve").answer.decision == "allow_project"

    attempt.ask("b", kind="command", command="git push -f", folder="/shop", prefix="git push")
    lin.click(lin.chat.shows("outside the sandbox"), f"{always}: git push")
    assert machine.expect("resolve").answer.decision == "allow_project"

    team.lin.patch("/me", language="zh")
    attempt.ask("c", kind="settings", command='confine = false\nnetwork.allow has "a.org"')
    card = lin.chat.shows("可以读取你的密钥")
    assert "这些主机" in card.words
    assert list(card.buttons) == ["允许", "拒绝"]
    lin.click(card, "允许")
    assert machine.expect("resolve").answer.decision == "allow_once"


def test_the_card_of_an_approval_names_its_task(team, scout, lin):
    team.lin.task("#general", "Ship it", assignee=scout)
    team.lin.machine.next_attempt().ask()

    card = lin.chat.shows("needs your approval")

    assert "#general/1" in card.words
    assert "Ship it" in card.words


def test_the_status_of_all_projects_is_not_told_to_a_group(team, lin, group):
    lin.say("{bot} /projects", group)

    lin.chat.shows("on laptop")
    team.lin.send("#general", "And after that")
    group.shows("And after that")
    assert group.count("on laptop") == 0


def test_a_task_is_decided_and_reviewed_from_the_private_chat(team, scout, lin, group):
    machine = team.lin.machine
    task = team.lin.task("#general", "Ship it", assignee=scout)
    group.shows("The work goes on in [#1 Ship it]")
    attempt = machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Friday or Monday?")
    attempt.finish("only for the discussion")
    group.shows("@scout · #1 Ship it\nFriday or Monday?")
    lin.click(lin.chat.shows("needs a decision"), "Reply", "Monday")
    group.shows("@lin\nMonday")

    attempt = machine.next_attempt()
    assert (team.lin.run(attempt).task_id, attempt.texts[-1]) == (task.id, "Monday")
    attempt.call("request_review", reviewer="@lin", text="First try")
    attempt.finish("[silent]")
    card = lin.chat.shows("First try")
    assert "Ship it" in card.words
    assert "Fill in" in lin.click(card, "Request changes", "").words
    changes = card.buttons["Request changes"]
    for _ in range(2):
        lin.click(card, changes, "Add a test")
    assert team.lin.actions(task).count("changes_requested") == 1

    attempt = machine.next_attempt()
    attempt.call("request_review", reviewer="@lin", text="Second try")
    attempt.finish("[silent]")
    lin.click(lin.chat.shows("Second try"), "Approve")
    assert team.lin.reload(task).status == "done"

    other = team.lin.task("#general", "Follow up")
    team.lin.wake("#general", "@scout go on", task_id=other.id).finish("only for the discussion")
    group.shows("@scout answered in [#2 Follow up]")
    assert group.count("only for the discussion") == 0


@pytest.mark.store_matters
def test_commands_are_answered_privately_and_a_stale_one_is_declined(
    team, service, scout, lin, group
):
    def current():
        listed = team.lin.list(f"/agents/{scout.id}/sessions", terminal=False)
        return [each.title for each in listed if each.current]

    team.lin.add_agent("worker")
    for number, title in enumerate(("First", "第二"), 1):
        lin.say(f"{{bot}} /new {title}", group)
        lin.chat.shows(f"Session {number} of @scout")
    team.lin.machine.go_offline()
    lin.say("{bot} /sessions", group)
    card = lin.chat.shows("2. 第二 (current)")
    assert "someone else" in service.link(team.omar).click(card, "Continue 1").words
    assert current() == ["第二"]
    lin.click(card, "Continue 1")
    lin.chat.shows("Session 1 continues here")
    assert (current(), group.count("Session")) == (["First"], 0)

    lin.say("/help")
    assert "`/resume N`" in lin.chat.shows("/bind #channel").words
    lin.say("/mode sideways")
    lin.chat.shows("The modes are")
    late = lin.write("{bot} /new Late", group)
    team.server.clock.advance(600)
    lin.deliver(late)
    group.shows("too late")
    assert current() == ["First"]

    team.lin.patch("/me", language="zh")
    for typed, refusal in {
        "/mode up": "可选模式",
        "/unbind": "不用于私聊",
        "@all": "频道主线",
    }.items():
        lin.say(typed)
        lin.chat.shows(refusal)
    assert "不存在" in lin.click(card, card.buttons["Continue 1"] | {"number": 9}).words


def test_an_overdue_approval_and_a_run_out_of_time_are_carried_on_from_their_cards(team, lin):
    machine = team.lin.machine
    lin.say("deploy")
    attempt = machine.next_attempt()
    attempt.ask()
    card = lin.chat.shows("needs your approval")
    team.server.clock.advance(30 * 60)
    machine.heartbeat(attempt)
    team.server.advance(0)
    attempt.finish()
    comes_to_say(card, "Allowing it now carries")
    assert list(card.buttons) == ["Allow once", "Deny"]

    lin.click(card, "Allow once")
    machine.next_attempt().fail("timed_out")
    lin.click(lin.chat.shows("A run of @scout failed"), "Continue")

    assert machine.next_attempt().run_id == attempt.run_id


def test_a_group_is_told_how_to_answer_a_plain_question(team, scout, lin, group):
    team.lin.wake("#general", "@scout plan the launch").finish("Friday or Monday?")
    group.shows("Friday or Monday?")

    lin.say("Monday", group)
    lin.say("At nine", group)

    group.shows("To answer its question, mention it.")
    until(lambda: "At nine" in team.lin.texts("#general"), "the second message")
    team.lin.send("#general", "Noted.")
    group.shows("Noted.")
    assert sum("mention it" in each.words for each in group.from_bot) == 1


def test_a_group_is_told_how_to_answer_a_decision_request(team, scout, lin, group):
    team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Friday or Monday?")
    attempt.finish("[silent]")
    group.shows("To answer, reply to this message.")

    lin.say("Monday", group)

    group.shows("That did not reach @scout")


def test_a_reply_in_the_topic_of_a_decision_request_answers_it(team, scout, lin, group):
    task = team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Friday or Monday?")
    attempt.finish("[silent]")

    lin.say("Monday", group, to=group.shows("Friday or Monday?"), in_topic=True)

    attempt = team.lin.machine.next_attempt()
    assert (team.lin.run(attempt).task_id, attempt.texts[-1]) == (task.id, "Monday")


def test_a_card_still_follows_its_approval_after_someone_has_written_under_it(team, scout, lin):
    lin.say("deploy")
    team.lin.machine.next_attempt().ask()
    card = lin.chat.shows("needs your approval")

    lin.say("what is this?", to=card, in_topic=True)
    until(lambda: "what is this?" in team.lin.texts(team.lin.dm(scout)), "the message")
    team.lin.post(f"/approvals/{team.lin.list('/approvals')[0].id}/answer", decision="deny")

    comes_to_say(card, "Denied by @lin.")
