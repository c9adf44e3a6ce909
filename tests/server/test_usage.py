"""Token use, budgets, and waiting for a quota."""

from ally.protocol.link import frames
from ally.server.core.settings import DAY, HOUR
from tests.kit.api import refused
from tests.kit.machine import CODEX, OPENCODE


def test_use_is_summed_by_run_agent_task_and_the_owners_day(team_with):
    team = team_with(heartbeat_seconds=DAY, lease_seconds=DAY)
    lin, scout, worker = team.lin, team.scout, team.lin.add_agent("worker")
    lin.patch("/me", timezone="Asia/Shanghai")  # It is 17:00 there.
    chat = lin.wake("#general", "@scout go")
    chat.use(100, cached=40, output=10)
    root = lin.task("#general", "Root")
    task = lin.task(root, "Part", assignee=worker)
    lin.machine.next_attempt().use(7, partial=True)
    team.server.advance(8 * HOUR)
    chat.use(150, cached=40, output=10)
    chat.use(180, cached=50, output=30)

    usage = lin.get("/usage")
    assert usage.total == {"input": 187, "cached": 50, "output": 30, "partial": True}
    assert {(each.day, each.agent_id): each.tokens.input for each in usage.days} == {
        ("2030-01-07", scout.id): 100,
        ("2030-01-07", worker.id): 7,
        ("2030-01-08", scout.id): 80,
    }
    assert [(each.agent_id, each.tokens.partial) for each in usage.agents] == [
        (scout.id, False),
        (worker.id, True),
    ]
    assert [(each.task_id, each.tokens.input) for each in usage.tasks] == [(task.id, 7)]
    narrowed = ({"run_id": chat.run_id}, {"task_id": root.id}, {"days": 1})
    assert [lin.get("/usage", **each).total.input for each in narrowed] == [180, 7, 80]
    assert team.omar.get("/usage", run_id=chat.run_id).total.input == 0


def test_a_budget_stops_every_run_of_the_agent_until_the_next_day(team_with):
    team = team_with(heartbeat_seconds=DAY, lease_seconds=2 * DAY)
    lin = team.lin
    agent = lin.add_agent("scout", daily_token_budget=100)
    working, nearly_done = lin.wake("#general", "@scout one"), lin.wake(lin.dm(agent), "two")

    working.use(60)
    nearly_done.use(40)
    assert {lin.machine.expect("stop").attempt_id for _ in "12"} == {working.id, nearly_done.id}
    with refused("stale_attempt"):
        working.call("list_members")
    events = lin.events()
    nearly_done.finish("what the last tokens paid for")
    working.interrupt("stopped")

    events.through("run.updated", failure="budget_exhausted")
    assert lin.texts(lin.dm(agent))[-1] == "what the last tokens paid for"
    assert lin.notices("#general") == ["budget_exhausted"]
    held = lin.send("#general", "@scout three")
    assert (held.verdicts[0].outcome, held.verdicts[0].reason) == ("blocked", "over_budget")

    team.server.advance(DAY)
    lin.post(f"/messages/{held.id}/wakes", agent_id=agent.id)
    assert "@scout three" in lin.machine.next_attempt().texts


def test_a_run_waits_for_its_quota_ahead_of_its_follow_ups_and_then_goes_on(team_with):
    team = team_with(heartbeat_seconds=DAY)
    lin, _ = team.lin, team.scout
    first = lin.wake("#general", "@scout one")
    session = first.begin()
    first.fail("quota_exhausted", resets_in_seconds=HOUR)
    lin.send("#general", "@scout two")
    lin.machine.heartbeat()

    waiting, behind = reversed(lin.list("/runs"))
    assert (waiting.state, behind.state) == ("waiting_for_quota", "queued")
    assert waiting.resumes_at.startswith("2030-01-07T10:00")
    assert "7 Jan 2030 at 10:00 (UTC)." in lin.texts("#general")[1]

    for _ in range(5):
        team.server.advance(HOUR)
        again = lin.machine.next_attempt()
        assert (again.run_id, again.start.engine_session_id) == (first.run_id, session)
        again.fail("quota_exhausted", resets_in_seconds=HOUR)
    assert lin.notices("#general") == ["quota_wait", "quota_exhausted"]


def test_its_owner_can_continue_it_now_on_another_engine(team, scout):
    lin = team.lin
    first = lin.wake("#general", "@scout one")
    lin.machine.send(frames.EnginesChanged(engines=[CODEX, OPENCODE]))
    first.begin()
    first.fail("quota_exhausted", resets_in_seconds=HOUR)
    assert "continue now on OpenCode" in lin.texts("#general")[-1]

    path = f"/runs/{first.run_id}/continue"
    with refused("owner_only"):
        team.omar.post(path, engine="opencode")
    with refused("engine_unavailable"):
        lin.post(path, engine="claude")
    lin.post(path, engine="opencode")

    again = lin.machine.next_attempt()
    assert (again.run_id, again.start.engine) == (first.run_id, "opencode")
    assert (again.start.engine_session_id, again.texts) == (None, ["@scout one"])
    assert lin.notices("#general") == ["quota_wait", "engine_changed"]
