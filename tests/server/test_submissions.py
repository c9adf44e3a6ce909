"""An agent's finished work is committed and checked before anyone is asked to look at it."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused
from tests.kit.branches import branch_of, commit, path_of, sha, snapshot, stands

pytestmark = pytest.mark.extra("postgres")

PASSED = {"state": "passed", "command": "make test", "log": "3 passed"}
FAILED = {"state": "failed", "command": "make test", "log": "noise\nAssertionError: 2 != 3"}


@pytest.fixture
def machine(team, scout):
    team.lin.machine.has_repository(scout)
    return team.lin.machine


@pytest.fixture
def task(team, scout, machine):
    return team.lin.task("#general", "Fix", assignee=scout)


def submit(machine, digit=1, **fields):
    attempt = machine.next_attempt()
    attempt.call("request_review", text="Have a look.")
    commit(attempt, digit, "a.py", has_check=True, **fields)


def test_a_task_is_in_progress_once_its_assignee_starts_and_not_for_a_visitor(team, scout, worker):
    lin = team.lin
    task = lin.task("#general")
    lin.wake(task, "@worker what do you think?").finish()
    assert lin.reload(task).status == "backlog"

    lin.change(task, assignee_id=scout.id)

    assert lin.machine.next_attempt().active_task["status"] == "in_progress"


def test_the_review_request_arrives_with_its_diff(team, machine, task):
    lin, attempt = team.lin, machine.next_attempt()

    assert "End your turn" in attempt.call("request_review", text="Have a look.")
    assert lin.inbox() == []
    commit(attempt, 1, "a.py")

    [request] = lin.list("/inbox")
    assert (request.kind, request.message.text) == ("review_request", "Have a look.")
    assert branch_of(lin, task).changed_files == 1


@pytest.mark.parametrize(
    ("paths", "expected"), [(["a.py"], ("in_review", "unmerged")), ([], ("done", None))]
)
def test_finishing_means_review_only_while_something_is_unmerged(
    team, machine, task, paths, expected
):
    attempt = machine.next_attempt()
    attempt.call("update_task", status="done", note="Fixed.")
    commit(attempt, len(paths), *paths)

    assert stands(team.lin, task) == expected
    assert team.lin.inbox() == ["review_request"] * len(paths)


def test_what_an_agent_approves_goes_on_to_a_person_who_can_merge_it(team, machine, task, worker):
    attempt = machine.next_attempt()
    attempt.call("request_review", reviewer="@worker")
    commit(attempt, 1, "a.py")

    machine.next_attempt().call("review_task", verdict="approve")

    assert stands(team.lin, task) == ("in_review", "unmerged")
    assert (team.lin.reload(task).reviewer_id, team.lin.inbox()) == (
        team.lin.id,
        ["review_request"],
    )


@pytest.mark.store_matters
def test_a_failed_check_goes_back_to_the_agent_and_only_the_mended_work_to_a_person(
    team, machine, task
):
    lin = team.lin
    submit(machine)
    assert stands(lin, task) == ("in_progress", "checking")

    assert machine.do_chore("check_branch", FAILED).head == sha(1)
    mending = machine.next_attempt()
    assert '"end_of_log": "noise\\nAssertionError: 2 != 3"' in mending.prompt
    assert (stands(lin, task), lin.inbox()) == (("in_progress", "check_failed"), [])
    assert lin.get(f"{path_of(lin, task)}/check").log == FAILED["log"]

    commit(mending, 2, "a.py", has_check=True)
    machine.do_chore("check_branch", PASSED)

    assert (stands(lin, task), lin.inbox()) == (("in_review", "unmerged"), ["review_request"])
    assert lin.actions(task)[-3:] == ["check_failed", "check_passed", "review_requested"]
    assert branch_of(lin, task).check.commit == sha(2)


def test_after_three_rounds_a_person_is_told(team, machine, task):
    submit(machine)
    for _ in range(3):
        machine.do_chore("check_branch", FAILED)
        assert team.lin.inbox() == []
        submit(machine)

    machine.do_chore("check_branch", FAILED)

    assert (stands(team.lin, task), team.lin.inbox()) == (("blocked", "check_failed"), ["blocker"])
    assert team.lin.reload(task).runs == []
    assert team.lin.texts("#general") == ["Its check fails, and its agent has not mended that."]


def test_a_check_that_the_machine_cannot_run_is_for_a_person_at_once(team, machine, task):
    submit(machine)

    machine.do_chore("check_branch", code="workdir_refused", message="The disk is full.")

    assert team.lin.reload(task).blocked_reason.endswith("The disk is full.")
    assert team.lin.reload(task).runs == []


def test_work_that_conflicts_goes_back_with_the_base_brought_in(team, machine, task):
    submit(machine, conflicts=["a.py"])

    mending = machine.next_attempt()

    assert (mending.start.branch.catch_up, team.lin.inbox()) == (True, [])
    commit(mending, 2, "a.py")
    assert stands(team.lin, task) == ("in_review", "unmerged")


def test_a_run_that_is_stopped_submits_nothing(team, machine, task):
    attempt = machine.next_attempt()
    attempt.call("request_review")

    team.lin.post(f"/runs/{attempt.run_id}/cancel")
    commit(attempt, 1, "a.py")

    assert (team.lin.reload(task).stalled, stands(team.lin, task)[0]) == (True, "in_progress")


def test_a_persons_move_takes_the_place_of_a_submission(team, machine, task):
    submit(machine)

    team.lin.change(task, status="backlog")
    machine.do_chore("check_branch", PASSED)

    assert (stands(team.lin, task), team.lin.inbox()) == (("backlog", "unmerged"), [])


def test_the_agents_message_is_given_to_its_commit_before_the_check(team, machine, task):
    attempt = machine.next_attempt()
    attempt.call("request_review", commit_message=" Mend the total\n\nIt left out tax. ")
    commit(attempt, 1, "a.py", has_check=True)

    reworded = machine.do_chore("prepare_branch", snapshot(2, "a.py", has_check=True))

    assert (reworded.message, reworded.branch.agent) == (
        "Mend the total\n\nIt left out tax.",
        "scout",
    )
    assert machine.do_chore("check_branch", PASSED).head == sha(2)


def test_a_commit_that_fails_withholds_no_reply_and_is_tried_again_by_its_owner(
    team, machine, task
):
    lin = team.lin
    commit(machine.next_attempt(), 1, "a.py")
    attempt = lin.wake(task, "go on")
    attempt.call("request_review")
    attempt.report(updates.NotCommitted(detail="gpg failed to sign the data"))
    attempt.finish("It is fixed.")

    assert (lin.texts(task)[-1], lin.inbox()) == ("It is fixed.", ["not_committed"])
    with refused("not_committed"):
        lin.post(f"{path_of(lin, task)}/merge")

    lin.post(f"{path_of(lin, task)}/check")
    machine.do_chore("prepare_branch", snapshot(2, "a.py"))
    machine.do_chore("check_branch", {"state": None})
    assert lin.inbox() == ["review_request"]


def test_an_agent_cannot_finish_a_task_over_its_open_subtasks(team, machine, task):
    attempt = machine.next_attempt()
    team.lin.task(task, "Part")

    with refused("open_subtasks"):
        attempt.call("update_task", status="done")


def test_an_agent_brings_the_base_in_during_its_turn(team, machine, task):
    attempt = machine.next_attempt()

    told = machine.serving(
        lambda: attempt.call("update_branch"), snapshot(1, "a.py", conflicts=["a.py"])
    )

    assert (machine.asked.type, machine.asked.branch.catch_up) == ("update_branch", True)
    assert '{"conflicts": ["a.py"]}' in told
    assert [run.id for run in team.lin.reload(task).runs] == [attempt.run_id]


def test_a_run_that_may_only_read_cannot_change_the_branch(team, scout, machine):
    team.lin.patch(f"/agents/{scout.id}", permission="read_only")
    team.lin.task("#general", assignee=scout)

    with refused("run_may_not_write"):
        machine.next_attempt().call("update_branch")


def test_a_first_commit_that_fails_can_be_tried_again(team, machine, task):
    lin, attempt = team.lin, machine.next_attempt()
    attempt.call("request_review")
    attempt.report(updates.NotCommitted(detail="gpg failed to sign the data"))
    attempt.finish()
    machine.do_chore("inspect_branch", snapshot(0))
    assert (branch_of(lin, task).state, lin.inbox()) == ("open", ["not_committed"])

    lin.post(f"{path_of(lin, task)}/check")
    machine.do_chore("prepare_branch", snapshot(1, "a.py"))
    machine.do_chore("check_branch", {"state": None})

    assert lin.inbox() == ["review_request"]


def test_mended_work_goes_on_though_its_agent_then_turns_to_something_else(team, machine, task):
    submit(machine)
    machine.do_chore("check_branch", FAILED)
    mending = machine.next_attempt()
    elsewhere = team.lin.task("#general", "Other")

    mending.call("claim_task", task=str(elsewhere.number))
    commit(mending, 2, "a.py")

    assert stands(team.lin, task) == ("in_review", "unmerged")


@pytest.mark.parametrize(("result", "told"), [(FAILED, "stalled"), (PASSED, "review_request")])
def test_a_person_is_told_if_the_agent_is_gone_when_its_check_ends(
    team, scout, machine, task, result, told
):
    submit(machine)
    team.lin.post(f"/members/{scout.id}/deactivate")

    machine.do_chore("check_branch", result)

    assert team.lin.inbox() == [told]


def test_a_check_on_a_machine_that_is_revoked_is_for_a_person_at_once(team, machine, task):
    submit(machine)

    team.lin.delete(f"/machines/{machine.id}/token")

    assert (team.lin.reload(task).status, team.lin.inbox()) == ("blocked", ["blocker"])


@pytest.mark.store_matters
@pytest.mark.parametrize("says_done", [True, False])
def test_a_task_that_is_merged_during_a_turn_is_done_after_it(team, machine, task, says_done):
    first = machine.next_attempt()
    first.call("request_review", text="Have a look.")
    commit(first, 1, "a.py")
    attempt = team.lin.wake(task, "good, I am merging it")

    if says_done:
        attempt.call("update_task", status="done", note="It is in main.")
    commit(attempt, 1, text="Thanks.", merged=True)

    assert team.lin.reload(task).status == "done"
    assert team.lin.inbox() == []
    said = [each.entry.announcement for each in team.lin.messages("#general")]
    assert said == ["review_request", "completion"]
