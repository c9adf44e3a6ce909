"""The names of an agent's skills, MCP servers and secrets, which its machine tells."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def test_the_owner_alone_is_told_while_the_machine_is_online(team, scout):
    machine, path = team.lin.machine.connect(), f"/agents/{scout.id}/extensions"
    names = {"skills": ["release"], "mcp_servers": ["tracker"], "secrets": []}
    with refused("owner_only", 403):
        team.omar.get(path)

    assert machine.serving(lambda: team.lin.get(path), names) == names

    assert machine.asked.agent_id == scout.id
    machine.go_offline()
    with refused("machine_offline", 409):
        team.lin.get(path)


def test_a_machine_is_told_whose_run_it_starts(team, scout):
    assert team.lin.wake("#general", "@scout deploy").start.agent_id == scout.id
