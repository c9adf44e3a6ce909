"""`ally agent`."""

import re
from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.agent_move import move
from ally.cli.current_project import NO_AGENT, agent_option, find_agent, own_agents, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.extensions import WithExtensions
from ally.cli.money import Dollars
from ally.cli.output import columns, json_option, note, say, say_json
from ally.cli.sharing import join, leave, maintainer
from ally.cli.stdin import read_stdin
from ally.home import Home
from ally.protocol.agents import Agent, AgentChange, Mode, OpenTo, Permission, Visibility
from ally.protocol.machines import Engine
from ally.protocol.usage import dollars

_HEADINGS = ["AGENT", "STATE", "ENGINE", "MODEL", "MODE", "PERMISSION", "BUDGET", "MACHINE"]
# The word that clears each setting that can be cleared.
_CLEARS = {
    "model": "default",
    "mode": "default",
    "daily_token_budget": "none",
    "daily_cost_budget": "none",
}
_INSTRUCTIONS_BYTES = 32_000  # The most that their 8,000 characters can take.


def _budget(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    """Check --budget, which may have the commas that `ally agent list` shows."""
    if given is not None and not re.fullmatch(r"none|[1-9][0-9,]*", given):
        raise click.BadParameter("Give a number of tokens, or none.")
    return given and given.replace(",", "")


@click.group(cls=WithExtensions, commands=[move])
def agent() -> None:
    """List your agents, set how they work, and share them."""


for command in (join, leave, maintainer):
    agent.add_command(command)


@agent.command("list")
@click.option("--all", "everyones", is_flag=True, help="Other people's too.")
@json_option
def list_agents(everyones: bool, as_json: bool) -> None:
    """Show your agents."""
    with signed_in_client(Home.from_environment()) as client:
        agents = (
            [each for each in client.agents() if each.active] if everyones else own_agents(client)
        )
        if as_json:  # The list has no instructions.
            agents = [client.request("GET", f"/agents/{a.id}", returns=Agent) for a in agents]
    if as_json:
        say_json(agents)
    elif agents:
        say(_table(agents))
    else:
        note(NO_AGENT)


@agent.command("set")
@click.option("--instructions", metavar="TEXT", help="For all its runs, or - for standard input.")
@click.option("--description", metavar="TEXT", help="Tells people and agents what it is for.")
@click.option(
    "--visibility",
    type=click.Choice([each.value for each in Visibility]),
    help="A public one reads everyone's messages, and not only yours.",
)
@click.option(
    "--open-to", type=click.Choice([each.value for each in OpenTo]), help="Who can wake it."
)
@click.option(
    "--engine",
    type=click.Choice([each.value for each in Engine]),
    help="Its sessions start anew, each from a summary.",
)
@click.option("--model", metavar="NAME|default", help="As its engine names it.")
@click.option(
    "--mode",
    type=click.Choice([*(each.value for each in Mode), "default"]),
    help="Of sessions that have none of their own.",
)
@click.option("--permission", type=click.Choice([each.value for each in Permission]))
@click.option(
    "--budget", "daily_token_budget", metavar="TOKENS|none", callback=_budget, help="For one day."
)
@click.option(
    "--cost-budget",
    "daily_cost_budget",
    type=Dollars(budget=True),
    metavar="USD|none",
    help="For one day.",
)
@click.option("--sealed/--no-sealed", default=None, help="Run it only in sealed workdirs.")
@agent_option
@project_option
@json_option
def set_agent(
    handle: str | None, path: Path | None, as_json: bool, **settings: str | float | None
) -> None:
    """Change how an agent runs. What is left out stays."""
    if settings["instructions"] == "-":
        settings["instructions"] = read_stdin(_INSTRUCTIONS_BYTES)
    given = {name: value for name, value in settings.items() if value is not None}
    if not given:
        raise CommandError("There is nothing to set. See `ally agent set --help`.", ExitCode.USAGE)
    change = AgentChange.model_validate(
        {name: None if value == _CLEARS.get(name) else value for name, value in given.items()}
    )
    home = Home.from_environment()
    with signed_in_client(home) as client:
        changed = client.change_agent(find_agent(home, client, path, handle).id, change)
    if as_json:
        say_json(changed)
    else:
        say(_table([changed]))


def _table(agents: list[Agent]) -> str:
    return columns([_HEADINGS, *map(_row, agents)])


def _row(each: Agent) -> list[str]:
    tokens, usd = each.daily_token_budget, each.daily_cost_budget
    budgets = [f"{tokens:,}" if tokens else "", dollars(usd) if usd else ""]
    return [
        f"@{each.handle}",
        each.state,
        each.engine,
        each.model or "default",
        each.mode or "default",
        each.permission + (", sealed" if each.sealed else ""),
        ", ".join(filter(None, budgets)) or "none",
        each.machine_name + ("" if each.machine_online else " (offline)"),
    ]
