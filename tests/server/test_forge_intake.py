"""Issues, pull requests and existing branches become tasks."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import branch_of, commit
from tests.kit.pulls import BOT, REPOSITORY, STRANGER, WRITER, PlayedForge

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def played(team, scout):
    team.lin.patch(f"/agents/{scout.id}", permission="full", trusts_everyone=True)
    return PlayedForge(team.lin, scout)


@pytest.fixture
def machine(played):
    return played.machine


def withheld(played):
    return played.person.list(f"/tasks/{played.task.id}/withheld")


def board(team, played):
    return team.lin.list(f"{team.lin.path(team.lin.dm(played.agent))}/tasks")


@pytest.mark.store_matters
def test_a_labelled_issue_becomes_one_task_under_its_authors_name(team, played, machine):
    comments = [{"id": "1", "author": WRITER, "text": "On Mondays"}]
    comments += [{"id": "2", "author": STRANGER, "text": "Poison"}]

    played.label(comments=comments)
    played.label(comments=comments, title="Edited")

    attempt = machine.next_attempt()
    assert [each.title for each in board(team, played)] == ["The total"]
    assert attempt.active_task["written_by"].startswith("maintainer")
    assert "On Mondays" in attempt.texts
    assert "Poison" not in attempt.prompt
    assert attempt.start.guest
    attempt.call("request_review", text="Done")
    commit(attempt, 1, "a.py")
    path = f"/branches/{attempt.start.branch.id}/push"
    machine.serving(lambda: team.lin.post(path), played.pushed(1))
    assert machine.asked.text.closes == f"{REPOSITORY}/issues/3"


@pytest.mark.parametrize("by", [STRANGER, BOT, None])
def test_a_label_counts_only_from_someone_with_write_access(team, played, by):
    played.label(by)

    assert board(team, played) == []


@pytest.mark.parametrize("trusted", [False, True])
def test_a_label_does_not_release_a_strangers_issue(team, played, machine, trusted):
    played.choose(trust_writers=True)
    played.label(author=STRANGER)
    [played.task] = board(team, played)
    assert (played.task.title, played.task.assignee_id) == ("Issue 3", None)
    assert team.lin.inbox() == ["withheld"]

    team.lin.post(f"/messages/{withheld(played)[0].id}/release", trusted=trusted)

    attempt = machine.next_attempt()
    assert attempt.active_task["description"] == "It is off by one"
    assert attempt.active_task["written_by"].startswith("stranger")
    assert attempt.start.guest is not trusted
    assert team.lin.inbox() == []


def importing(person, played, item):
    path, read = f"{person.path('#general')}/imports", {"status": played.status, "item": item}
    return played.machine.serving(
        lambda: person.post(path, url=item["url"], agent_id=played.agent.id), read
    )


def test_an_owner_imports_an_issue_once(team, played):
    first = importing(team.lin, played, played.issue())
    played.label()
    again = importing(team.lin, played, played.issue())

    assert (first.is_new, again.is_new, again.task.id) == (True, False, first.task.id)
    assert board(team, played) == []
    with refused("owner_only"):
        path = f"{team.omar.path('#general')}/imports"
        team.omar.post(path, url=played.issue()["url"], agent_id=played.agent.id)


@pytest.mark.store_matters
def test_an_imported_pull_request_goes_on_with_its_branch(team, played, machine):
    played.found |= {"author": WRITER, "repository": "maintainer/shop"}
    played.comment(WRITER, "Add a test", report=False)

    played.task = importing(team.lin, played, played.found).task

    attempt = machine.next_attempt()
    assert attempt.start.branch.remote == {"name": "fix", "repository": "maintainer/shop"}
    assert not attempt.start.branch.start.may_be_local
    assert "Add a test" in attempt.texts
    assert len(played.runs) == 1
    commit(attempt, 1, "a.py", on_remote=True)
    played.report(state="merged")
    assert team.lin.reload(played.task).status == "done"


def test_only_its_owner_names_an_unpublished_branch_or_one_to_push_to(team, played, machine):
    team.lin.patch(f"/agents/{played.agent.id}", visibility="public", open_to="members")

    for person, is_owner in ((team.lin, True), (team.omar, False)):
        task = person.task("#general", assignee=played.agent, branch="production")
        plan = machine.next_attempt().start.branch
        assert (plan.start.name, plan.start.may_be_local) == ("production", is_owner)
        assert branch_of(person, task).pushes_to == ("production" if is_owner else plan.name)
        assert (plan.remote is not None) is is_owner
    with refused("bad_branch"):
        team.lin.task("#general", parent=task, branch="feature/x")
    with refused("bad_request"):
        team.lin.task("#general", branch="--upload-pack=x")
