"""Approvals that nobody answers in time, and late answers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ally.protocol.link import updates
from ally.protocol.runs import ApprovalRequest
from ally.server.core.settings import DAY, MINUTE
from tests.kit.api import refused
from tests.kit.branches import commit, sha, snapshot
from tests.kit.planning import live, planners_next, told

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]

DEPLOY = {"kind": "command", "command": "make deploy", "folder": "/shop"}
EDIT = {"kind": "file_change", "changes": [{"path": "/etc/hosts", "diff": "+a"}]}
KINDS = {
    "command": (DEPLOY, DEPLOY | {"folder": "/shop/sub"}),
    "network": ({"kind": "network", "host": "a.org:443"}, {"kind": "network", "host": "a.org:80"}),
    "file_change": (EDIT, EDIT | {"changes": [{"path": "/etc/hosts", "diff": "+b"}]}),
    "setup": ({"kind": "setup", "command": "make"}, {"kind": "setup", "command": "make all"}),
    "settings": ({"kind": "settings", "command": "a"}, {"kind": "settings", "command": "a\nb"}),
}


def ask(attempt, key, request=DEPLOY, branch="main"):
    asked = updates.ApprovalAsked(key=key, request=ApprovalRequest(**request), branch=branch)
    attempt.report(asked)


def wait_out(team, attempt):
    """Let half an hour pass with the attempt alive, and return what its daemon is told."""
    team.server.clock.advance(30 * MINUTE)
    attempt.machine.heartbeat(attempt)
    team.server.advance(0)
    return attempt.machine.expect("resolve")


def unanswered(team, attempt, request=DEPLOY, branch="main"):
    attempt.begin()
    ask(attempt, "a", request, branch)
    wait_out(team, attempt)
    return team.lin.list("/approvals")[-1]


def answer(person, approval, decision="allow_once"):
    return person.post(f"/approvals/{approval.id}/answer", decision=decision)


def is_let_through(team, attempt, key, request=DEPLOY, branch="main"):
    before = team.lin.list("/approvals")
    ask(attempt, key, request, branch)
    if team.lin.list("/approvals") != before:
        return False
    return attempt.machine.expect("resolve").answer.decision == "allow_once"


@pytest.fixture
def attempt(team):
    return team.lin.wake("#general", "@scout deploy")


@pytest.fixture
def overdue(team, attempt):
    """Its run has completed without it."""
    approval = unanswered(team, attempt)
    attempt.finish("It waits.")
    return approval


@pytest.fixture
def task(team, scout):
    team.lin.machine.has_repository(scout)
    return team.lin.task("#general", assignee=scout)


@pytest.fixture
def on_branch(team, task):
    """An overdue approval of a run that has committed its work on the task's branch."""
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt, branch=sha(0))
    commit(attempt, 1, "menu")
    return approval


@pytest.mark.store_matters
def test_it_stays_in_the_inbox_with_a_notice_that_does_not_show_it(team, attempt):
    ask(attempt, "a")
    events = team.lin.events()

    told = wait_out(team, attempt)
    attempt.finish()

    assert (told.unanswered, told.overdue) == (True, True)
    assert events.through("approval.updated")[-1].data.overdue
    assert team.lin.inbox() == ["approval"]
    assert team.omar.notices("#general") == ["approval_unanswered"]
    assert "make" not in str(team.omar.texts("#general"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_late_yes_covers_exactly_that_once_in_the_same_session(team, attempt, kind):
    same, other = KINDS[kind]
    approval = unanswered(team, attempt, same)
    attempt.fail("setup_failed") if kind == "setup" else attempt.finish()

    answer(team.lin, approval)

    again = team.lin.machine.next_attempt()
    assert (again.run_id, again.start.engine_session_id) == (attempt.run_id, f"engine-{attempt.id}")
    assert "has now a" in again.prompt
    assert team.lin.inbox() == []
    assert not is_let_through(team, again, "b", other)
    assert is_let_through(team, again, "c", same | {"reason": "In other words."})
    assert not is_let_through(team, again, "d", same)


def test_a_late_yes_that_is_not_used_ends_with_its_attempt(team, attempt, overdue):
    answer(team.lin, overdue)
    team.lin.machine.next_attempt().fail("timed_out")
    team.lin.post(f"/runs/{attempt.run_id}/continue")

    assert not is_let_through(team, team.lin.machine.next_attempt(), "b")


def test_a_late_yes_serves_no_other_run(team, overdue):
    other = team.lin.wake(team.lin.dm(team.scout), "deploy")
    answer(team.lin, overdue)

    assert not is_let_through(team, other, "b")


def test_a_late_answer_is_once_or_no(team, attempt, overdue):
    for decision in ("allow_session", "allow_project"):
        with refused("once_only"):
            answer(team.lin, overdue, decision)

    answer(team.lin, overdue, "deny")

    assert (team.lin.run(attempt).state, team.lin.inbox()) == ("completed", [])


@pytest.mark.store_matters
def test_of_several_late_answers_at_once_one_counts(team, overdue):
    path = f"/approvals/{overdue.id}/answer"

    with ThreadPoolExecutor(8) as pool:
        yes = {"decision": "allow_once"}
        answers = pool.map(lambda _: team.lin.raw("POST", path, json=yes), range(8))

    assert sorted(each.status_code for each in answers) == [200] + [409] * 7


def test_a_yes_while_the_run_still_works_is_told_in_one_more_attempt(team, attempt):
    answer(team.lin, unanswered(team, attempt))
    attempt.finish()

    again = team.lin.machine.next_attempt()
    assert "make deploy" in again.prompt
    again.finish("Not needed after all.")
    assert team.lin.run(attempt).state == "completed"


def test_a_yes_that_the_working_run_uses_starts_no_other_attempt(team, attempt):
    answer(team.lin, unanswered(team, attempt))

    assert is_let_through(team, attempt, "b")
    attempt.finish()
    assert team.lin.run(attempt).state == "completed"


def test_a_daemon_that_was_away_hears_no_yes_for_the_request_that_timed_out(team, attempt):
    approval = unanswered(team, attempt)
    team.lin.machine.go_offline()
    answer(team.lin, approval)

    assert team.lin.machine.connect(running=[attempt]).expect("resolve").answer.decision == "deny"


def test_it_outlasts_a_crash_and_so_does_its_yes(team, attempt):
    approval = unanswered(team, attempt)
    attempt.interrupt("crash")
    team.lin.machine.next_attempt().finish()
    answer(team.lin, approval)
    team.lin.machine.next_attempt().interrupt("shutdown")

    assert is_let_through(team, team.lin.machine.next_attempt(), "b")


def test_asking_again_at_once_does_not_wait_a_second_time(team, attempt):
    approval = unanswered(team, attempt)

    ask(attempt, "b")

    assert team.lin.machine.expect("resolve").overdue
    assert team.lin.list("/approvals") == [approval]


def test_a_later_runs_request_for_the_same_replaces_it(team, overdue):
    ask(team.lin.wake("#general", "@scout try again"), "b")

    assert [each.overdue for each in team.lin.list("/approvals")] == [False]
    with refused("already_resolved"):
        answer(team.lin, overdue)


def test_only_the_owner_answers_for_a_guest_and_the_run_stays_a_guests(team, scout):
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "@scout deploy")
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt)
    attempt.finish()

    with refused("not_found"):
        answer(team.omar, approval)
    answer(team.lin, approval)

    assert team.lin.machine.next_attempt().start.guest


def test_it_lapses_when_its_guest_may_no_longer_ask(team):
    team.lin.share("#general", team.omar)
    team.omar.send("#general", "@scout deploy")
    attempt = team.lin.machine.next_attempt()
    unanswered(team, attempt)
    attempt.finish()

    team.lin.unshare("#general", team.omar)

    assert team.lin.list("/approvals") == []


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"permission": "read_only"}, "permissions have changed"),
        ({"permission": "full"}, "permissions have changed"),
        ({"sealed": True}, "permissions have changed"),
        ({"engine": "opencode"}, "session can no longer"),
    ],
)
def test_it_lapses_visibly_when_its_agent_changes(team, scout, overdue, change, why):
    team.lin.patch(f"/agents/{scout.id}", display_name="Scout")
    assert team.lin.list("/approvals") == [overdue]

    team.lin.patch(f"/agents/{scout.id}", **change)

    assert why in team.lin.texts("#general")[-1]
    assert team.lin.inbox() == []
    with refused("already_resolved"):
        answer(team.lin, overdue)


def test_a_change_that_nothing_announced_is_found_at_the_answer(team, attempt, overdue):
    team.lin.command("#general", "/mode planner")

    assert answer(team.lin, overdue).lapse == "permission"
    assert team.lin.run(attempt).state == "completed"


def test_it_lapses_after_a_week(team, overdue):
    team.server.advance(7 * DAY - MINUTE)
    assert team.lin.list("/approvals") == [overdue]

    team.server.advance(MINUTE)

    assert team.lin.notices("#general") == ["approval_unanswered", "approval_lapsed"]


def test_it_ends_with_a_run_that_is_stopped(team, attempt):
    unanswered(team, attempt)

    team.lin.post(f"/runs/{attempt.run_id}/cancel")

    assert team.lin.list("/approvals") == []


def test_a_yes_lapses_if_the_folder_is_on_another_branch(team, overdue):
    answer(team.lin, overdue)

    assert not is_let_through(team, team.lin.machine.next_attempt(), "b", branch="release")
    assert "branch has changed" in team.lin.texts("#general")[-1]


def test_a_review_is_not_carried_on(team, task, worker):
    team.lin.machine.next_attempt().finish()
    team.lin.post(f"/tasks/{task.id}/review-requests", reviewer_id=worker.id)
    attempt = team.lin.machine.next_attempt()
    ask(attempt, "a")

    assert not wait_out(team, attempt).overdue
    assert team.lin.list("/approvals") == []


@pytest.mark.store_matters
def test_its_task_waits_for_a_person_and_its_own_commit_does_not_count(team, task, on_branch):
    assert not team.lin.reload(task).stalled

    answer(team.lin, on_branch)

    assert is_let_through(team, team.lin.machine.next_attempt(), "b", branch=sha(1))


def test_after_a_late_no_its_task_is_stalled(team, task, on_branch):
    answer(team.lin, on_branch, "deny")

    assert team.lin.reload(task).stalled


@pytest.mark.parametrize(
    "change",
    [{"description": "Not on Friday."}, {"assignee_id": None}, {"status": "cancelled"}],
    ids=str,
)
def test_it_lapses_when_its_task_changes(team, task, on_branch, change):
    team.lin.change(task, priority="high")
    assert team.lin.list("/approvals") == [on_branch]

    team.lin.change(task, version=team.lin.reload(task).version, **change)

    assert team.lin.list("/approvals") == []
    assert "task has changed" in str(team.lin.texts(task))


def test_a_task_that_changed_while_the_run_waited_leaves_nothing_open(team, task):
    attempt = team.lin.machine.next_attempt()
    ask(attempt, "a")
    team.lin.change(task, version=team.lin.reload(task).version, description="Not on Friday.")
    assert team.lin.list("/approvals")

    assert not wait_out(team, attempt).overdue
    assert team.lin.list("/approvals") == []


def test_the_runs_own_word_on_its_task_does_not_count(team, task):
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt)
    attempt.call("request_review", reviewer="@lin", commit_message="Add the menu")
    commit(attempt, 1, "menu")
    team.lin.machine.do_chore("prepare_branch", snapshot(2, "menu"))

    assert team.lin.reload(task).status == "in_review"
    assert team.lin.list("/approvals") == [approval]


def test_it_lapses_when_another_run_moves_its_branch(team, task, on_branch):
    commit(team.lin.wake(task, "add the hours"), 2, "menu", "hours")

    assert team.lin.list("/approvals") == []
    assert "branch has changed" in str(team.lin.texts(task))


@pytest.mark.store_matters
def test_the_model_is_not_told_to_repeat_what_the_set_up_asked_for(team, attempt):
    ask(attempt, "a")
    wait_out(team, attempt)
    attempt.fail("setup_failed")

    answer(team.lin, team.lin.list("/approvals")[0])

    prompt = team.lin.machine.next_attempt().prompt
    assert "Ally applies that for you" in prompt
    assert "make deploy" not in prompt


def test_the_source_hears_how_the_work_came_out_after_a_late_yes(team, scout):
    team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt)
    attempt.call("request_review", text="All but the deploy.")
    attempt.finish("[silent]")

    answer(team.lin, approval)
    again = team.lin.machine.next_attempt()
    again.call("request_review", text="Deployed.")
    again.finish("[silent]")

    assert team.lin.texts("#general") == ["All but the deploy.", "Deployed."]


def test_a_late_yes_sets_going_the_task_that_was_blocked_for_it(team, scout):
    team.lin.task("#general", assignee=scout)
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt)
    attempt.call("update_task", status="blocked", note="Nobody allowed the deploy.")
    attempt.finish("[silent]")

    answer(team.lin, approval)

    assert team.lin.machine.next_attempt().active_task["status"] == "in_progress"


def test_a_planner_hears_of_a_worker_that_is_blocked_on_it_only_after_a_no(
    team, scout, worker, root
):
    team.lin.task(root, assignee=worker)
    attempt = team.lin.machine.next_attempt()
    approval = unanswered(team, attempt)
    attempt.call("update_task", status="blocked", note="The deploy needs approval.")
    attempt.finish("[silent]")
    assert live(team, scout) == []

    answer(team.lin, approval, "deny")

    assert told(planners_next(team))[-1] == ("subtask_changed", "blocked")
