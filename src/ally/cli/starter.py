"""What the first `ally up` adds to a workspace: a starter project, and @ally in #general.

Each step looks before it acts, so a start that was cut short is finished by the next. Once all
are done they never run again, so that what the owner then changes or removes stays that way.
"""

from pathlib import Path

from ally.client import Client
from ally.daemon.core.folders import Folder
from ally.daemon.engines.drivers import usual_engine
from ally.daemon.projects.registry import mark_folder, remember_project
from ally.daemon.projects.templates import AGENTS, add_templates
from ally.home import Home, write_private_file
from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.machines import NewProject, Project
from ally.protocol.members import Member

HANDLE = "ally"
CHANNEL = "general"
PROJECT = "starter"

FILES = {
    "README.md": """\
# Starter project

A folder for trying Ally. The agent @ally works here. Write this in #general:

> @ally add a greeting to hello.py

To have an agent work on your own code, run `ally setup` in its folder.
""",
    "AGENTS.md": AGENTS + "- This is a small Python project. Run it with `python3 hello.py`.\n",
    "hello.py": """\
def main():
    pass


if __name__ == "__main__":
    main()
""",
}


def set_up_starter(client: Client, home: Home, machine_id: str) -> None:
    done = home.starter / f"{client.workspace().id}.done"
    if done.exists():
        return
    if agent := _starter_agent(client, home, machine_id):
        _join_general(client, agent)
    write_private_file(done, "")


def _starter_agent(client: Client, home: Home, machine_id: str) -> Agent | None:
    """Find or create the starter agent. None if @ally is already someone else's handle."""
    project = _find_project(client, machine_id)
    if project and (agents := [a for a in client.agents() if a.project_id == project.id]):
        return agents[0]
    members = client.request("GET", "/members", returns=Page[Member]).items
    if any(member.handle.casefold() == HANDLE for member in members):
        return None
    if project is None:
        new_project = NewProject(machine_id=machine_id, name=PROJECT)
        project = client.request("POST", "/projects", new_project, returns=Project)
    folder = _write_files(home.projects / PROJECT)
    remember_project(home, project.id, folder)
    mark_folder(home, folder)
    agent = NewAgent(
        handle=HANDLE,
        display_name="Ally",
        machine_id=machine_id,
        engine=usual_engine(home),
        project_id=project.id,
    )
    return client.request("POST", "/agents", agent, returns=Agent)


def _find_project(client: Client, machine_id: str) -> Project | None:
    projects = client.request("GET", "/projects", returns=Page[Project]).items
    return next((p for p in projects if (p.machine_id, p.name) == (machine_id, PROJECT)), None)


def _write_files(folder: Path) -> Path:
    for name, text in FILES.items():
        if not (folder / name).exists():
            write_private_file(folder / name, text)
    add_templates(Folder(folder))
    return folder.resolve()


def _join_general(client: Client, agent: Agent) -> None:
    for channel in client.conversations():
        if channel.name == CHANNEL and agent.active and not channel.archived:
            path = f"/conversations/{channel.id}/members"
            client.request("POST", path, NewMembership(member_id=agent.id))
