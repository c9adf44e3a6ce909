"""`ally agent move`."""

from pathlib import Path

import click

from ally.cli.account import require_login, signed_in_client
from ally.cli.background import ensure_server
from ally.cli.current_project import find_agent, nearest_folder, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.names import same_name
from ally.cli.output import json_option, note, say, say_json
from ally.cli.project import register_folder
from ally.cli.terminal import can_ask, confirmed
from ally.client import ApiError, Client
from ally.daemon.machine.identity import register
from ally.home import Home
from ally.protocol.agents import Agent, AgentMove
from ally.protocol.base import Page
from ally.protocol.machines import Machine, Project

WHAT_STAYS = (
    "Its sessions start anew, each from a summary. Memory and what is allowed belong to a project, "
    "and its own skills, MCP servers and secrets to a machine, so none of those moves with it."
)


@click.command()
@click.argument("handle")
@click.option("--to", metavar="PROJECT", help="One of your projects on any machine, by name or id.")
@click.option("--machine", metavar="MACHINE", help="By name or id. Alone: a new project there.")
@click.option("--yes", is_flag=True, help="Also if unmerged work has to stay behind.")
@project_option
@json_option
def move(
    handle: str, to: str | None, machine: str | None, yes: bool, path: Path | None, as_json: bool
) -> None:
    """Move your agent HANDLE to this folder, or to another project or machine.

    It keeps its handle, conversations, schedules and tasks.
    """
    if path and (to or machine):
        raise CommandError("--project cannot go with --to or --machine.", ExitCode.USAGE)
    home = Home.from_environment()
    with ensure_server(home), signed_in_client(home) as client:
        agent = find_agent(home, client, None, handle)
        place = _named(client, to, machine) if to or machine else _here(home, client, path)
        moved = move_agent(client, agent, place.model_copy(update={"confirm": yes}))
        [name] = [each.name for each in projects_of(client) if each.id == moved.project_id]
    if as_json:
        say_json(moved)
    else:
        say(f"@{moved.handle} is in {name}, on {moved.machine_name}.")
    if moved.project_id != agent.project_id:
        note(WHAT_STAYS)
    if moved.stopped or not moved.machine_online:
        note("Bring it online with `ally start` there.")


def move_agent(client: Client, agent: Agent, to: AgentMove) -> Agent:
    """Move an agent, and ask first if unmerged work would stay behind."""
    try:
        return client.request("POST", f"/agents/{agent.id}/move", to, returns=Agent)
    except ApiError as error:
        if error.code != "work_stays_behind":
            raise
        if not (can_ask() and confirmed(f"{error.message} Move it?")):
            remedy = f"To do that, run `ally agent move {agent.handle}` with --yes."
            raise CommandError(f"{error.message} {remedy}") from None
    return move_agent(client, agent, to.model_copy(update={"confirm": True}))


def projects_of(client: Client) -> list[Project]:
    return client.request("GET", "/projects", returns=Page[Project]).items


def _here(home: Home, client: Client, path: Path | None) -> AgentMove:
    machine_id = register(home, require_login(home)).machine_id
    folder = path or nearest_folder(home, None) or Path.cwd()
    project, _ = register_folder(home, client, machine_id, folder)
    return AgentMove(machine_id=machine_id, project_id=project.id)


def _named(client: Client, project: str | None, machine: str | None) -> AgentMove:
    machines = client.request("GET", "/machines", returns=Page[Machine]).items
    names = {each.id: each.name for each in machines}
    machine_id = machine and _choose("machine", machine, [(m.id, m.name, m.name) for m in machines])
    if not project:
        return AgentMove(machine_id=machine_id or "")
    there = {each.id: each for each in projects_of(client) if machine_id in (None, each.machine_id)}
    choices = [(p.id, p.name, f"{p.name} on {names[p.machine_id]}") for p in there.values()]
    chosen = there[_choose("project", project, choices)]
    return AgentMove(machine_id=chosen.machine_id, project_id=chosen.id)


def _choose(kind: str, given: str, choices: list[tuple[str, str, str]]) -> str:
    """Return the id of the one that is meant. Each choice is an id, a name and a description."""
    found = [each for each in choices if given == each[0] or same_name(each[1], given)]
    if len(found) == 1:
        return found[0][0]
    problem = f"Several of your {kind}s are" if found else f"None of your {kind}s is"
    listed = "".join(f"\n  {key}  {description}" for key, _, description in found or choices)
    raise CommandError(f"{problem} called {given}. Give an id:{listed}", ExitCode.USAGE)
