"""`ally session`: an agent's sessions, by their numbers, from one's DM with it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError
from ally.cli.output import columns, json_option, note, say, say_json, start_of
from ally.client import ApiError, Client
from ally.daemon.machine.identity import find_machine
from ally.daemon.terminal import open_in_terminal
from ally.home import Home
from ally.protocol.agents import Agent, Mode
from ally.protocol.sessions import (
    NewSession,
    Origin,
    Placement,
    Session,
    SessionChange,
    SessionFilter,
    SessionState,
)

Options = ParamSpec("Options")

MODES = click.Choice([*(mode.value for mode in Mode), "default"])
NUMBER = click.IntRange(1, 10**9)

_MARKS = {
    SessionState.RUNNING: "running",
    SessionState.WAITING: "waiting for you",
    Origin.TERMINAL: "from the terminal",
    Origin.FORK: "a fork",
}

confirm_option = click.option(
    "--confirm", is_flag=True, help="Take it into your DM from another conversation."
)


@dataclass(frozen=True)
class _AgentSessions:
    """The sessions of one of the signed-in person's agents."""

    client: Client
    agent: Agent

    def dm_id(self) -> str:
        return self.client.open_dm(self.agent.id).id

    def numbered(self, number: int) -> Session:
        for found in self.client.sessions(
            self.agent.id, SessionFilter(number=number, terminal=False)
        ).items:
            return found
        raise CommandError(
            f"@{self.agent.handle} has no session {number}. See `ally session list`."
        )

    def change(self, number: int, change: SessionChange) -> Session:
        return self.client.change_session(self.numbered(number).id, change)

    def place(
        self, verb: Callable[[str, Placement], Session], number: int, confirm: bool
    ) -> Session:
        placement = Placement(conversation_id=self.dm_id(), confirm=confirm)
        try:
            return verb(self.numbered(number).id, placement)
        except ApiError as error:
            if error.code != "move_unconfirmed":
                raise
            problem = f"Session {number} is in another conversation."
            raise CommandError(f"{problem} To go on in your DM, add --confirm.") from error


def _with_sessions(
    command: Callable[Concatenate[_AgentSessions, Options], None],
) -> Callable[..., None]:
    """Add --agent and --project to a command, and pass it that agent's sessions."""

    @agent_option
    @project_option
    @wraps(command)
    def run(
        handle: str | None, path: Path | None, *arguments: Options.args, **options: Options.kwargs
    ) -> None:
        home = Home.from_environment()
        with signed_in_client(home) as client:
            command(
                _AgentSessions(client, find_agent(home, client, path, handle)),
                *arguments,
                **options,
            )

    return run


@click.group()
def session() -> None:
    """List, resume and fork an agent's sessions, or open one in its engine's terminal UI.

    `ally ask` continues the one that is current in your DM with the agent.
    """


@session.command("list")
@click.option("--archived", is_flag=True, help="Those in the archive.")
@click.option("--limit", type=click.IntRange(1, 100), default=20, show_default=True)
@json_option
@_with_sessions
def list_sessions(sessions: _AgentSessions, archived: bool, limit: int, as_json: bool) -> None:
    """List the most recently used sessions, also those begun in the terminal."""
    page = sessions.client.sessions(
        sessions.agent.id, SessionFilter(archived=archived, limit=limit)
    )
    if as_json:
        say_json(page.items)
    elif page.items:
        dm_id = sessions.dm_id()
        say(columns([_row(each, dm_id) for each in page.items]))
    else:
        note(f"@{sessions.agent.handle} has no {'archived ' if archived else ''}sessions.")
    if page.has_more:
        note("There are older ones. --limit shows more.")
    if page.terminal_problem:
        note(f"Sessions begun in the terminal may be missing. {page.terminal_problem.message}")


@session.command()
@click.argument("title", required=False)
@click.option("--mode", type=MODES, default="default")
@json_option
@_with_sessions
def new(sessions: _AgentSessions, title: str | None, mode: str, as_json: bool) -> None:
    """Start a session that knows nothing of earlier messages."""
    asked = NewSession(agent_id=sessions.agent.id, title=title, mode=mode_named(mode))
    started = sessions.client.start_session(sessions.dm_id(), asked)
    _show(started, "begins with your next message", as_json)


@session.command()
@click.argument("number", type=NUMBER)
@confirm_option
@json_option
@_with_sessions
def resume(sessions: _AgentSessions, number: int, confirm: bool, as_json: bool) -> None:
    """Make a session the current one in your DM."""
    _show(
        sessions.place(sessions.client.resume_session, number, confirm), "is now current", as_json
    )


@session.command()
@click.argument("number", type=NUMBER)
@confirm_option
@json_option
@_with_sessions
def fork(sessions: _AgentSessions, number: int, confirm: bool, as_json: bool) -> None:
    """Copy a session, and go on in the copy."""
    forked = sessions.place(sessions.client.fork_session, number, confirm)
    _show(forked, f"is a copy of {number}, and now current", as_json)


@session.command()
@click.argument("number", type=NUMBER)
@click.argument("title")
@json_option
@_with_sessions
def rename(sessions: _AgentSessions, number: int, title: str, as_json: bool) -> None:
    """Give a session a title."""
    _show(sessions.change(number, SessionChange(title=title)), f"is now called {title}", as_json)


@session.command()
@click.argument("number", type=NUMBER)
@json_option
@_with_sessions
def archive(sessions: _AgentSessions, number: int, as_json: bool) -> None:
    """Move a session to the archive."""
    _show(sessions.change(number, SessionChange(archived=True)), "is archived", as_json)


@session.command()
@click.argument("number", type=NUMBER)
@json_option
@_with_sessions
def restore(sessions: _AgentSessions, number: int, as_json: bool) -> None:
    """Bring a session back from the archive."""
    _show(sessions.change(number, SessionChange(archived=False)), "is restored", as_json)


@session.command("mode")
@click.argument("number", type=NUMBER)
@click.argument("mode", type=MODES)
@json_option
@_with_sessions
def set_mode(sessions: _AgentSessions, number: int, mode: str, as_json: bool) -> None:
    """Set a session's reasoning effort or role."""
    changed = sessions.change(number, SessionChange(mode=mode_named(mode)))
    _show(changed, f"is in mode {changed.mode or sessions.agent.mode or 'default'}", as_json)


@session.command("open")
@click.argument("number", type=NUMBER)
@_with_sessions
def open_session(sessions: _AgentSessions, number: int) -> None:
    """Continue a session in the engine's own terminal UI, on the agent's machine."""
    home, found = Home.from_environment(), sessions.numbered(number)
    if found.archived:
        raise CommandError(f"It is archived. Run `ally session restore {number}` first.")
    handover = sessions.client.handover(found.id)
    machine = find_machine(home, sessions.client)
    if machine is None or machine.id != handover.machine_id:
        raise CommandError(f"Session {number} is on {handover.machine_name}. Open it there.")
    raise click.exceptions.Exit(asyncio.run(open_in_terminal(home, handover)))


def mode_named(name: str) -> Mode | None:
    return None if name == "default" else Mode(name)


def _show(changed: Session, news: str, as_json: bool) -> None:
    if as_json:
        say_json(changed)
    else:
        say(f"Session {changed.number} {news}.")


def _row(each: Session, dm_id: str) -> list[str]:
    elsewhere = each.conversation_id not in (None, dm_id)
    place = "in another conversation" if elsewhere else "current" if each.current else ""
    marks = ", ".join(
        filter(None, [place, _MARKS.get(each.state), _MARKS.get(each.origin), each.mode])
    )
    result = start_of(each.last_result, 60)
    about = ": ".join(filter(None, [each.title or "Untitled", result]))
    return [str(each.number), f"{each.used_at.astimezone():%Y-%m-%d %H:%M}", marks, about]
