"""What an agent's maintainers can do, and what stays its owner's."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import commit, path_of, sha, stands
from tests.kit.pulls import PlayedForge

pytestmark = pytest.mark.extra("postgres")

HOST = {"kind": "network", "host": "pypi.org:443"}
EDIT = {"kind": "file_change", "changes": [{"path": "a.py", "diff": "+a"}]}
LANDED = {"into": "main", "commit": sha(9)}


@pytest.fixture
def shared(team):
    """Lin's agent in #general, which Omar maintains and Mei merely uses."""
    agent = team.lin.add_agent("shared", visibility="public", open_to="members", permission="full")
    team.lin.machine.has_repository(agent)
    assert team.mei
    return name_maintainers(team, agent, team.omar)


def name_maintainers(team, agent, *people):
    return team.lin.patch(f"/agents/{agent.id}", maintainer_ids=[each.id for each in people])


def working(team, agent, asker, where="#general"):
    return asker.task(where, "Fix", assignee=agent), team.lin.machine.next_attempt()


def finished(team, agent, *paths):
    task, attempt = working(team, agent, team.lin)
    attempt.call("request_review")
    commit(attempt, 1, *paths or ["a.py"])
    return task


def answer(person, approval, decision="allow_once"):
    return person.post(f"/approvals/{approval.id}/answer", decision=decision)


def steps(person, attempt):
    return [step.input for step in person.list(f"/runs/{attempt.run_id}/transcript")]


def test_only_the_owner_names_maintainers_and_it_is_audited(team, shared):
    with refused("owner_only"):
        team.omar.patch(f"/agents/{shared.id}", maintainer_ids=[team.omar.id, team.mei.id])
    with refused("not_a_person"):
        name_maintainers(team, shared, shared)

    assert name_maintainers(team, shared, team.lin, team.mei).maintainer_ids == [team.mei.id]
    assert any("maintainer_ids" in each.detail for each in team.lin.list("/audit"))


@pytest.mark.parametrize("asker", ["lin", "omar", "mei"])
@pytest.mark.parametrize(
    ("request_", "is_theirs"),
    [
        (HOST, True),
        (EDIT | {"in_workdir": True}, True),
        (EDIT, False),
        ({"kind": "command", "command": "make deploy"}, False),
        ({"kind": "setup", "command": "npm ci"}, False),
        ({"kind": "settings", "command": "confine = false"}, False),
    ],
)
def test_a_maintainer_answers_only_what_stays_in_the_sandbox(
    team, shared, asker, request_, is_theirs
):
    _, attempt = working(team, shared, getattr(team, asker))
    attempt.ask(**request_)
    [approval] = team.lin.list("/approvals")

    assert team.mei.list("/approvals") == []
    assert ("approval" in team.omar.inbox()) is is_theirs
    if is_theirs:
        assert answer(team.omar, approval).decider_id == team.omar.id
        assert team.lin.machine.expect("resolve").answer.decision == "allow_once"
    else:
        with refused("not_found"):
            answer(team.omar, approval)


@pytest.mark.parametrize(("asker", "is_theirs"), [("mei", True), ("lin", False)])
def test_a_maintainers_words_steer_no_run_that_has_no_sandbox(team, shared, asker, is_theirs):
    _, attempt = working(team, shared, getattr(team, asker))
    attempt.ask(kind="question", questions=[{"id": "q", "text": "What next?"}])

    assert (attempt.start.permission == "full") is not is_theirs
    assert bool(team.omar.list("/approvals")) is is_theirs
    assert ("question" in team.omar.inbox()) is is_theirs


def test_a_maintainer_makes_no_standing_rule(team, shared):
    working(team, shared, team.omar)[1].ask(**HOST)
    [approval] = team.omar.list("/approvals")

    with refused("owner_only"):
        answer(team.omar, approval, "allow_project")
    assert answer(team.lin, approval, "allow_project").decider_id == team.lin.id


def test_a_maintainers_run_works_in_the_sandbox_and_never_under_full(team, shared):
    start = working(team, shared, team.omar)[1].start

    assert (start.permission, start.guest) == ("ask", False)


@pytest.mark.store_matters
def test_a_maintainer_reads_task_runs_less_their_memory_and_no_chat_run(team, shared):
    chat = team.lin.wake("#general", "@shared look")
    chat.step(key="1", kind="command", input="cat diary")
    chat.finish()
    _, attempt = working(team, shared, team.lin)
    attempt.step(key="1", kind="command", input="pytest")
    attempt.step(key="2", kind="memory", input="Lin's note")

    assert steps(team.omar, attempt) == ["pytest"]
    assert "pytest" not in steps(team.mei, attempt)
    assert "cat diary" not in steps(team.omar, chat)


def test_naming_a_maintainer_opens_no_earlier_run(team, shared):
    _, attempt = working(team, shared, team.lin)
    attempt.step(key="1", kind="command", input="pytest")

    name_maintainers(team, shared, team.mei)
    attempt.ask(**HOST)

    for person in (team.mei, team.omar):
        assert "pytest" not in steps(person, attempt)
        assert person.list("/approvals") == []


def test_a_run_that_only_its_owner_read_stays_closed_once_a_maintainer_joins(team, shared):
    alone = team.lin.channel("alone", shared, private=True)
    task, first = working(team, shared, team.lin, alone)
    first.step(key="1", kind="command", input="cat memory/private")
    first.finish("[silent]")

    team.lin.add(alone, team.omar)

    assert "cat memory/private" not in steps(team.omar, first)
    second = team.lin.wake(task, "@shared go on")
    second.step(key="1", kind="command", input="echo private")
    # The session that was given Lin's memory is not opened, whether or not it is resumed.
    assert ("echo private" in steps(team.omar, second)) is not bool(second.start.engine_session_id)
    assert team.lin.run(first).maintainer_ids == []


def test_a_maintainer_who_is_removed_from_a_channel_loses_its_approvals(team, shared):
    secret = team.lin.channel("secret", shared, team.omar, team.mei, private=True)
    working(team, shared, team.lin, secret)[1].ask(**HOST)
    [approval] = team.omar.list("/approvals")

    team.lin.remove(secret, team.omar)

    assert (team.omar.list("/approvals"), team.omar.inbox()) == ([], [])
    with refused("not_found"):
        answer(team.omar, approval)


def test_a_run_in_the_owners_dm_asks_no_maintainer(team, shared):
    _, attempt = working(team, shared, team.lin, team.lin.dm(shared))
    attempt.ask(**HOST)

    assert (team.omar.list("/approvals"), team.omar.inbox()) == ([], [])
    with refused("not_found"):
        steps(team.omar, attempt)


def test_a_maintainer_stops_a_run_and_hears_of_a_failure(team, shared):
    _, attempt = working(team, shared, team.lin)
    with refused("not_yours"):
        team.mei.post(f"/runs/{attempt.run_id}/cancel")
    assert team.omar.post(f"/runs/{attempt.run_id}/cancel").state == "cancelled"

    working(team, shared, team.lin)[1].fail("key_refused")

    assert "failed_run" in team.omar.inbox()
    assert "failed_run" not in team.mei.inbox()


def test_taking_a_maintainer_away_stops_their_run_and_ends_their_say(team, shared):
    _, theirs = working(team, shared, team.omar)
    _, lins = working(team, shared, team.lin)
    lins.ask(**HOST)
    [approval] = team.omar.list("/approvals")

    name_maintainers(team, shared)

    assert team.lin.run(theirs).state == "cancelled"
    with refused("not_found"):
        answer(team.omar, approval)
    assert "approval" not in team.omar.inbox()


@pytest.mark.store_matters
def test_a_maintainer_merges_and_a_member_does_not(team, shared):
    task = finished(team, shared)
    path = f"{path_of(team.omar, task)}/merge"
    with refused("owner_only"):
        team.mei.post(path)

    team.lin.machine.serving(lambda: team.omar.post(path, approve_task=True), LANDED)

    assert stands(team.omar, task) == ("done", "merged")


@pytest.mark.parametrize("name", ["lin", "omar"])
def test_a_push_bears_its_persons_name_and_a_maintainers_is_guarded(team, shared, name):
    person, task = getattr(team, name), finished(team, shared)
    path = f"{path_of(person, task)}/push"

    team.lin.machine.serving(lambda: person.post(path), {"head": sha(1)})

    messages = person.list(f"/conversations/{task.id}/messages")
    assert [each.author_id for each in messages if each.kind == "artifact"] == [person.id]
    assert team.lin.machine.asked.for_maintainers is (name == "omar")


def test_what_a_maintained_agent_pushes_unasked_is_guarded_too(team, shared):
    played = PlayedForge(team.lin, shared)
    played.choose(open_pull_requests=True)
    played.hand_in()

    assert team.lin.machine.do_chore("push_branch", played.pushed(1)).for_maintainers


def test_unmerged_work_waits_in_the_inbox_of_whoever_maintains_the_agent_now(team, shared):
    team.lin.post(f"/tasks/{finished(team, shared).id}/reviews", verdict="approve")
    assert team.omar.inbox() == ["unmerged"]

    name_maintainers(team, shared, team.mei)

    assert (team.omar.inbox(), team.mei.inbox()) == ([], ["unmerged"])


@pytest.mark.parametrize(
    ("changed", "action", "how"),
    [
        ("ally.toml", "merge", {}),
        ("ally.toml", "push", {}),
        ("web/Ally.toml", "merge", {}),
        ("a.py", "merge", {"skip_check": True}),
        ("a.py", "merge", {"approve": "digest"}),
        ("a.py", "check", {"approve": "digest"}),
        ("a.py", "push", {"approve": "digest"}),
        ("a.py", "push", {"push_fixes": True}),
    ],
)
def test_the_projects_rules_are_left_to_its_owner(team, shared, changed, action, how):
    task = finished(team, shared, changed)

    with refused("left_to_owner"):
        team.omar.post(f"{path_of(team.omar, task)}/{action}", **how)
