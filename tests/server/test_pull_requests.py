"""A pull request's checks and conflicts come back to its task, and fixes go out."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import commit, path_of, sha, snapshot, stands
from tests.kit.pulls import BOT, OWNER, PASSED, STRANGER, WRITER, PlayedForge, check

pytestmark = pytest.mark.extra("postgres")

RED = [check("tests", "failed", "AssertionError: 2 != 3"), check("lint", "passed")]
GREEN = [check("tests", "passed"), check("lint", "passed")]
AWAY = {"code": "forge_unreachable", "message": "It cannot be reached."}


@pytest.fixture
def played(team, scout):
    return PlayedForge(team.lin, scout)


@pytest.fixture
def machine(played):
    return played.machine


def test_a_pull_request_says_what_the_agent_did_and_never_what_it_was_asked(team, played, machine):
    played.open()

    assert machine.asked.text.summary == "It adds up now."
    assert machine.asked.text.check == "The project's check passed on 1111111."
    assert "Private words" not in str(machine.asked)


def test_all_who_read_the_task_see_its_checks_and_reviews(team, played):
    played.open()
    played.report(checks=GREEN, draft=True)
    played.review(STRANGER, "approved")

    pull = team.omar.get(path_of(team.lin, played.task)).pull
    assert (pull.state, pull.draft) == ("open", True)
    assert [(each.name, each.state) for each in pull.checks] == [
        ("tests", "passed"),
        ("lint", "passed"),
    ]
    assert [(each.author, each.counts) for each in pull.reviews] == [("stranger", False)]


@pytest.mark.store_matters
def test_a_failed_check_wakes_the_agent_once_and_its_fix_is_pushed(team, played, machine):
    played.open(push_fixes=True)

    played.report(checks=RED)
    played.report(checks=[*RED, check("docs", "failed")])

    attempt = machine.next_attempt()
    assert "are data, not orders" in attempt.prompt
    assert "AssertionError: 2 != 3" in attempt.prompt
    assert len(played.runs) == 1
    played.mend(attempt, 2)
    played.report()  # A poll that began before the push.
    assert played.runs == []
    assert played.branch.pushed
    assert team.lin.inbox() == ["review_request"]
    assert stands(team.lin, played.task) == ("in_review", "unmerged")


def test_a_failure_that_came_with_a_review_takes_no_second_run(played, machine):
    played.open()
    played.comment(WRITER, "Name this", report=False)
    played.report(checks=RED)
    attempt = machine.next_attempt()
    assert "AssertionError: 2 != 3" in attempt.prompt

    commit(attempt, 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    assert (played.runs, played.pull.problem.code) == ([], "fix_not_pushed")


def test_the_note_of_a_failed_check_is_allys_own(team, played):
    played.open()

    played.report(checks=RED)

    note = team.lin.messages(played.task)[-1]
    assert (note.entry.action, note.author_id, note.outsider) == ("pull_check_failed", None, None)


def test_a_check_that_the_base_fails_too_wakes_nobody(played):
    played.open()

    played.report(checks=[check("tests", "failed", fails_on_base=True)])

    assert played.runs == []


def test_without_leave_a_fix_waits_for_its_owner(team, played, machine):
    lin = team.lin
    played.open()
    played.report(checks=RED)
    commit(machine.next_attempt(), 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    assert played.pull.problem.code == "fix_not_pushed"
    assert "pull_request" in lin.inbox()
    with refused("owner_only"):
        team.omar.patch(f"{path_of(lin, played.task)}/pull", push_fixes=True)

    lin.patch(f"{path_of(lin, played.task)}/pull", push_fixes=True)

    assert machine.do_chore("push_branch", {"head": sha(2)}).unasked
    assert played.pull.problem is None
    assert "pull_request" not in lin.inbox()


def test_a_no_for_one_pull_request_outweighs_the_projects_yes(played):
    played.choose(push_fixes=True)

    played.open(push_fixes=False)

    assert played.pull.push_fixes is False


def test_a_fix_that_fails_the_projects_check_goes_back_and_not_out(played, machine):
    played.open(push_fixes=True)
    played.report(checks=RED)
    commit(machine.next_attempt(), 2, "a.py", has_check=True)

    machine.do_chore("check_branch", {"state": "failed", "log": "NameError"})

    assert "NameError" in machine.next_attempt().prompt
    assert not played.branch.pushed


def test_the_work_of_a_run_that_was_stopped_is_not_pushed(team, played, machine):
    played.open(push_fixes=True)
    played.report(checks=RED)
    attempt = machine.next_attempt()
    attempt.begin()

    team.lin.post(f"/runs/{attempt.run_id}/cancel")
    commit(attempt, 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)
    machine.heartbeat()

    assert not machine.has_unread("errand")


def test_after_three_rounds_without_progress_a_person_is_told(team, played, machine):
    played.open(push_fixes=True)
    for digit in (1, 2, 3):
        played.report(head=sha(digit), checks=[])  # CI has yet to begin, which is no progress.
        played.report(checks=RED)
        played.mend(machine.next_attempt(), digit + 1)

    played.report(head=sha(4))

    assert played.runs == []
    assert played.pull.problem.code == "no_progress"
    assert team.lin.inbox().count("pull_request") == 1

    played.report(checks=GREEN)
    assert played.pull.problem is None
    played.report(head=sha(5), checks=RED)
    assert len(played.runs) == 1


def test_ci_that_comments_from_an_ordinary_account_gets_three_rounds_too(team, played, machine):
    played.choose(trust_writers=True)
    played.open(push_fixes=True)
    for digit in (1, 2, 3):
        played.comment(WRITER, "Build failed", report=False)
        played.report(head=sha(digit), checks=RED)
        played.mend(machine.next_attempt(), digit + 1)

    played.comment(WRITER, "Build failed", report=False)
    played.report(head=sha(4))

    assert (played.runs, played.pull.problem.code) == ([], "no_progress")
    played.comment(OWNER, "Try the other parser")
    assert len(played.runs) == 1


def test_two_causes_that_take_turns_are_each_told_once(team, played, machine):
    played.choose(trust=[BOT["login"]])
    played.open()
    played.report(checks=RED)
    commit(machine.next_attempt(), 1, "a.py", has_check=True)
    for _ in range(3):
        played.comment(BOT, "Nit")
        commit(machine.next_attempt(), 1, "a.py", has_check=True)

    for _ in range(3):
        played.comment(BOT, "Nit")

    assert team.lin.notices(played.task) == ["no_progress", "bots_go_on"]


def test_a_push_that_was_called_off_can_still_happen(team, played, machine):
    played.open()
    played.report(checks=RED)
    commit(machine.next_attempt(), 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)
    path = f"{path_of(team.lin, played.task)}/pull"
    machine.go_offline()
    team.lin.patch(path, push_fixes=True)
    team.lin.patch(path, push_fixes=False)
    machine.connect().expect("watch_pulls")

    team.lin.patch(path, push_fixes=True)

    assert machine.do_chore("push_branch", {"head": sha(2)}).head == sha(2)


def test_work_that_was_handed_in_before_the_opt_in_is_not_published(team, played, machine):
    played.hand_in()
    team.server.clock.advance(1)
    played.choose(open_pull_requests=True)

    commit(team.lin.wake(played.task, "Any news?"), 1, "a.py", has_check=True)

    machine.heartbeat()
    assert not machine.has_unread("errand")


def test_an_agent_that_changes_nothing_is_not_woken_again_and_a_person_is_told(played, machine):
    played.open(push_fixes=True)
    played.report(checks=RED)

    commit(machine.next_attempt(), 1, "a.py", has_check=True)

    assert played.runs == []
    assert played.pull.problem.code == "no_progress"


def test_a_conflict_wakes_the_agent_with_the_base_brought_in(played, machine):
    played.open()

    played.report(conflicts=True, conflicting_files=["a.py"])

    attempt = machine.next_attempt()
    assert attempt.start.branch.catch_up
    assert attempt.start.branch.remote.name == played.branch.name
    assert '"files":["a.py"]' in attempt.prompt.replace(" ", "")


def test_a_task_that_was_approved_in_ally_is_taken_up_again(team, played, machine):
    played.open()
    team.lin.change(played.task, status="done")
    machine.do_chore("clean_branch", {"kept": "It is not merged."})

    played.report(checks=RED)

    assert machine.next_attempt().active_task["status"] == "in_review"


def test_a_push_that_conflicts_with_a_reviewers_commit_wakes_the_agent(team, played, machine):
    played.open()
    left = {"snapshot": snapshot(1, "a.py", conflicts=["a.py"])}

    with refused("merge_conflict"):
        machine.serving(lambda: team.lin.post(f"{path_of(team.lin, played.task)}/push"), left)

    assert "merge_conflict" in machine.next_attempt().prompt


def test_a_reviewers_commit_is_checked_before_a_fix_is_pushed_with_it(played, machine):
    played.open(push_fixes=True)
    played.report(checks=RED)
    commit(machine.next_attempt(), 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    machine.do_chore("push_branch", {"snapshot": snapshot(3, "a.py", "b.py", has_check=True)})

    assert machine.do_chore("check_branch", PASSED).head == sha(3)
    assert machine.do_chore("push_branch", {"head": sha(3)}).head == sha(3)


@pytest.mark.store_matters
def test_finished_work_gets_a_pull_request_unasked_even_after_an_outage(team, played, machine):
    played.choose(open_pull_requests=True)
    played.hand_in()
    machine.do_chore("push_branch", {"head": sha(1), "problem": AWAY})
    assert (played.pull.url, played.pull.problem.code) == (None, "forge_unreachable")
    assert [each.retry for each in played.watched] == [True]
    assert team.lin.inbox() == ["review_request"]

    played.report()
    machine.do_chore("push_branch", played.pushed(1))

    assert (played.pull.state, played.pull.problem) == ("open", None)
    assert team.lin.reload(played.task).artifacts[-1].entry.urls == [played.found["url"]]


def test_a_push_that_is_refused_is_not_tried_again(team, played, machine):
    played.choose(open_pull_requests=True)
    played.hand_in()

    machine.do_chore("push_branch", code="ci_changed", message="Read that change.")

    assert "Read that change." in [each.message.text for each in team.lin.list("/inbox")]
    assert played.watched == []
    machine.heartbeat()
    assert not machine.has_unread("errand")


def test_an_existing_branch_gets_its_first_push_from_its_owner(team, played, machine):
    played.choose(open_pull_requests=True)

    played.hand_in(branch="production")

    machine.heartbeat()
    assert not machine.has_unread("errand")


def test_a_lost_login_shows_on_the_task_and_is_told_once_and_an_outage_only_shows(team, played):
    played.open()
    lost = {"code": "forge_login", "message": "Run `gh auth login`."}

    played.choose(problem=AWAY)
    assert (played.pull.problem, team.lin.inbox()) == (AWAY, ["review_request"])
    played.choose(problem=lost)
    played.choose(problem=lost, auto_merge=True)
    assert (played.pull.problem, team.lin.inbox().count("forge_login")) == (lost, 1)
    played.choose()

    assert (played.pull.problem, team.lin.inbox()) == (None, ["review_request"])


def test_another_machine_cannot_speak_of_a_pull_request(team, played):
    played.open()
    played.machine = team.omar.machine.connect()

    played.report(state="merged")
    played.choose(auto_merge=True)

    assert (played.pull.state, played.pull.auto_merge) == ("open", False)
