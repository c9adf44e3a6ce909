"""What the tests of agents in tasks look at."""

from tests.kit.machine import records


def live(team, agent):
    return team.lin.list("/runs", agent_id=agent.id, live=True)


def planners_next(team):
    team.server.advance(team.server.settings.planner_delay_seconds)
    return team.lin.machine.next_attempt()


def told(attempt):
    return [
        (r["activity"]["action"], r["activity"].get("status"))
        for r in records(attempt.prompt)
        if "activity" in r
    ]
