"""`ally schedule`."""

from pathlib import Path
from typing import Unpack

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import (
    agent_option,
    find_agent,
    project_option,
)
from ally.cli.errors import CommandError
from ally.cli.names import Names
from ally.cli.output import json_option, note, say, say_json
from ally.cli.scheduling import text
from ally.cli.scheduling.finding import Finder
from ally.cli.scheduling.options import (
    ScheduleOptions,
    brief_parts,
    schedule_options,
    when_of,
    whole_brief,
)
from ally.cli.waking import add_to_channel
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Empty, Page
from ally.protocol.schedules import (
    BriefChange,
    Firing,
    FiringOutcome,
    NewSchedule,
    Schedule,
    ScheduleChange,
)

LAST_RESULTS = 5

_SCHEDULES = Finder("scheduled task", "/schedules", Page[Schedule], text.table)
_schedule_argument = click.argument("name", metavar="SCHEDULE")


@click.group()
def schedule() -> None:
    """List, add and change this project's scheduled tasks.

    A SCHEDULE is its id, as `ally schedule list` shows it, or its title.
    """


@schedule.command("list")
@click.option("--ended", is_flag=True, help="The finished and cancelled ones instead.")
@project_option
@json_option
def list_schedules(ended: bool, path: Path | None, as_json: bool) -> None:
    """List the scheduled tasks."""
    with signed_in_client(Home.from_environment()) as client:
        found = list(_SCHEDULES.listed(client, path, ended=ended))
    if as_json:
        say_json(found)
    elif found:
        say(text.table(found))
    else:
        note("There are none. Ask the agent for one, or run `ally schedule add`.")


@schedule.command()
@click.argument("title")
@schedule_options
@click.option("--to", metavar="PLACE", help="The channel for its results. Default: your DM.")
@project_option
@agent_option
@json_option
def add(
    to: str | None,
    path: Path | None,
    handle: str | None,
    as_json: bool,
    **given: Unpack[ScheduleOptions],
) -> None:
    """Add a scheduled task. It takes a time, and all four parts of a brief.

    \b
      ally schedule add "Daily table" --daily 18:00 --instructions "Sum up today's work" \\
        --inputs "Today's archive" --output "A table" --if-blocked "Say what is missing"
    """
    home = Home.from_environment()
    with signed_in_client(home) as client:
        if (when := when_of(given, client.me().timezone)) is None:
            raise click.UsageError("Say when, with --daily, --every, --at or --cron.")
        brief, agent = whole_brief(given), find_agent(home, client, path, handle)
        place = Names(client).board(to or f"@{agent.handle}", may_open_dm=True)
        add_to_channel(client, place, agent)
        new = NewSchedule(agent_id=agent.id, conversation_id=place.id, when=when, brief=brief)
        _confirm(client.request("POST", "/schedules", new, returns=Schedule), as_json)


@schedule.command()
@_schedule_argument
@project_option
@json_option
def show(name: str, path: Path | None, as_json: bool) -> None:
    """Show a scheduled task, with its brief and its last results."""
    with _SCHEDULES.named(name, path) as (client, found):
        route, query = f"/schedules/{found.id}/firings", {"limit": LAST_RESULTS}
        firings = client.request("GET", route, query=query, returns=Page[Firing]).items
    if as_json:
        say_json({"schedule": found, "firings": firings})
    else:
        say(text.detail(found, firings))


@schedule.command()
@_schedule_argument
@project_option
@json_option
def pause(name: str, path: Path | None, as_json: bool) -> None:
    """Keep a scheduled task from firing."""
    with _SCHEDULES.named(name, path) as (client, found):
        _change(client, found, ScheduleChange(paused=True), as_json)


@schedule.command()
@_schedule_argument
@project_option
@json_option
def resume(name: str, path: Path | None, as_json: bool) -> None:
    """Let a paused scheduled task fire again."""
    with _SCHEDULES.named(name, path) as (client, found):
        _change(client, found, ScheduleChange(paused=False), as_json)


@schedule.command()
@_schedule_argument
@click.option("--title")
@schedule_options
@project_option
@json_option
def edit(name: str, path: Path | None, as_json: bool, **given: Unpack[ScheduleOptions]) -> None:
    """Change a scheduled task's time or brief. What you leave out stays."""
    with _SCHEDULES.named(name, path) as (client, found):
        when = when_of(given, found.when.timezone or client.me().timezone)
        if when is None and given["timezone"]:
            when = found.when.model_copy(update={"timezone": given["timezone"]})
        parts = brief_parts(given)
        if not (when or parts):
            raise click.UsageError("Give something to change.")
        brief = BriefChange(**parts) if parts else None
        # A new time keeps the zone that was just read, and a new zone the time.
        expected = found.model_dump(mode="json", include={"when"}) if when else None
        _change(client, found, ScheduleChange(when=when, brief=brief, expected=expected), as_json)


@schedule.command()
@_schedule_argument
@project_option
def cancel(name: str, path: Path | None) -> None:
    """End a scheduled task for good."""
    with _SCHEDULES.named(name, path) as (client, found):
        client.request("DELETE", f"/schedules/{found.id}")
    say(f"Cancelled {found.brief.title}.")


@schedule.command()
@_schedule_argument
@project_option
@json_option
def run(name: str, path: Path | None, as_json: bool) -> None:
    """Fire a scheduled task now. Its result goes where the others do."""
    with _SCHEDULES.named(name, path) as (client, found):
        firing = client.request("POST", f"/schedules/{found.id}/run", Empty(), returns=Firing)
    if as_json:
        say_json(firing)
    if firing.outcome != FiringOutcome.STARTED:
        raise CommandError(f"The firing was {firing.outcome}. {firing.explanation}".strip())
    note(f"Started. `ally schedule show {text.short_id(found)}` will have the result.")


def _change(client: Client, found: Schedule, change: ScheduleChange, as_json: bool) -> None:
    _confirm(client.request("PATCH", f"/schedules/{found.id}", change, returns=Schedule), as_json)


def _confirm(changed: Schedule, as_json: bool) -> None:
    if as_json:
        say_json(changed)
    else:
        say(text.summary(changed))
