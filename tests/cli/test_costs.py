"""`ally usage`, `ally price` and budgets, against a real server."""

import json

import pytest

from ally.cli import main


@pytest.fixture
def ally(lins_terminal):
    def run(line, code=0):
        result = lins_terminal.invoke(main, line, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in line else " ".join(result.output.split())

    return run


def test_usage_marks_an_estimate_and_what_has_no_price_until_one_is_set(team, ally):
    team.lin.wake(team.lin.dm(team.scout), "go").spend(("claude-sonnet-4-5", 100, 0), ("x/y", 9, 1))

    shown = ally("usage")
    assert "~$0.0003 100 claude-sonnet-4-5 ? 10 x/y" in shown
    assert "Cost: ~$0.0003+? A ~ marks an estimate" in shown

    ally("price set x/y --input '$1,000' --output 91000")
    assert "Cost: ~$0.10 " in ally("usage --workspace")
    assert ally("price list --json")[0]["cached"] == 1000
    ally("price clear x/y")
    assert ally("usage --my-agents --json")["cost"]["unpriced_tokens"] == 10


@pytest.mark.parametrize(
    ("typed", "usd"), [("5", 5), ("'$2.50'", 2.5), (".5", 0.5), ("none", None)]
)
def test_a_budget_as_people_type_it(team, ally, typed, usd):
    assert team.scout
    ally("task create general Fix --cost-budget 9")

    agent = ally(f"agent set --agent scout --cost-budget {typed} --json")
    task = ally(f"task update general/1 --cost-budget {typed} --json")

    assert (agent["daily_cost_budget"], task["cost_budget"]) == (usd, usd)


@pytest.mark.parametrize("typed", ["5,50", "-1", "0", "nan", "''", "5€"])
def test_what_is_no_budget_is_refused(ally, typed):
    assert "--cost-budget" in ally(f"task create general Fix --cost-budget {typed}", code=2)
