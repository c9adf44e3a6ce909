"""Tasks' branches, with the test playing the daemons and their git."""

import pytest

from tests.kit.api import refused
from tests.kit.branches import BASE, branch_of, commit, sha, snapshot, uploading, waits
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


@pytest.mark.store_matters
def test_a_task_in_git_gets_a_branch_that_its_owner_alone_delivers(team, scout):
    lin, omar, machine = team.lin, team.omar, team.lin.machine
    machine.has_repository(scout)
    task = lin.task("#general", "Fix `it` --now 现在", assignee=scout)
    attempt = machine.next_attempt()
    assert (attempt.start.workdir.provider, attempt.start.workdir.key) == ("worktree", task.id)
    assert attempt.start.branch.name.startswith("ally/1-fix-it-now-")
    path = f"/branches/{attempt.start.branch.id}"
    with refused("branch_busy"):
        lin.post(f"{path}/merge")
    commit(attempt, 1, "a.py")

    assert (branch_of(omar, task).state, branch_of(omar, task).additions) == ("open", 2)
    assert omar.get(f"{path}/diff").files[0].diff == "+a.py"
    assert [each.provider for each in omar.reload(task).workdirs] == ["worktree"]
    with refused("owner_only"):
        omar.post(f"{path}/merge")
    with refused("branch_moved"):
        lin.post(f"{path}/merge", head="2" * 40)

    unapproved = {"unapproved": {"command": "gh pr create", "fingerprint": "f"}}
    assert machine.serving(lambda: lin.post(f"{path}/push"), unapproved).branch.pushed is False
    opened = {"head": sha(1), "url": "https://example.test/pull/1"}
    assert machine.serving(lambda: lin.post(f"{path}/push", approve="f"), opened).branch.pushed
    assert lin.reload(task).artifacts[0].entry.urls == [opened["url"]]

    lin.change(task, status="done")
    assert machine.do_chore("clean_branch", {"kept": "It is not merged."}).merged is None
    until(lambda: branch_of(lin, task).kept, "the clean-up")
    merged = machine.serving(lambda: lin.post(f"{path}/merge"), {"into": "main"})
    assert (merged.branch.state, lin.actions(task)[-1]) == ("merged", "merged")
    assert machine.do_chore("clean_branch").merged == "1" * 40


@pytest.mark.store_matters
def test_a_subtask_on_another_machine_starts_from_its_parent_and_is_merged_back(team, scout, far):
    lin, here, there = team.lin, team.lin.machine, team.omar.machine
    root = lin.task("#general", "Root", assignee=scout)
    planning = here.next_attempt()
    part = lin.task(root, "Part", assignee=far)
    waits(lin, part, "branch")
    commit(planning, 1, "plan.md")
    here.do_chore("prepare_branch", uploading(here, 1))

    working = there.next_attempt()
    origin = working.start.branch.origin
    assert (origin.head, origin.bundled) == ("1" * 40, True)
    bundle = f"/link/bundles/{origin.branch_id}"
    assert there.api.raw("GET", bundle).text == "bundle 1"
    for outsider, method in ((team.mei.machine.api, "GET"), (there.api, "PUT")):
        with refused("not_found"):
            outsider.request(method, bundle, params={"head": BASE})
    with refused("bad_token"):
        lin.get(bundle)
    for act in ("merge", "push"):
        with refused("subtask_branch"):
            team.omar.post(f"/branches/{working.start.branch.id}/{act}")

    working.call("update_task", status="done")
    commit(working, 2, "part.py", base="1" * 40)
    there.do_chore("prepare_branch", uploading(there, 2, "part.py", base="1" * 40))
    here.expect("errand")  # Its answer is lost with the socket.
    team.server.advance(5)
    waits(lin, root, "branch")
    here.disconnect()
    merge = here.connect().do_chore(
        "merge_into_branch", {"snapshot": snapshot(3, "plan.md", "part.py")}
    )

    assert merge.source.head == "2" * 40
    assert here.api.raw("GET", f"/link/bundles/{merge.source.branch_id}").text == "bundle 2"
    assert here.next_attempt().start.workdir.key == root.id
    assert (branch_of(lin, part).state, branch_of(lin, root).changed_files) == ("merged", 2)
    assert there.do_chore("clean_branch").merged == "2" * 40


def test_a_conflict_blocks_the_subtask_wakes_its_agent_and_holds_what_waits_for_it(team, scout):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout)
    root = lin.task("#general", "Root", assignee=lin)
    part = lin.task(root, "Part", assignee=scout)
    after = lin.task(root, "After", assignee=scout, blocked_by=[part])
    assert machine.do_chore("prepare_branch", snapshot(0)).bundle is False
    commit(machine.next_attempt(), 1, "a.py")

    lin.change(part, status="done")
    waits(lin, after, "branch")
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(5), "conflicts": ["a.py"]})
    mending = machine.next_attempt()

    assert (mending.start.branch.catch_up, mending.start.branch.parent.head) == (True, "5" * 40)
    assert '"action": "merge_conflict"' in mending.prompt
    assert lin.reload(part).blocked_reason.endswith("in: a.py")
    assert (branch_of(lin, part).state, lin.reload(after).runs) == ("conflict", [])

    mending.call("update_task", status="done")
    commit(mending, 6, "a.py", base="5" * 40)
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(7, "a.py")})
    assert machine.next_attempt().start.branch.origin.head == "7" * 40


@pytest.mark.store_matters
def test_a_conflict_takes_back_no_wake_that_would_not_come_again(team, scout, worker):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout)
    root = lin.task("#general", "Root", assignee=lin)
    part = lin.task(root, "Part", assignee=scout)
    after = lin.task(root, "After", assignee=scout, blocked_by=[part])
    machine.do_chore("prepare_branch", snapshot(0))
    commit(machine.next_attempt(), 1, "a.py")
    lin.patch(f"/agents/{worker.id}", stopped=True)
    lin.send(after, "@worker what do you make of this?")

    lin.change(part, status="done")
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(5), "conflicts": ["a.py"]})
    machine.next_attempt()

    assert [run.agent_id for run in lin.reload(after).runs] == [worker.id]


@pytest.mark.store_matters
def test_a_branch_that_cannot_be_made_ready_fails_those_who_wait_and_says_why(team, scout, far):
    lin = team.lin
    root = lin.task("#general", "Root", assignee=scout)
    commit(lin.machine.next_attempt(), 1, "big.bin")
    events = lin.events()
    part = lin.task(root, "Part", assignee=far)
    lin.machine.do_chore("prepare_branch", code="bundle_too_large", message="It is too large.")

    events.through("run.updated", failure="workdir_refused")
    assert any(text.endswith("It is too large.") for text in lin.texts(part))
    assert lin.reload(part).stalled


def test_a_bundle_that_fails_holds_up_nobody_in_its_own_clone(team, scout, far):
    lin = team.lin
    root = lin.task("#general", "Root", assignee=scout)
    commit(lin.machine.next_attempt(), 1, "big.bin")
    team.omar.machine.connect()
    distant = lin.task(root, "Distant", assignee=far)
    waits(lin, distant, "branch")
    near = lin.task(root, "Near", assignee=scout)
    waits(lin, near, "branch")

    lin.machine.do_chore("prepare_branch", code="bundle_too_large", message="It is too large.")

    until(lambda: not lin.reload(distant).runs, "the failure")
    assert lin.notices(near) == []
    assert lin.machine.next_attempt().start.workdir.key == near.id


def test_a_firing_that_fails_for_its_branch_counts_as_a_failure(team, scout, far):
    lin = team.lin
    root = lin.task("#general", "Root", assignee=scout)
    commit(lin.machine.next_attempt(), 1, "big.bin")
    part, events = lin.task(root, "Part"), lin.events()
    brief = dict.fromkeys(("title", "instructions", "inputs", "output", "if_blocked"), "Check")
    place = {"agent_id": far.id, "conversation_id": part.id}
    made = lin.post("/schedules", **place, when={"cron": "0 18 * * *"}, brief=brief)

    lin.post(f"/schedules/{made.id}/run")
    lin.machine.do_chore("prepare_branch", code="bundle_too_large", message="It is too large.")

    events.through("run.updated", failure="workdir_refused")
    assert lin.get(f"/schedules/{made.id}").failures == 1


def test_a_subtask_in_another_repository_starts_from_its_own_base(team, scout, worker):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout)
    machine.has_repository(worker, repository="b" * 40)
    root = lin.task("#general", "Root", assignee=scout)
    machine.next_attempt()
    part = lin.task(root, "Part", assignee=worker)

    assert machine.next_attempt().start.branch.origin is None
    assert branch_of(lin, part).parent_id is None


@pytest.mark.store_matters
def test_reviews_see_the_diff_and_line_comments_go_back_to_the_worker(team, scout, worker):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout, worker)
    task = lin.task("#general", "Fix", assignee=scout)
    working = machine.next_attempt()
    working.call("request_review", reviewer="@worker")
    commit(working, 1, "a.py")

    machine.do_chore("prepare_branch", uploading(machine, 1, "a.py"))
    review = machine.next_attempt()
    assert (review.start.reviewed.head, review.start.branch) == ("1" * 40, None)
    assert review.start.permission == "ask"
    assert '{"file": "a.py", "diff": "+a.py"}' in review.prompt
    review.finish("[silent]")

    lin.change(task, status="backlog")
    comment = {"file": "a.py", "first_line": 3, "text": "Rename this.\nIt misleads."}
    lin.post(f"/tasks/{task.id}/reviews", verdict="request_changes", comments=[comment])
    assert "- Rename this. (`a.py:3`)\n  It misleads." in machine.next_attempt().texts[-1]
    assert lin.messages(task)[-1].review.findings[0].first_line == 3


@pytest.mark.store_matters
def test_subtasks_follow_their_parent_to_the_branch_of_its_new_agent(team, scout, worker):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout, worker)
    root = lin.task("#general", "Root", assignee=lin)
    part = lin.task(root, "Part", assignee=worker)
    machine.do_chore("prepare_branch", snapshot(0))
    commit(machine.next_attempt(), 1, "a.py")

    lin.change(root, assignee_id=scout.id)
    planning = machine.next_attempt()
    commit(planning, 2, "plan.md")
    machine.do_chore("prepare_branch", uploading(machine, 2, "plan.md"))
    machine.do_chore("merge_into_branch", {"snapshot": snapshot(2, "plan.md")})
    lin.change(part, status="done")
    machine.do_chore("prepare_branch", uploading(machine, 1, "a.py"))

    merge = machine.do_chore("merge_into_branch", {"snapshot": snapshot(3, "a.py", "plan.md")})
    assert merge.branch.id == planning.start.branch.id


@pytest.mark.store_matters
def test_a_withheld_title_reaches_no_branch_name_or_commit_of_a_private_agent(team, scout):
    lin, machine = team.lin, team.lin.machine
    machine.has_repository(scout)
    lin.task(team.omar.task("#general", "Omar's root"), "Part", assignee=scout)
    parents = machine.do_chore("prepare_branch", snapshot(0)).branch
    commit(machine.next_attempt(), 1, "a.py")
    task = lin.task("#general", "Whole", assignee=scout)
    commit(first := machine.next_attempt(), 1, "a.py")

    team.omar.change(task, title="Omar's words")
    later = lin.wake(task, "go on")
    commit(later, 2, "a.py")

    assert first.start.branch.subject == "Whole"
    assert "omar" not in str([parents, later.start.branch]).lower()
    machine.serving(lambda: lin.post(f"/branches/{later.start.branch.id}/push"), {"head": sha(2)})
    assert machine.asked.branch.subject == "Omar's words"
