"""A pull request is merged, by Ally or on its forge, or is closed there."""

import pytest

from tests.kit.branches import commit, sha, stands
from tests.kit.pulls import BOT, PASSED, STRANGER, WRITER, PlayedForge, check

pytestmark = pytest.mark.extra("postgres")

RED = [check("tests", "failed", "AssertionError: 2 != 3"), check("lint", "passed")]
GREEN = [check("tests", "passed"), check("lint", "passed")]


@pytest.fixture
def played(team, scout):
    return PlayedForge(team.lin, scout)


@pytest.fixture
def machine(played):
    return played.machine


def test_by_default_nothing_is_pushed_or_merged(played, machine):
    played.hand_in()
    machine.heartbeat()
    assert not machine.has_unread("errand")

    played.open()
    played.report(checks=GREEN)
    played.review(WRITER, "approved")

    assert [each.merge_at for each in played.watched] == [None]


@pytest.mark.parametrize(
    ("checks", "by", "at", "merges"),
    [
        (GREEN, WRITER, 1, True),
        (GREEN, WRITER, 9, False),
        (GREEN, STRANGER, 1, False),
        (GREEN, BOT, 1, False),
        ([], WRITER, 1, False),
        ([*GREEN, check("slow", "running")], WRITER, 1, False),
        ([check("tests", "failed", fails_on_base=True)], WRITER, 1, False),
    ],
)
def test_auto_merge_takes_green_checks_and_a_persons_approval_of_that_commit(
    played, checks, by, at, merges
):
    played.choose(auto_merge=True)
    played.open()

    played.report(checks=checks)
    played.review(by, "approved", commit=sha(at))

    assert [each.merge_at for each in played.watched] == [sha(1) if merges else None]


def test_auto_merge_waits_for_the_agent_and_for_whoever_wants_changes(played, machine):
    played.choose(auto_merge=True)
    played.open()
    played.report(checks=GREEN)
    played.review(WRITER | {"login": "other"}, "changes_requested")
    played.review(WRITER, "approved")
    commit(machine.next_attempt(), 1, "a.py", has_check=True)
    assert played.watched[0].merge_at is None

    played.comment(WRITER, "One more thing", report=False)
    played.review(WRITER | {"login": "other"}, "approved")
    commit(machine.next_attempt(), 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    assert played.watched[0].merge_at is None  # That work is not pushed yet.


@pytest.mark.store_matters
def test_a_merge_on_the_forge_closes_the_task_and_cleans_up(team, played, machine):
    played.open()

    played.report(state="merged", head=sha(8), merged_by="maintainer", merged_part=sha(1))
    played.report()

    assert stands(team.lin, played.task) == ("done", "merged")
    assert team.lin.actions(played.task).count("merged") == 1
    assert machine.do_chore("clean_branch").merged == sha(1)
    assert team.lin.inbox() == []
    assert played.watched == []


def test_work_that_a_merge_has_missed_stays_in_sight(team, played, machine):
    played.open()
    played.report(checks=RED)
    commit(machine.next_attempt(), 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    played.report(state="merged")

    assert stands(team.lin, played.task) == ("in_review", "unmerged")
    assert played.pull.problem.code == "pull_merged_early"


@pytest.mark.parametrize(("branch", "code"), [("fix", "pull_closed"), ("", "branch_deleted")])
def test_closing_without_a_merge_tells_the_owner_until_it_is_reopened(team, played, branch, code):
    played.open()

    played.report(state="closed", branch=branch)
    played.report()

    assert played.pull.problem.code == code
    assert team.lin.inbox().count("pull_request") == 1
    assert len(played.watched) == 1
    played.report(state="open")
    assert team.lin.inbox() == ["review_request"]
