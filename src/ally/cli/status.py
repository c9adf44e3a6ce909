"""`ally status`. People put it in their prompt, so it loads little and makes one request."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import click

from ally import protocol
from ally.cli.account import signed_in_client
from ally.cli.current_project import project_option, require_project
from ally.cli.output import columns, json_option, note, say, say_json
from ally.client import Unreachable
from ally.daemon.machine.fault import find_fault
from ally.daemon.projects.registry import project_folders
from ally.home import Home


@dataclass(frozen=True)
class _Row:
    """One project's status.

    A project on another machine has no `path`. With the server down, there is no `detail`.
    """

    id: str
    name: str
    path: Path | None
    state: str
    detail: protocol.reports.ProjectStatus | None


@click.command()
@project_option
@click.option("--all", "everything", is_flag=True, help="Every project of yours, on any machine.")
@json_option
def status(path: Path | None, everything: bool, as_json: bool) -> None:
    """Say whether this project is busy, idle, blocked, waiting for approval or offline."""
    home = Home.from_environment()
    if fault := find_fault(home):
        note(fault)
    ids = None if everything else require_project(home, path).ids
    rows = [row for row in _rows(home) if ids is None or row.id in ids]
    if as_json:
        say_json(rows)
    elif not rows:
        which = "no project" if everything else "no such project"
        note(f"This workspace has {which} of yours. Run `ally setup` in a project's folder.")
    elif everything:
        say(columns([_summary(row) for row in rows]))
    else:
        say("\n".join(line for row in rows for line in _lines(row)))


def _rows(home: Home) -> list[_Row]:
    folders = project_folders(home)
    try:
        with signed_in_client(home) as client:
            found: list[protocol.reports.ProjectStatus] = client.plain("GET", "/overview").items
    except Unreachable:
        if home.login.exists():
            raise
        note("Ally is not running. Start it with `ally start`.")
        return [_Row(key, at.name, at, "offline", None) for key, at in folders.items()]
    return [
        _Row(each.project.id, each.project.name, folders.get(each.project.id), each.state, each)
        for each in found
    ]


def _summary(row: _Row) -> list[str]:
    handles = [f"@{agent.handle}" for agent in row.detail.agents] if row.detail else []
    place = row.path or (row.detail and f"on {row.detail.machine_name}")
    return [_words(row.state), row.name, " ".join(handles), str(place)]


def _lines(row: _Row) -> Iterator[str]:
    yield f"{row.name} is {_words(row.state)}, in {row.path}"
    if (detail := row.detail) is None:
        return
    for agent in detail.agents:
        state = agent.state if agent.machine_online or agent.stopped else "not connected"
        runs = [f"a run is {_words(run.state)}" for run in detail.runs if run.agent_id == agent.id]
        yield f"  @{agent.handle} ({agent.engine}): {', '.join([state, *dict.fromkeys(runs)])}"
    for task in detail.blocked_tasks:
        yield f"  Blocked: task {task.number}, {task.title}"
    for task in detail.unmerged_tasks:
        yield f"  {_words(str(task.delivery)).capitalize()}: task {task.number}, {task.title}"
    if detail.next_firing_at:
        due = datetime.fromisoformat(str(detail.next_firing_at))
        yield f"  Next scheduled task: {due.astimezone():%a %Y-%m-%d %H:%M}"
    yield f"  Tokens today: {detail.tokens_today:,}"


def _words(state: str) -> str:
    return state.replace("_", " ")
