"""`ally agent join`, `leave` and `maintainer`: where an agent works, and who looks after it."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import agent_option, find_agent, find_agent_to_ask, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import Names
from ally.cli.output import json_option, note, say, say_json
from ally.cli.terminal import can_ask, confirmed
from ally.client import Client
from ally.home import Home
from ally.protocol.agents import Agent, AgentChange, OpenTo
from ally.protocol.conversations import NewMembership

WHAT_IT_GRANTS = """\
As a maintainer of @{agent}, {person} can, in the conversations that they read:
  - give it work that edits files and runs commands in its sandbox on {machine}, with the project's
    memory, your MCP servers and whatever uses its secrets, and choose a task's model
  - allow it hosts, also the services on {machine}, and edits in its workdir
  - read its instructions and its task runs, and stop its runs
  - merge its branches into your checkout, push them with your login, and discard them
They cannot let it out of the sandbox, allow anything for good, approve or deliver a change to
ally.toml, skip the check, or see a run that was given what only you may read."""


@click.command()
@click.argument("channel")
@agent_option
@project_option
def join(channel: str, handle: str | None, path: Path | None) -> None:
    """Add an agent to a channel: one of yours, or one that is open to members."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, place = find_agent_to_ask(home, client, path, handle), Names(client).board(channel)
        new = NewMembership(member_id=agent.id)
        client.request("POST", f"/conversations/{place.id}/members", new)
    note(f"@{agent.handle} is in {place.name}.")


@click.command()
@click.argument("channel")
@agent_option
@project_option
def leave(channel: str, handle: str | None, path: Path | None) -> None:
    """Take an agent out of a channel. Its runs there are stopped."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, place = find_agent_to_ask(home, client, path, handle), Names(client).board(channel)
        client.request("DELETE", f"/conversations/{place.id}/members/{agent.id}")
    note(f"@{agent.handle} is out of {place.name}.")


@click.group()
def maintainer() -> None:
    """Name the people who answer an agent's approvals and deliver its branches."""


@maintainer.command("list")
@agent_option
@project_option
@json_option
def list_maintainers(handle: str | None, path: Path | None, as_json: bool) -> None:
    """Show an agent's maintainers."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, names = find_agent_to_ask(home, client, path, handle), Names(client)
    if as_json:
        say_json([{"id": each, "handle": names.handle(each)[1:]} for each in agent.maintainer_ids])
    elif agent.maintainer_ids:
        say("\n".join(map(names.handle, agent.maintainer_ids)))
    else:
        note(f"@{agent.handle} has no maintainers.")


@maintainer.command()
@click.argument("person")
@click.option("--yes", is_flag=True, help="Do not ask.")
@agent_option
@project_option
def add(person: str, yes: bool, handle: str | None, path: Path | None) -> None:
    """Make a person a maintainer of your agent, after showing what that grants."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, names = find_agent(home, client, path, handle), Names(client)
        person_id = names.member_id(person)
        if person_id == agent.owner_id:
            raise CommandError(f"You own @{agent.handle}. Name someone else.", ExitCode.USAGE)
        person = names.handle(person_id)
        note(WHAT_IT_GRANTS.format(agent=agent.handle, person=person, machine=agent.machine_name))
        if not (yes or (can_ask() and confirmed(f"Make {person} a maintainer?"))):
            raise CommandError("Nothing was changed. To agree without being asked, add --yes.")
        _set_maintainers(client, agent, [*agent.maintainer_ids, person_id])
    note(f"{person} maintains @{agent.handle}, from its next run.")
    if agent.open_to != OpenTo.MEMBERS:
        opening = f"ally agent set --agent {agent.handle} --visibility public --open-to members"
        note(f"Only you can wake it. To let members give it work: {opening}")


@maintainer.command()
@click.argument("person")
@agent_option
@project_option
def remove(person: str, handle: str | None, path: Path | None) -> None:
    """Take a maintainer's rights away. The runs that depend on them are stopped."""
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agent, names = find_agent(home, client, path, handle), Names(client)
        person_id = names.member_id(person)
        if person_id not in agent.maintainer_ids:
            raise CommandError(f"{names.handle(person_id)} does not maintain @{agent.handle}.")
        _set_maintainers(
            client, agent, [kept for kept in agent.maintainer_ids if kept != person_id]
        )
    note(f"{names.handle(person_id)} no longer maintains @{agent.handle}.")


def _set_maintainers(client: Client, agent: Agent, ids: list[str]) -> None:
    change = AgentChange(maintainer_ids=ids, expected={"maintainer_ids": agent.maintainer_ids})
    client.change_agent(agent.id, change)
