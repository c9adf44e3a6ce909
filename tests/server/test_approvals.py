"""Approvals and questions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ally.protocol.link import updates
from ally.server.core.settings import MINUTE
from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def answer(person, approval, decision, **fields):
    return person.post(f"/approvals/{approval.id}/answer", decision=decision, **fields)


def test_the_owner_sees_the_exact_command_and_the_daemon_hears_the_answer(team):
    attempt = team.lin.wake("#general", "@scout deploy")
    attempt.ask()
    [approval] = team.lin.list("/approvals")
    assert approval.request.command == "make deploy"
    assert team.lin.run(attempt).state == "waiting_for_approval"
    assert team.omar.list("/approvals") == []
    with refused("not_found"):
        answer(team.omar, approval, "allow_once")

    assert answer(team.lin, approval, "allow_once").decider_id == team.lin.id

    assert team.lin.machine.expect("resolve").answer.decision == "allow_once"
    assert (team.lin.run(attempt).state, team.lin.list("/approvals")) == ("running", [])


def test_who_is_removed_from_a_private_channel_loses_its_questions_and_sessions(team, scout):
    lin, omar = team.lin, team.omar
    start = lin.get("/workspace").position
    secret = lin.channel("secret", omar, team.mei, scout, private=True)
    lin.share(secret, omar)
    lin.command(secret, "/new Plans")
    omar.send(secret, "@scout deploy")
    lin.machine.next_attempt().ask(kind="question", questions=[{"id": "q", "text": "Where?"}])

    def replayed(person):
        frames = person.events(start, signals=True).through("caught_up")
        return {each.type for each in frames} & {"approval.created", "session.created"}

    assert (replayed(omar), len(replayed(lin))) == ({"approval.created"}, 2)
    lin.remove(secret, omar)
    assert (replayed(omar), omar.list("/approvals")) == (set(), [])
    lin.remove(secret, lin)
    assert replayed(lin) == set()


@pytest.mark.store_matters
def test_of_several_answers_at_once_one_counts(team):
    team.lin.wake("#general", "@scout deploy").ask()
    path = f"/approvals/{team.lin.list('/approvals')[0].id}/answer"

    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: team.lin.raw("POST", path, json={"decision": "deny"}), range(8)
        )

    assert sorted(each.status_code for each in answers) == [200] + [409] * 7


@pytest.mark.store_matters
def test_unanswered_means_no_after_thirty_minutes(team):
    attempt = team.lin.wake("#general", "@scout deploy")
    attempt.ask()
    for _ in range(30):
        assert team.lin.list("/approvals")
        team.lin.machine.heartbeat(attempt)
        team.server.advance(MINUTE)

    resolve = team.lin.machine.expect("resolve")
    assert resolve.answer.decision == "deny"
    assert resolve.unanswered
    assert team.lin.run(attempt).state == "running"


def test_allow_for_this_session_covers_the_same_command_in_its_later_runs_only(team):
    first = team.lin.wake("#general", "@scout deploy")
    first.ask()
    answer(team.lin, team.lin.list("/approvals")[0], "allow_session")
    team.lin.machine.expect("resolve")
    first.finish()

    second = team.lin.wake("#general", "@scout again")
    second.ask()
    assert team.lin.machine.expect("resolve").answer.decision == "allow_once"
    assert team.lin.list("/approvals") == []

    second.ask("b", kind="command", command="make destroy")
    team.lin.wake(team.lin.dm(team.scout), "deploy").ask()
    assert len(team.lin.list("/approvals")) == 2


@pytest.mark.store_matters
def test_a_guest_answers_questions_but_not_approvals(team):
    team.lin.patch(f"/agents/{team.scout.id}", visibility="public", open_to="members")
    team.omar.send("#general", "@scout paint it")
    attempt = team.lin.machine.next_attempt()
    attempt.ask()
    attempt.ask("q", kind="question", questions=[{"id": "colour", "text": "Which colour?"}])

    [question] = team.omar.list("/approvals")
    with refused("bad_answers"):
        answer(team.omar, question, "allow_once")
    answer(team.omar, question, "allow_once", answers={"colour": "red"})

    assert team.lin.machine.expect("resolve").answer.answers == {"colour": "red"}
    assert team.lin.run(attempt).state == "waiting_for_approval"


def test_an_answer_given_while_the_link_is_down_arrives_on_its_return(team):
    attempt = team.lin.wake("#general", "@scout deploy")
    attempt.ask()
    team.lin.machine.disconnect()
    answer(team.lin, team.lin.list("/approvals")[0], "deny")

    resolve = team.lin.machine.connect(running=[attempt]).expect("resolve")
    assert resolve.key == "a"
    assert not resolve.unanswered


@pytest.mark.store_matters
def test_an_approval_ends_when_withdrawn_or_with_its_run(team):
    attempt = team.lin.wake("#general", "@scout deploy")
    attempt.ask("a")
    attempt.ask("b")

    attempt.report(updates.ApprovalWithdrawn(key="a"))
    [left] = team.lin.list("/approvals")
    team.lin.post(f"/runs/{attempt.run_id}/cancel")

    with refused("already_resolved", 409):
        answer(team.lin, left, "allow_once")


def test_allowing_a_host_for_the_project_answers_its_other_runs_that_wait_for_that_host(
    team, scout
):
    lin = team.lin
    lin.machine.has_repository(scout)
    for host in ("pypi.org:443", "pypi.org:443", "example.com:443"):
        lin.task("#general", assignee=scout)
        lin.machine.next_attempt().ask(kind="network", host=host)

    lin.post(f"/approvals/{lin.list('/approvals')[0].id}/answer", decision="allow_project")

    assert [each.request.host for each in lin.list("/approvals")] == ["example.com:443"]
