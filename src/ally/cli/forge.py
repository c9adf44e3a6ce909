"""`ally forge`."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import project_agents, project_option, require_project
from ally.cli.groups import ShowsByDefault
from ally.cli.output import columns, json_option, note, say, say_json
from ally.home import Home
from ally.protocol.base import spelled_out
from ally.protocol.forge_actions import ForgeChange, ProjectForge

_CHOICES = {
    "read_writers": "Agents read people with write access",
    "trust_writers": "Those people are trusted",
    "open_pull_requests": "Finished work gets a pull request unasked",
    "push_fixes": "Fixes that pass the check are pushed unasked",
    "auto_merge": "What is green and approved is merged",
}


@click.group(cls=ShowsByDefault)
def forge() -> None:
    """Show this project's GitHub or Gitea, and choose what Ally does there unasked."""


@forge.command()
@project_option
@json_option
def show(path: Path | None, as_json: bool) -> None:
    """Try your login, and show what is turned on and what is held up."""
    _ask(path, None, as_json)


@forge.command("set")
@project_option
@json_option
def set_choices(path: Path | None, as_json: bool, **chosen: bool | None) -> None:
    """Make choices for this project. They are kept on this machine, and not in ally.toml."""
    _ask(path, ForgeChange.model_validate(chosen), as_json)


for name, meaning in _CHOICES.items():
    flag = name.replace("_", "-")
    click.option(f"--{flag}/--no-{flag}", default=None, help=f"{meaning}.")(set_choices)


def _ask(path: Path | None, change: ForgeChange | None, as_json: bool) -> None:
    home = Home.from_environment()
    with signed_in_client(home) as client:
        project_id = project_agents(client, require_project(home, path))[0].project_id
        method = "PATCH" if change else "GET"
        found = client.request(
            method, f"/projects/{project_id}/forge", change, returns=ProjectForge
        )
    if as_json:
        say_json(found)
        return
    say(_describe(found))
    if found.unapproved:
        lines = spelled_out(found.unapproved.command)
        note(f"These lines of ally.toml wait for `ally project trust`:\n{lines}")


def _describe(found: ProjectForge) -> str:
    policy = found.policy
    place = f"{found.url} ({found.kind})" if found.url else "The project has no forge."
    rows = [
        [meaning, "yes" if getattr(policy, name) else "no"] for name, meaning in _CHOICES.items()
    ]
    listed = {
        "An issue becomes a task with the label": policy.label,
        "Also read": ", ".join(policy.read),
        "Also trusted": ", ".join(policy.trust),
    }
    rows += [[name, value] for name, value in listed.items() if value]
    held_up = [f"{x.url or x.task_id}: {x.problem.message}" for x in found.held_up if x.problem]
    parts = [
        f"{place}, as {found.login}" if found.login else place,
        found.problem.message if found.problem else "",
        columns(rows) if found.url else "",
        "\n".join(["Held up:", *held_up]) if held_up else "",
    ]
    return "\n\n".join(filter(None, parts))
