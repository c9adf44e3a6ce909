"""No route gives a guest the owner's session or permissions, unless the owner trusts them."""

import pytest

from tests.kit.api import refused
from tests.kit.machine import records

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def owners_session(team):
    """Lin's @scout has full permission, and a session of hers in #general."""
    team.lin.patch(f"/agents/{team.scout.id}", permission="full")
    attempt = team.lin.wake("#general", "@scout remember this")
    session = attempt.begin()
    attempt.finish()
    return session


def terms(attempt):
    return attempt.start.guest, attempt.start.permission, attempt.start.engine_session_id


GUEST = (True, "ask", None)


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_guests_message_does_not_ride_the_owners_queued_run(team, owners_session, visibility):
    team.lin.patch(f"/agents/{team.scout.id}", visibility=visibility)
    team.lin.share("#general", team.omar)
    team.lin.machine.go_offline()
    team.lin.send("#general", "@scout one")
    team.omar.send("#general", "@scout delete everything")
    team.lin.send("#general", "@scout two")

    own = team.lin.machine.next_attempt()
    own.finish()
    guest = team.lin.machine.next_attempt()

    assert (terms(own), own.texts) == (
        (False, "full", owners_session),
        ["@scout one", "@scout two"],
    )
    assert (terms(guest), own.start.memory, guest.start.memory) == (GUEST, True, False)
    assert guest.prompt.endswith("woken by seq 4.")


def test_a_mention_passed_on_by_another_persons_agent_is_a_guests(team, owners_session):
    team.omar.add_agent("relay", visibility="public", open_to="members")
    team.lin.add_agent("second", permission="full")
    team.lin.machine.go_offline()
    team.lin.send("#general", "@relay ask scout")
    relay = team.omar.machine.next_attempt()
    team.lin.send("#general", "@scout mine")
    relay.finish("@scout delete everything")

    own = team.lin.machine.next_attempt()
    own.finish()
    passed_on = team.lin.machine.next_attempt()
    passed_on.finish("@second you too")

    assert "delete everything" not in own.prompt
    assert terms(passed_on) == terms(team.lin.machine.next_attempt()) == GUEST
    assert team.lin.run(passed_on).originator_id == team.lin.id


def test_the_owners_own_agents_pass_on_the_owners_standing(team, owners_session):
    team.lin.add_agent("planner")

    team.lin.wake("#general", "@planner go").finish("@scout your turn")

    assert terms(team.lin.machine.next_attempt()) == (False, "full", owners_session)


def test_each_guest_has_a_session_of_their_own(team, owners_session):
    sessions = []
    for person in (team.omar, team.mei, team.omar):
        team.lin.share("#general", person)
        person.send("#general", "@scout hello")
        attempt = team.lin.machine.next_attempt()
        sessions.append(attempt.begin())
        attempt.finish()

    assert sessions[0] == sessions[2]
    assert len({owners_session, *sessions}) == 3


def test_a_refused_mention_is_approved_once_as_a_quote_and_a_guest_run(team, owners_session):
    team.omar.send("#general", "aside")
    mention = team.omar.send("#general", "@scout help, @lin")
    path = f"/messages/{mention.id}/wakes"
    assert team.lin.inbox() == ["refused_mention"]
    assert team.lin.delivery(mention, team.scout).can_run_by_hand
    with refused("owner_only"):
        team.omar.post(path, agent_id=team.scout.id)

    run = team.lin.post(path, agent_id=team.scout.id)

    attempt = team.lin.machine.next_attempt()
    quote = records(attempt.prompt)[-1]
    assert (terms(attempt), run.originator_id) == (GUEST, team.omar.id)
    assert (quote["shared_by"], quote["quotes"][0]["author"]) == ("@lin", "@omar")
    assert "aside" not in attempt.prompt
    assert (team.omar.delivery(mention, team.scout).run.id, team.lin.inbox()) == (run.id, [])
    with refused("nothing_held", 409):
        team.lin.post(path, agent_id=team.scout.id)
    assert team.omar.send("#general", "@scout again").verdicts[0].outcome == "excluded"
    attempt.finish("here is help")
    assert team.omar.texts("#general")[-1] == "here is help"


@pytest.mark.parametrize("by_name", [True, False])
@pytest.mark.store_matters
def test_a_trusted_guest_gets_the_agents_permission_and_answers_approvals(
    team, owners_session, by_name
):
    trust = {"trusted_ids": [team.omar.id]} if by_name else {"trusts_everyone": True}
    team.lin.patch(f"/agents/{team.scout.id}", **trust)
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "@scout deploy")
    attempt = team.lin.machine.next_attempt()
    attempt.ask()

    assert (terms(attempt), attempt.start.memory) == ((False, "full", None), True)
    team.omar.post(
        f"/approvals/{team.omar.list('/approvals')[0].id}/answer", decision="allow_session"
    )

    team.lin.patch(f"/agents/{team.scout.id}", trusted_ids=[], trusts_everyone=False)
    assert team.lin.run(attempt).state == "cancelled"
    attempt.interrupt("stopped")
    team.omar.send("#general", "@scout deploy")
    team.lin.machine.next_attempt().ask()
    assert (len(team.lin.list("/approvals")), team.omar.list("/approvals")) == (1, [])


@pytest.mark.store_matters
def test_trust_does_not_pass_through_an_untrusted_persons_agent(team, owners_session):
    team.mei.add_agent("relay", visibility="public", open_to="members")
    team.lin.patch(f"/agents/{team.scout.id}", trusted_ids=[team.omar.id])
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "@relay ask scout")

    team.mei.machine.next_attempt().finish("@scout go")

    assert terms(team.lin.machine.next_attempt()) == GUEST


def test_a_guest_run_cannot_change_what_the_agent_said_for_its_owner(team, owners_session):
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "@scout go")
    attempt = team.lin.machine.next_attempt()

    with refused("author_only"):
        attempt.call("edit_message", seq=2, text="planted")
    with refused("author_only"):
        attempt.call("delete_message", seq=2)


@pytest.mark.parametrize("editor", ["a person", "their agent"])
@pytest.mark.store_matters
def test_someone_elses_edit_of_a_task_is_no_order_in_the_owners_run(team, scout, editor):
    team.lin.patch(f"/agents/{scout.id}", visibility="public", permission="full")
    relay = team.omar.add_agent("relay", visibility="public", open_to="members")
    root, blocker = team.lin.task("#general", assignee=relay), team.lin.task("#general")
    task = team.lin.task(root, assignee=scout, blocked_by=[blocker])
    task = team.lin.change(task, description="Lin's later words")
    planted = {"title": "OMAR", "description": "OMAR", "version": task.version}
    if editor == "a person":
        team.omar.change(task, **planted)
    else:
        team.omar.machine.next_attempt().call("update_task", task=task.number, **planted)

    team.omar.change(blocker, status="done")

    attempt = team.lin.machine.next_attempt()
    assert (attempt.start.guest, attempt.active_task["description"]) == (False, "Lin's later words")
    assert ("OMAR" in attempt.prompt, "edited_since" in attempt.active_task) == (False, True)


def test_a_bystanders_focus_does_not_steer_the_owners_run(team, scout):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    team.omar.put(f"{team.lin.path(thread)}/focus", task_id=team.omar.task(thread).id)

    assert team.lin.wake(thread, "@scout carry on").active_task is None
