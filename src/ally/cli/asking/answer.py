"""Printing a run's answer as it comes, and ending the command as the run ends."""

from collections.abc import Callable

from ally.cli.asking.endings import cancelled_on_interrupt, require_completed
from ally.cli.asking.follower import RunFollower, Seen
from ally.cli.output import note, say_json
from ally.client import Client
from ally.protocol.agents import Agent
from ally.protocol.runs import Run


def print_answer(
    client: Client, agent: Agent, find_run: Callable[[], Run], seen: Seen, *, as_json: bool
) -> None:
    with cancelled_on_interrupt(client, agent, find_run):
        follower = RunFollower(client, agent, find_run(), seen, quiet=as_json)
        run = follower.until_ended()
    if as_json:
        say_json({"run": run, "messages": follower.messages})
    require_completed(client, agent, run)
    if not follower.messages:
        note(f"@{agent.handle} finished without a reply.")
