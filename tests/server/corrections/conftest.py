"""A task that @scout is on, and the same once it waits for its review."""

import pytest

from tests.kit.branches import commit


@pytest.fixture
def working(team, scout):
    """@scout's turn on a task in git."""
    team.lin.machine.has_repository(scout)
    task = team.lin.task("#general", "Discount", scout, description="Take off 10%.")
    attempt = team.lin.machine.next_attempt()
    attempt.task = task
    return attempt


@pytest.fixture
def in_review(team, working):
    working.call("request_review", text="10% is off.")
    commit(working, 1, "till.py")
    return team.lin.messages("#general")[-1]
