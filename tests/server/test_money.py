"""What tokens cost, who sees that, and budgets in money."""

import pytest

from ally.protocol.link import updates
from ally.server.core.settings import DAY, HOUR
from tests.kit.api import refused
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

# List prices for a million tokens: $3 in, $0.30 cached, $3.75 to the cache and $15 out. A request
# of over 200,000 pays $6 in.
SONNET = "claude-sonnet-4-5"
A_DOLLAR = ("own", 10**6, 0)


@pytest.fixture
def shared(team):
    team.lin.put("/prices", model="own", input=1, output=2)
    return team.lin.add_agent("shared", visibility="public", open_to="members")


def asked_by(team, person, where="#general"):
    person.send(where, "@shared go")
    return team.lin.machine.next_attempt()


def usd(person, **asked):
    return person.get("/usage", **asked).cost.estimated_usd


def failure_of(team, attempt):
    """Play a daemon that stops when it is told to, and return why the run then fails."""
    assert team.lin.machine.expect("stop").attempt_id == attempt.id
    attempt.interrupt("stopped")
    return until(lambda: team.lin.run(attempt).failure, "the run to fail")


@pytest.mark.parametrize(
    ("tokens", "dollars"),
    [
        ({"model": SONNET}, 0.45),
        ({"model": f"anthropic/{SONNET}"}, 0.45),
        ({"model": f"some-gateway/anthropic/{SONNET}"}, 0.45),
        ({"model": SONNET, "cached": 50_000, "cache_write": 40_000}, 0.345),
        ({"model": SONNET, "input": 300_000, "output": 0}, 1.8),
        ({"model": SONNET, "input": 300_000, "output": 0, "requests": 3}, 0.9),
        ({"model": SONNET, "input": 300_000, "output": 0, "requests": 0}, 0.9),
        ({"model": "ollama/deepseek-r1"}, None),
        ({"model": "lmstudio/openai/gpt-oss-20b"}, None),
        ({"model": "claude-that-is-not-out-yet"}, None),
    ],
)
def test_tokens_have_their_list_price_by_kind_and_by_the_size_of_their_request(
    team, shared, tokens, dollars
):
    made = updates.ModelTokens(**{"requests": 1, "input": 100_000, "output": 10_000} | tokens)

    asked_by(team, team.lin).use(made.input, cached=made.cached, output=made.output, models=[made])

    assert usd(team.lin) == (dollars and pytest.approx(dollars))


def test_small_and_large_requests_of_one_run_each_pay_their_own_rate(team, shared):
    asked_by(team, team.lin).spend((SONNET, 200_000, 0), (SONNET, 200_001, 0), (SONNET, 1000, 0))

    assert usd(team.lin) == pytest.approx(0.6 + 1.200006 + 0.003)


@pytest.mark.store_matters
def test_an_unknown_price_is_never_zero_until_an_admin_says_so(team, shared):
    lin = team.lin
    asked_by(team, lin).spend(("local", 500, 100), A_DOLLAR)
    usage = lin.get("/usage")
    assert usage.cost == {"estimated_usd": 1, "unpriced_tokens": 600}
    assert {each.model: each.cost.estimated_usd for each in usage.models} == {
        "own": 1,
        "local": None,
    }
    with refused("admin_only"):
        team.omar.put("/prices", model="local", input=0, output=0)

    lin.put("/prices", model="local", input=0, output=0)

    assert lin.get("/usage").cost == {"estimated_usd": 1, "unpriced_tokens": 0}
    assert [each.model for each in team.omar.list("/prices")] == ["local", "own"]


def test_a_price_replaces_the_list_price_in_its_own_workspace_until_it_is_cleared(
    team, other_team, shared
):
    asked_by(team, team.lin).spend((SONNET, 100_000, 0))
    other_team.lin.put("/prices", model=SONNET, input=100, output=100)
    assert usd(team.lin) == 0.3

    team.lin.put("/prices", model=SONNET, input=2, output=10)
    assert usd(team.lin) == 0.2

    team.lin.request("DELETE", "/prices", params={"model": SONNET})
    assert usd(team.lin) == 0.3


def test_final_figures_under_another_name_replace_the_earlier_ones_across_midnight(team_with):
    team = team_with(heartbeat_seconds=DAY, lease_seconds=2 * DAY)
    attempt = team.lin.wake(team.lin.dm(team.scout), "go")
    attempt.spend(("alias", 10_000, 0), (SONNET, 100_000, 0))
    team.server.advance(20 * HOUR)

    attempt.spend(("claude-haiku-4-5", 10_000, 0), (SONNET, 100_000, 0), (SONNET, 50_000, 0))

    usage = team.lin.get("/usage")
    assert usage.total.input == 160_000
    assert [each.cost.estimated_usd for each in usage.daily] == [0.3, 0.16]


@pytest.mark.store_matters
def test_a_guest_sees_their_own_requests_and_an_admin_the_totals(team, shared):
    lin, omar, mei = team.lin, team.omar, team.mei
    asked_by(team, omar).spend(A_DOLLAR)
    own = mei.add_agent("own", to=None)
    secret = mei.task(mei.channel("secret", own, private=True), "Secret plan", assignee=own)
    mei.machine.next_attempt().spend(A_DOLLAR, A_DOLLAR)

    assert (usd(lin), usd(omar), usd(mei)) == (1, 1, 2)
    assert (usd(omar, whose="my_agents"), usd(omar, agent_id=own.id)) == (0, 0)
    assert [each.task_id for each in mei.get("/usage").tasks] == [secret.id]
    everyones = lin.get("/usage", whose="workspace")
    by_person = {each.person_id: each.cost.estimated_usd for each in everyones.people}
    assert by_person == {mei.id: 2, omar.id: 1}
    assert everyones.tasks == []
    with refused("admin_only"):
        omar.get("/usage", whose="workspace")


def test_a_daily_budget_in_money_stops_the_agent(team, shared):
    team.lin.patch(f"/agents/{shared.id}", daily_cost_budget=1.5)
    attempt = asked_by(team, team.omar)
    attempt.spend(A_DOLLAR)
    assert team.lin.run(attempt).state == "running"

    attempt.spend(A_DOLLAR, A_DOLLAR)

    assert failure_of(team, attempt) == "budget_exhausted"
    assert team.omar.send("#general", "@shared more").verdicts[0].reason == "over_budget"


def test_a_model_with_no_price_cannot_spend_past_a_budget_in_money(team, shared):
    team.lin.patch(f"/agents/{shared.id}", daily_cost_budget=100)
    attempt = asked_by(team, team.lin)

    attempt.spend(("local", 10, 0))

    assert failure_of(team, attempt) == "price_unknown"
    assert "no price is known for local" in team.lin.texts("#general")[-1]
    team.lin.put("/prices", model="local", input=0, output=0)
    assert asked_by(team, team.lin).texts[-1] == "@shared go"


@pytest.mark.store_matters
def test_a_tasks_budget_covers_its_subtasks_and_raising_it_carries_the_work_on(team, shared):
    lin = team.lin
    root = lin.task("#general", "Root", cost_budget=1.5)
    chat = asked_by(team, lin)
    lin.task(root, "One", assignee=shared)
    first = lin.machine.next_attempt()
    chat.spend(A_DOLLAR, A_DOLLAR)
    first.spend(A_DOLLAR)
    first.call("request_review")
    first.finish("[silent]")
    two = lin.task(root, "Two", assignee=shared)
    second = lin.machine.next_attempt()

    second.spend(A_DOLLAR)

    assert failure_of(team, second) == "task_budget_exhausted"
    assert (lin.run(chat).state, lin.reload(two).stalled) == ("running", True)
    assert usd(lin, task_id=root.id) == 2
    lin.change(root, cost_budget=2)
    assert lin.reload(two).stalled
    assert lin.change(root, cost_budget=5).cost_budget == 5
    assert lin.run(lin.machine.next_attempt()).task_id == two.id


def test_lowering_a_tasks_budget_stops_its_run_and_its_review_counts_too(team, shared):
    lin, task = team.lin, team.lin.task("#general", "Fix", assignee=team.lin)
    lin.post(f"/tasks/{task.id}/review-requests", reviewer_id=shared.id)
    review = lin.machine.next_attempt()
    review.spend(A_DOLLAR)

    lin.change(task, cost_budget=0.5)

    assert failure_of(team, review) == "task_budget_exhausted"
