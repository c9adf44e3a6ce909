"""Merging a task's branch into its base, and what keeps unmerged work in view."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused
from tests.kit.branches import branch_of, commit, path_of, sha, snapshot, stands, waits
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

LANDED = {"into": "main", "commit": sha(9)}


@pytest.fixture
def machine(team, scout):
    team.lin.machine.has_repository(scout)
    return team.lin.machine


@pytest.fixture
def finished(team, scout, machine):
    """Make a task whose work waits for Lin's review."""

    def make(digit=1, **fields):
        task = team.lin.task("#general", f"Fix {digit}", assignee=scout, **fields)
        attempt = machine.next_attempt()
        attempt.call("request_review")
        commit(attempt, digit, "a.py")
        return task

    return make


def merge(person, task, reply=LANDED, **how):
    return person.machine.serving(
        lambda: person.post(f"{path_of(person, task)}/merge", **how), reply
    )


@pytest.mark.store_matters
def test_approving_and_merging_is_one_action_that_closes_the_task(team, machine, finished):
    lin, task = team.lin, finished()

    merged = merge(lin, task, approve_task=True, squash=True)

    assert (merged.into, machine.asked.squash, machine.asked.head) == ("main", True, sha(1))
    assert (stands(lin, task), lin.inbox()) == (("done", "merged"), [])
    assert lin.actions(task)[-2:] == ["approved", "merged"]
    assert machine.do_chore("clean_branch").merged == sha(1)


@pytest.mark.store_matters
def test_a_merge_and_its_approval_are_sent_to_the_archive_as_such(team, machine, finished):
    task = finished()

    merge(team.lin, task, approve_task=True)

    until(lambda: machine.heartbeat() or len(machine.decisions) == 2, "both decisions")
    sent = [each.said for each in machine.decisions]
    assert [(each.kind, each.author, each.text) for each in sent] == [
        ("approval", "lin", "Task 1 was approved."),
        ("merge", "lin", "Task 1 was merged into main."),
    ]
    machine.do_chore("clean_branch")
    said = team.lin.wake(task, "@scout thanks").start.facts.said
    assert [each.text for each in said if each.kind != "activity"] == ["@scout thanks"]

    machine.go_offline()
    machine.connect()
    until(lambda: machine.heartbeat() or len(machine.decisions) == 4, "both again")
    assert [each.said for each in machine.decisions[2:]] == sent


def test_a_merge_leaves_open_a_task_that_has_an_open_subtask(team, finished):
    task = finished()
    team.lin.task(task, "Part")

    merge(team.lin, task)

    assert stands(team.lin, task) == ("in_review", "merged")


def test_merges_into_one_base_take_turns_in_the_order_asked(team, machine, finished):
    lin, first, second = team.lin, finished(1), finished(2)
    for task in (second, first):
        lin.post(f"{path_of(lin, task)}/merge", wait=False)
    landing = machine.expect("errand")
    machine.heartbeat()
    assert (landing.request.head, stands(lin, first)) == (sha(2), ("in_review", "merging"))
    assert not machine.has_unread("errand")

    machine.answer(landing, LANDED)

    assert machine.do_chore("land_branch", LANDED).head == sha(1)


@pytest.mark.store_matters
def test_a_failed_check_of_the_merged_result_goes_to_the_agent_and_then_back_for_review(
    team, machine, finished
):
    lin, task = team.lin, finished()

    with refused("check_failed"):
        merge(lin, task, LANDED | {"check": {"state": "failed", "log": "it clashes"}})

    mending = machine.next_attempt()
    assert (mending.start.branch.catch_up, "it clashes" in mending.prompt) == (True, True)
    assert (stands(lin, task), lin.inbox()) == (("in_progress", "check_failed"), [])
    commit(mending, 2, "a.py")
    assert (stands(lin, task), lin.inbox()) == (("in_review", "unmerged"), ["review_request"])


def test_the_history_says_who_skipped_a_check(team, finished):
    task = finished()

    merge(team.lin, task, LANDED | {"check": {"state": "skipped"}}, skip_check=True)

    skipped = team.lin.messages(task)[-2]
    assert (skipped.entry.action, skipped.author_id) == ("check_skipped", team.lin.id)


def test_merging_what_is_merged_already_skips_no_check(team, machine, finished):
    task = finished()
    team.lin.task(task, "Keeps it open")
    merge(team.lin, task, LANDED | {"check": {"state": "passed"}})
    history = team.lin.messages(task)

    merge(team.lin, task, LANDED | {"check": {"state": "skipped"}}, skip_check=True)

    assert team.lin.messages(task) == history
    assert branch_of(team.lin, task).check.state == "passed"


def test_a_check_that_is_not_approved_merges_nothing(team, finished):
    task, unapproved = finished(), {"command": "make test", "fingerprint": "f"}

    answer = merge(
        team.lin, task, LANDED | {"check": {"state": "unapproved", "unapproved": unapproved}}
    )

    assert (answer.unapproved, answer.into) == (unapproved, "")
    assert stands(team.lin, task) == ("in_review", "unmerged")


def test_a_merge_that_fails_with_nobody_waiting_reaches_the_inbox(team, machine, finished):
    lin, task = team.lin, finished()
    lin.post(f"{path_of(lin, task)}/merge", wait=False)

    machine.do_chore("land_branch", code="uncommitted_work", message="In the way: a.py")

    assert (lin.inbox(), branch_of(lin, task).refusal.message) == (["unmerged"], "In the way: a.py")


def test_a_conflict_is_resolved_with_the_agent_and_comes_back_for_review(team, machine, finished):
    lin, task = team.lin, finished()
    with refused("merge_conflict"):
        merge(lin, task, {"into": "main", "conflicts": ["a.py"]})
    assert stands(lin, task) == ("in_review", "conflicts")
    with refused("cannot_wake"):
        team.omar.post(f"{path_of(lin, task)}/resolve")

    conflicting = snapshot(1, "a.py", conflicts=["a.py"])
    machine.serving(lambda: lin.post(f"{path_of(lin, task)}/resolve"), conflicting)

    mending = machine.next_attempt()
    assert ('"files": ["a.py"]' in mending.prompt, lin.inbox()) == (True, [])
    commit(mending, 2, "a.py")
    assert (stands(lin, task), lin.inbox()) == (("in_review", "unmerged"), ["review_request"])


@pytest.mark.store_matters
def test_when_the_base_moves_conflicts_show_and_a_merge_by_hand_is_noticed(
    team, scout, machine, finished
):
    lin, task = team.lin, finished()

    machine.has_repository(scout, tip=sha(7))
    machine.do_chore("inspect_branch", snapshot(1, "a.py", conflicts=["a.py"], tip=sha(7)))
    assert stands(lin, task) == ("in_review", "conflicts")

    machine.has_repository(scout, tip=sha(8))
    machine.do_chore("inspect_branch", snapshot(1, merged=True, tip=sha(8)))
    assert (stands(lin, task), branch_of(lin, task).changed_files) == (("done", "merged"), 1)


@pytest.mark.store_matters
def test_unmerged_work_stays_in_its_owners_view_until_it_is_discarded(team, machine, finished):
    lin, task = team.lin, finished()

    team.omar.post(f"/tasks/{task.id}/reviews", verdict="approve")
    machine.do_chore("clean_branch", {"kept": "It is not merged."})
    lin.post("/inbox/done")

    assert (stands(lin, task), lin.inbox()) == (("done", "unmerged"), ["unmerged"])
    assert "**Closed, but not merged**" in lin.get(f"/tasks/{task.id}/report").text
    with refused("owner_only"):
        team.omar.post(f"{path_of(lin, task)}/discard")

    lin.post(f"{path_of(lin, task)}/discard")
    assert (stands(lin, task), lin.inbox()) == (("done", "discarded"), [])
    assert machine.do_chore("clean_branch").discarded == sha(1)
    assert lin.change(task, status="in_review").delivery == "unmerged"


def test_discarding_an_open_task_cancels_it(team, finished):
    task = finished()

    team.lin.post(f"{path_of(team.lin, task)}/discard")

    assert (stands(team.lin, task), team.lin.inbox()) == (("cancelled", "discarded"), [])


def test_an_approval_of_an_older_commit_is_refused(team, finished):
    task = finished()
    commit(team.lin.wake(task, "one more thing"), 2, "a.py")

    with refused("branch_moved"):
        team.lin.post(f"/tasks/{task.id}/reviews", verdict="approve", head=sha(1))


def test_a_subtask_that_finishes_after_its_parent_was_merged_brings_the_parent_back(
    team, scout, machine, finished
):
    lin, root = team.lin, finished()
    late = lin.task(root, "Late", assignee=scout)
    working = machine.next_attempt()
    merge(lin, root)
    lin.change(root, status="done")
    machine.do_chore("clean_branch")

    working.call("update_task", status="done")
    commit(working, 2, "late.py", base=sha(1))
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(2, "late.py")})
    machine.do_chore("clean_branch")

    assert (stands(lin, late), stands(lin, root)) == (
        ("done", "in_parent"),
        ("in_review", "unmerged"),
    )
    assert "review_request" in lin.inbox()
    merge(lin, root)
    assert stands(lin, late) == ("done", "merged")


@pytest.mark.store_matters
def test_a_task_starts_with_the_code_that_it_waited_for_and_is_not_merged_before_it(
    team, scout, machine, finished
):
    lin, first = team.lin, finished()
    second = lin.task("#general", "Second", assignee=scout, blocked_by=[first])
    lin.post(f"/tasks/{first.id}/reviews", verdict="approve")
    waits(lin, second, "branch")
    machine.do_chore("clean_branch", {"kept": "It is not merged."})

    working = machine.next_attempt()
    assert [each.head for each in working.start.branch.after] == [sha(1)]
    commit(working, 2, "b.py")
    with refused("waits_for_other"):
        lin.post(f"{path_of(lin, second)}/merge")

    merge(lin, first)
    machine.do_chore("clean_branch")
    assert merge(lin, second).into == "main"
    assert machine.asked.branch.after == []


def finish_subtask(machine, working, digit):
    working.call("update_task", status="done")
    commit(working, digit, "late.py", base=sha(1))
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(digit, "late.py")})
    machine.do_chore("clean_branch")


def test_the_owner_hears_of_a_late_subtask_though_its_merged_parent_is_still_open(
    team, scout, machine, finished
):
    lin, root = team.lin, finished()
    lin.task(root, "Late", assignee=scout)
    working = machine.next_attempt()
    merge(lin, root, approve_task=True)
    assert lin.inbox() == []

    finish_subtask(machine, working, 2)

    assert (stands(lin, root), lin.inbox()) == (("in_review", "unmerged"), ["unmerged"])


def test_reopening_a_discarded_task_brings_back_what_its_subtasks_gave_it(team, scout, machine):
    lin, root = team.lin, team.lin.task("#general")
    part = lin.task(root, "Part", assignee=scout)
    machine.do_chore("prepare_branch", snapshot(0))
    finish_subtask(machine, machine.next_attempt(), 2)
    lin.post(f"{path_of(lin, root)}/discard")
    assert stands(lin, part) == ("done", "discarded")

    lin.change(root, status="in_review")

    assert stands(lin, part) == ("done", "in_parent")


@pytest.mark.parametrize("status", ["cancelled", "in_progress"])
def test_a_merge_that_waits_for_its_turn_is_called_off_with_its_task(
    team, machine, finished, status
):
    lin, first, second = team.lin, finished(1), finished(2)
    for task in (first, second):
        lin.post(f"{path_of(lin, task)}/merge", wait=False)

    lin.change(second, status=status)

    assert stands(lin, second) == (status, "unmerged")
    assert branch_of(lin, second).refusal.code == "merge_called_off"


def test_a_merge_ends_when_its_machine_is_revoked_and_the_work_can_be_discarded(
    team, machine, finished
):
    lin, task = team.lin, finished()
    lin.post(f"{path_of(lin, task)}/merge", wait=False)

    lin.delete(f"/machines/{machine.id}/token")

    assert (stands(lin, task), lin.inbox()) == (("in_review", "unmerged"), ["unmerged"])
    assert lin.post(f"{path_of(lin, task)}/discard").state == "discarded"


def test_a_task_that_comes_back_unchanged_after_a_refused_merge_is_in_the_inbox_once(
    team, machine, finished
):
    task = finished()
    with refused("check_failed"):
        merge(team.lin, task, LANDED | {"check": {"state": "failed"}})

    commit(machine.next_attempt(), 1, "a.py")

    assert team.lin.inbox() == ["review_request"]


def test_work_that_could_not_be_committed_stays_in_view_once_its_task_is_closed(
    team, scout, machine
):
    lin, task = team.lin, team.lin.task("#general", assignee=scout)
    commit(machine.next_attempt(), 0)
    attempt = lin.wake(task, "go on")
    attempt.report(updates.NotCommitted(detail="gpg failed to sign the data"))
    attempt.finish()
    lin.post("/inbox/done")
    assert lin.inbox() == ["not_committed"]

    lin.change(task, status="done")
    machine.do_chore("clean_branch", {"kept": "It has changes."})
    assert lin.inbox() == ["unmerged"]

    lin.post(f"{path_of(lin, task)}/check")
    machine.do_chore("prepare_branch", snapshot(1, "a.py"))


def test_code_that_a_task_waited_for_is_not_merged_with_it_unseen(team, scout, machine, finished):
    lin, first = team.lin, finished()
    lin.change(first, status="done")
    machine.do_chore("clean_branch", {"kept": "It is not merged."})
    second = finished(2, blocked_by=[first])
    lin.post(f"{path_of(lin, first)}/discard")
    machine.do_chore("clean_branch")
    with refused("waits_for_other"):
        lin.post(f"{path_of(lin, second)}/merge", wait=False)

    lin.change(second, blocked_by=[])

    with refused("branch_busy"):
        lin.post(f"{path_of(lin, second)}/merge", wait=False)
    assert machine.do_chore("prepare_branch", snapshot(2, "a.py", "b.py")).branch.after == []
    assert branch_of(lin, second).changed_files == 2


def test_work_that_was_merged_on_a_machine_that_is_away_holds_nobody_up(team, finished, far):
    first = finished()
    merge(team.lin, first)
    team.lin.machine.do_chore("clean_branch")
    team.lin.machine.go_offline()

    team.lin.task("#general", "Second", assignee=far, blocked_by=[first])

    assert team.omar.machine.next_attempt().start.branch.after == []
