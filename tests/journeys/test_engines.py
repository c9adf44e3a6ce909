"""Agents on the real OpenCode and Claude Code, side by side, through the real server."""

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.machines import Machine
from ally.protocol.subagents import SubagentTree
from tests.journeys.steps import answers_to, general, run_woken_by
from tests.kit.claude import claude_environment
from tests.kit.engines import Scripts
from tests.kit.model import ally_tool, delegate, say
from tests.kit.opencode import opencode_environment
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_agents_on_other_engines_use_our_tools_and_show_their_subagents(install, model, tmp_path):
    opencode = opencode_environment(tmp_path / "laptop", model)
    claude = claude_environment(tmp_path / "laptop", model)
    more = {"PATH": f"{opencode['PATH']}:{claude['PATH']}", "ALLY_HEARTBEAT_SECONDS": "1"}
    laptop = install("laptop", opencode | claude | more)
    laptop.up()
    admin = laptop.client()

    def machine():
        return admin.request("GET", "/machines", returns=Page[Machine]).items[0]

    until(lambda: all(each.logged_in for each in machine().engines), "the probes")
    assert {each.engine: each.version for each in machine().engines} == {
        "opencode": "1.19.5",
        "claude": "0.101.0",
    }

    for engine in ("opencode", "claude"):
        new = NewAgent(handle=engine, machine_id=machine().id, engine=engine)
        agent = admin.request("POST", "/agents", new, returns=Agent)
        members = f"/conversations/{general(admin).id}/members"
        admin.request("POST", members, NewMembership(member_id=agent.id))
        model.fallback = Scripts(
            {
                "look around": [
                    [ally_tool("send_message", text="On it.")],
                    [delegate("survey", "count the files")],
                    [say("All done.")],
                ],
                "count the files": [[say("There are two.")]],
            }
        )

        message = admin.send(general(admin).id, f"@{engine} look around")

        assert answers_to(admin, message) == ["On it.", "All done."]
        path = f"/runs/{run_woken_by(admin, message).id}/subagents"
        tree = admin.request("GET", path, returns=SubagentTree)
        assert [(each.name, each.depth, each.state) for each in tree.items] == [
            ("survey", 1, "complete")
        ]
        assert tree.integrity.overall == "complete"
    assert admin.usage().total.total == 120 * len(model.requests)
