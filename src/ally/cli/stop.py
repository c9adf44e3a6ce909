"""`ally stop`."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.background import ensure_server, refuse_if_in_foreground, stop_background_process
from ally.cli.current_project import agent_option, project_agents, project_option, require_project
from ally.cli.output import say
from ally.home import Home
from ally.protocol.agents import AgentChange


@click.command()
@project_option
@agent_option
@click.option("--all", "everything", is_flag=True, help="End the background process instead.")
def stop(path: Path | None, handle: str | None, everything: bool) -> None:
    """Take this project's agents offline, and leave the others.

    What they are asked meanwhile waits for `ally start`.
    """
    home = Home.from_environment()
    if everything:
        if path or handle:
            raise click.UsageError("--all takes neither --project nor --agent.")
        if stop_background_process(home):
            say("Ally has stopped.")
        else:
            refuse_if_in_foreground(home)
            say("Ally is not running in the background.")
        return
    current = require_project(home, path)
    with ensure_server(home), signed_in_client(home) as client:
        for agent in project_agents(client, current, handle):
            client.change_agent(agent.id, AgentChange(stopped=True))
            say(f"@{agent.handle} is offline.")
