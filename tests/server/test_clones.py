"""A task that has branches in several clones: each owner delivers the newest work, or none."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused
from tests.kit.branches import commit, path_of, sha, snapshot, stands, uploading
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

LANDED = {"into": "main", "commit": sha(9)}
BOTH = ("a.py", "b.py")


@pytest.fixture
def task(team, scout, far):
    """Begun by Lin's @scout, and then put up for review by Omar's @far."""
    lin, here = team.lin, team.lin.machine
    task = lin.task("#general", "Fix", assignee=scout)
    commit(here.next_attempt(), 1, "a.py")
    task.lins = path_of(lin, task)
    lin.change(task, assignee_id=far.id)
    here.do_chore("prepare_branch", uploading(here, 1, "a.py"))
    working = team.omar.machine.next_attempt()
    task.omars = f"/branches/{working.start.branch.id}"
    working.call("request_review")
    commit(working, 2, *BOTH)
    return task


def carry_to_lin(team, digit=2, **fields):
    there = team.omar.machine
    there.do_chore("prepare_branch", uploading(there, digit, *BOTH))
    reply = {"snapshot": snapshot(digit, *BOTH, **fields)}
    return team.lin.machine.do_chore("merge_into_branch", reply)


@pytest.mark.store_matters
def test_after_a_task_passes_to_a_teammates_agent_the_owner_merges_the_newer_work(team, task):
    lin, here = team.lin, team.lin.machine
    with refused("superseded"):
        lin.post(f"{task.lins}/merge")

    taken = carry_to_lin(team)
    assert here.api.raw("GET", f"/link/bundles/{taken.source.branch_id}").text == "bundle 2"
    here.serving(lambda: lin.post(f"{task.lins}/merge", approve_task=True), LANDED)

    assert here.asked.head == sha(2)
    assert (stands(lin, task), team.omar.inbox()) == (("done", "merged"), [])


@pytest.mark.parametrize("has_arrived", [True, False])
def test_nobody_discards_another_owners_branch(team, task, has_arrived):
    if has_arrived:
        carry_to_lin(team)

    team.omar.post(f"{task.omars}/discard")

    assert (stands(team.lin, task), team.lin.inbox()) == (("cancelled", "unmerged"), ["unmerged"])
    team.lin.post(f"{task.lins}/discard")
    assert (stands(team.lin, task), team.lin.inbox()) == (("cancelled", "discarded"), [])


def test_work_on_a_revoked_machine_no_longer_holds_up_the_older_branch(team, scout, task):
    team.omar.delete(f"/machines/{team.omar.machine.id}/token")

    assert team.lin.get(task.lins).superseded_by is None
    team.lin.change(task, assignee_id=scout.id)
    assert team.lin.machine.next_attempt().start.branch


def test_a_check_that_fails_in_the_owners_clone_is_mended_and_run_again_in_the_agents(team, task):
    lin, there = team.lin, team.omar.machine
    carry_to_lin(team)
    failed = LANDED | {"check": {"state": "failed", "log": "it clashes"}}
    with refused("check_failed"):
        lin.machine.serving(lambda: lin.post(f"{task.lins}/merge"), failed)

    mending = there.next_attempt()
    assert mending.start.branch.catch_up
    commit(mending, 3, *BOTH, has_check=True)

    assert there.do_chore("check_branch", {"state": "passed"}).head == sha(3)
    there.do_chore("prepare_branch", uploading(there, 3, *BOTH, has_check=True))
    assert lin.inbox() == ["review_request"]


def test_an_agent_is_not_woken_for_a_conflict_in_a_clone_that_it_cannot_reach(team, task):
    carry_to_lin(team, conflicts=["a.py"])

    with refused("agent_elsewhere"):
        team.lin.post(f"{task.lins}/resolve")


def test_work_that_was_overtaken_on_its_way_does_not_pass_for_the_newest(team, task):
    lin, there, third = team.lin, team.omar.machine, team.mei.machine
    last = team.mei.add_agent("last", visibility="public", open_to="members")
    third.has_repository(last)
    there.do_chore("prepare_branch", uploading(there, 2, *BOTH))
    arriving = lin.machine.expect("errand")
    lin.change(task, assignee_id=last.id)
    working = third.next_attempt()
    commit(working, 3, *BOTH)

    lin.machine.answer(arriving, {"snapshot": snapshot(2, *BOTH)})
    lin.machine.heartbeat()

    current = [
        each.head for each in lin.list(f"/tasks/{task.id}/branches") if not each.superseded_by
    ]
    assert current == [sha(3)]


def test_a_task_that_changes_hands_during_a_run_takes_that_runs_work_along(team, scout, far):
    lin, here = team.lin, team.lin.machine
    task, stopped = lin.task("#general", assignee=scout), here.next_attempt()
    lin.change(task, assignee_id=far.id)
    until(lambda: len(lin.list(f"/tasks/{task.id}/branches")) == 2, "the second branch")

    commit(stopped, 1, "a.py")

    here.do_chore("prepare_branch", uploading(here, 1, "a.py"))
    assert team.omar.machine.next_attempt().start.branch.origin.head == sha(1)


def test_work_that_no_other_clone_has_is_not_taken_for_superseded(team, scout, task):
    lin, there = team.lin, team.omar.machine
    carry_to_lin(team)
    ours = lin.wake(task, "@scout add a test")
    lin.send(task, "@far mend the title")
    theirs = there.next_attempt()
    ours.report(updates.Committed(snapshot=snapshot(3, *BOTH, "test.py")))
    commit(theirs, 4, *BOTH)

    assert lin.get(task.lins).superseded_by is None
