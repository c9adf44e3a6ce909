"""However a run ends, the same things follow."""

import pytest

from ally.protocol.link import updates
from ally.server.core.settings import DAY, HOUR
from tests.kit.server import Server
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

BRIEF = dict.fromkeys(("title", "instructions", "inputs", "output", "if_blocked"), "Check")


@pytest.fixture(scope="module")
def server(new_database_url, tmp_path_factory):
    """One whose clock these tests can turn by days, without losing a machine."""
    patient = {"heartbeat_seconds": 30 * DAY, "lease_seconds": 30 * DAY}
    with Server(tmp_path_factory.mktemp("home"), database_url=new_database_url(), **patient) as own:
        yield own


def ended(team, run_id):
    def find():
        run = team.lin.get(f"/runs/{run_id}")
        return run if run.ended_at else None

    return until(find, "the run to end")


def crash_each_time(team, attempt, task):
    attempt.interrupt("crash")
    for _ in range(2):
        team.lin.machine.next_attempt().interrupt("crash")


def use_up_the_quota(team, attempt, task):
    for _ in range(5):
        attempt.fail("quota_exhausted", resets_in_seconds=60)
        team.server.advance(60)
        attempt = team.lin.machine.next_attempt()
    attempt.fail("quota_exhausted", resets_in_seconds=60)


def spend_the_budget(team, attempt, task):
    team.lin.patch(f"/agents/{task.assignee_id}", daily_token_budget=1000)
    attempt.use(2000)
    attempt.interrupt("stopped")


def wait_too_long(team, attempt, task):
    team.lin.patch(f"/agents/{task.assignee_id}", stopped=True)
    team.server.advance(DAY)


def break_the_server(team, attempt, task):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ally.server.dispatch.outcomes.post_reply", lambda *_: 1 / 0)
        attempt.finish()


def give_less_permission(team, attempt, task):
    team.lin.patch(f"/agents/{task.assignee_id}", permission="read_only")


AFTER_IT_BEGAN = {
    "it replies": ("completed", lambda team, attempt, task: attempt.finish()),
    "its engine fails": ("failed", lambda team, attempt, task: attempt.fail("engine_error")),
    "its engine keeps crashing": ("failed", crash_each_time),
    "its quota never resets": ("failed", use_up_the_quota),
    "its budget is spent": ("failed", spend_the_budget),
    "the server fails on it": ("failed", break_the_server),
    "it waits too long": ("expired", wait_too_long),
    "a person stops it": (
        "cancelled",
        lambda team, attempt, task: team.lin.post(f"/runs/{attempt.run_id}/cancel"),
    ),
    "a person types /stop": (
        "cancelled",
        lambda team, attempt, task: team.lin.command(task, "/stop"),
    ),
    "its task is cancelled": (
        "cancelled",
        lambda team, attempt, task: team.lin.change(task, status="cancelled"),
    ),
    "its task is given away": (
        "cancelled",
        lambda team, attempt, task: team.lin.change(task, assignee_id=team.lin.id),
    ),
    "its agent loses permission": ("cancelled", give_less_permission),
    "its agent leaves the channel": (
        "cancelled",
        lambda team, attempt, task: team.lin.remove("#general", team.scout),
    ),
    "its agent is deactivated": (
        "cancelled",
        lambda team, attempt, task: team.lin.post(f"/members/{team.scout.id}/deactivate"),
    ),
    "its channel is archived": (
        "cancelled",
        lambda team, attempt, task: team.lin.patch(team.lin.path("#general"), archived=True),
    ),
}


@pytest.mark.parametrize("way", AFTER_IT_BEGAN)
def test_a_task_that_a_run_claimed_on_the_side_begins_or_stalls_at_its_end(team, scout, way):
    lin, (state, end) = team.lin, AFTER_IT_BEGAN[way]
    first, second = lin.task("#general", assignee=scout), lin.task("#general")
    attempt = lin.machine.next_attempt()
    attempt.call("claim_task", task=second.number)
    attempt.call("set_active_task", task=first.number)
    attempt.ask()

    end(team, attempt, first)

    assert ended(team, attempt.run_id).state == state
    assert lin.reload(second).stalled is (state != "completed")
    assert len(lin.reload(second).runs) == (state == "completed")
    assert lin.list("/approvals") == []


@pytest.fixture
def task(team, scout):
    """A task that @scout has, with its first run at work."""
    task = team.lin.task("#general", assignee=scout)
    task["attempt"] = team.lin.machine.next_attempt()
    return task


def leave_it_to_the_queued_run(team, task):
    """End the task's first run. Returns the run behind it, which is kept from starting."""
    [queued] = [run for run in team.lin.reload(task).runs if run.state == "queued"]
    team.lin.patch(f"/agents/{task.assignee_id}", stopped=True)
    task.attempt.finish()
    assert not team.lin.reload(task).stalled
    return queued


@pytest.fixture
def schedule(team, scout, task):
    """One in the task's discussion, which has just fired."""
    place = {"agent_id": scout.id, "conversation_id": task.id}
    made = team.lin.post("/schedules", **place, when={"every_seconds": DAY}, brief=BRIEF)
    team.server.advance(DAY)
    return made


@pytest.mark.parametrize(
    ("state", "end"),
    [
        ("cancelled", lambda team, made: team.lin.delete(f"/schedules/{made.id}")),
        ("cancelled", lambda team, made: team.lin.patch(f"/schedules/{made.id}", paused=True)),
        ("expired", lambda team, made: team.server.advance(2 * HOUR)),
    ],
    ids=["its schedule is cancelled", "its schedule is paused", "it is missed"],
)
def test_a_task_that_had_only_a_firing_left_stalls_when_that_is_dropped(
    team, task, schedule, state, end
):
    firing = leave_it_to_the_queued_run(team, task)

    end(team, schedule)

    assert ended(team, firing.id).state == state
    assert team.lin.reload(task).stalled
    assert team.lin.get(f"/schedules/{schedule.id}").failures == 0


def test_a_firing_that_the_server_fails_on_counts_against_its_schedule(team, task, schedule):
    task.attempt.finish()

    break_the_server(team, team.lin.machine.next_attempt(), task)

    assert team.lin.get(f"/schedules/{schedule.id}").failures == 1


def test_a_run_that_is_steered_into_another_leaves_the_task_to_that_one(team, task):
    team.lin.send(task, "and the tests too")
    [queued] = [run for run in team.lin.reload(task).runs if run.state == "queued"]
    team.lin.post(f"/runs/{queued.id}/steer")

    task.attempt.report(updates.Steered(key=queued.id, taken=True))

    assert ended(team, queued.id).state == "completed"
    assert not team.lin.reload(task).stalled
    task.attempt.finish()
    assert team.lin.reload(task).stalled


def test_a_task_stalls_when_its_only_request_is_deleted(team, task, thread):
    team.lin.patch(f"/agents/{task.assignee_id}", stopped=True)
    request = team.lin.send(thread, "@scout also this", task_id=task.id)
    task.attempt.finish()
    [queued] = team.lin.reload(task).runs
    assert not team.lin.reload(task).stalled
    team.lin.delete(f"/messages/{request.id}")

    team.lin.patch(f"/agents/{task.assignee_id}", stopped=False)

    assert ended(team, queued.id).state == "cancelled"
    assert team.lin.reload(task).stalled


def test_a_fault_in_what_follows_an_ending_still_ends_the_run(team, task, monkeypatch):
    monkeypatch.setattr("ally.server.tasks.stall.mark_stalled", lambda *_: 1 / 0)

    task.attempt.finish()

    assert ended(team, task.attempt.run_id).state == "failed"
    assert team.lin.wake("#general", "@scout still there?").texts[-1] == "@scout still there?"


@pytest.fixture
def thread(team):
    return team.lin.thread(team.lin.send("#general", "a thread"))


@pytest.mark.store_matters
def test_a_task_stalls_again_when_the_run_that_was_sent_to_it_turns_away(team, task, thread):
    task.attempt.finish()
    aside = team.lin.wake(thread, "@scout what time is it?", task_id=task.id)
    assert not team.lin.reload(task).stalled

    aside.call("set_active_task")
    aside.finish("Noon.")

    assert team.lin.reload(task).stalled


@pytest.mark.store_matters
def test_a_stalled_task_is_no_longer_so_once_a_run_takes_it_up(team, task, thread):
    task.attempt.finish()

    team.lin.wake(thread, "@scout go on with it").call("set_active_task", task=task.number)

    assert not team.lin.reload(task).stalled


def test_a_run_that_was_routed_to_a_task_can_look_at_another_without_stalling_it(
    team, task, thread
):
    other = team.lin.task("#general")
    routed = team.lin.wake(thread, "@scout go on", task_id=task.id)
    task.attempt.finish()

    routed.call("claim_task", task=other.number)
    routed.call("set_active_task", task=task.number)

    assert "stalled" not in team.lin.actions(task)


def test_a_task_stalls_when_the_run_that_its_target_sent_turns_away(team, task, thread):
    team.lin.put(f"/conversations/{thread.id}/targets/{task.assignee_id}", task_id=task.id)
    aside = team.lin.wake(thread, "@scout what time is it?")
    task.attempt.finish()

    aside.call("set_active_task")

    assert team.lin.reload(task).stalled
