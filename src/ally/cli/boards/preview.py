"""`ally task preview` and `ally project preview`."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from ally.cli.account import signed_in_client
from ally.cli.boards.approving import approval_of, approve_option
from ally.cli.boards.on_board import on_task, task_argument
from ally.cli.current_project import project_agents, project_option, require_project
from ally.cli.errors import CommandError
from ally.cli.output import json_option, note, say, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Empty
from ally.protocol.previews import NewPreview, PreviewLink, PreviewState, PreviewStatus

POLL_SECONDS = 0.2

Command = TypeVar("Command", bound=Callable[..., None])


def _options(command: Command) -> Command:
    stop = click.option("--stop", is_flag=True, help="Stop it instead.")
    return stop(approve_option(json_option(command)))


@click.command("preview")
@task_argument
@_options
def task_preview(ref: str, stop: bool, approve: str | None, as_json: bool) -> None:
    """Start a task's dev server, and print a link that opens it."""
    with on_task(ref) as (on, task_id):
        _act(on.client, f"/tasks/{task_id}/preview", stop, approve, as_json)


@click.command("preview")
@project_option
@_options
def project_preview(path: Path | None, stop: bool, approve: str | None, as_json: bool) -> None:
    """Start the dev server in the project's own folder, and print a link that opens it."""
    home = Home.from_environment()
    current = require_project(home, path)
    with signed_in_client(home) as client:
        project_id = project_agents(client, current)[0].project_id
        _act(client, f"/projects/{project_id}/preview", stop, approve, as_json)


def _act(client: Client, path: str, stop: bool, approve: str | None, as_json: bool) -> None:
    if stop:
        stopped = client.request("DELETE", path, returns=PreviewStatus)
        return say_json({"preview": stopped}) if as_json else say("The preview is stopped.")
    preview = _start(client, path, approve)
    link = client.request("POST", f"{path}/links", Empty(), returns=PreviewLink)
    if as_json:
        return say_json({"url": link.url, "expires_at": link.expires_at, "preview": preview})
    say(link.url)
    return note(f"That link lets one browser in, as you. To share the preview: {preview.url}")


def _start(client: Client, path: str, approve: str | None) -> PreviewStatus:
    preview = client.request("POST", path, NewPreview(approve=approve), returns=PreviewStatus)
    if preview.unapproved:
        approved = NewPreview(approve=approval_of(preview.unapproved, "started"))
        preview = client.request("POST", path, approved, returns=PreviewStatus)
    while preview.state is PreviewState.STARTING:
        time.sleep(POLL_SECONDS)
        preview = client.request("GET", path, returns=PreviewStatus)
    if preview.state is not PreviewState.RUNNING:
        raise CommandError(_why_not(preview))
    return preview


def _why_not(preview: PreviewStatus) -> str:
    if preview.state is PreviewState.UNAPPROVED:
        return f"The project's owner has to approve the preview's command first: {preview.url}"
    if preview.state is PreviewState.OFFLINE:
        return "The preview's machine is offline. Run `ally start` there."
    return f"The preview has {preview.state} before it was ready.\n{preview.log}".strip()
