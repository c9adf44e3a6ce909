"""`ally report`."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import project_agents, project_option, require_project
from ally.cli.groups import ShowsByDefault
from ally.cli.names import Names
from ally.cli.output import columns, json_option, note, say, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.machines import Project
from ally.protocol.reports import NewSubscription, Period, Report, Subscription

_DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_channel_option = click.option("--channel", metavar="NAME", help="In place of the project.")
_period_option = click.option(
    "--weekly", "period", flag_value=Period.WEEKLY.value, help="For a week, not a day."
)


@click.group(cls=ShowsByDefault)
def report() -> None:
    """Print a report on this project, a channel or a task, or have one sent regularly."""


@report.command()
@_period_option
@_channel_option
@click.option("--task", metavar="TASK", help="Such as general/7, in place of the project.")
@project_option
@json_option
def show(
    period: str | None, channel: str | None, task: str | None, path: Path | None, as_json: bool
) -> None:
    """Print the report as it stands now."""
    with signed_in_client(Home.from_environment()) as client:
        if task:
            route, query = f"/tasks/{Names(client).task(task)[1].id}", {}
        else:
            about, query = _subject(client, channel, path), {"period": period}
            route = f"/conversations/{about}" if channel else f"/projects/{about}"
        found = client.request("GET", f"{route}/report", query=query, returns=Report)
    if as_json:
        say_json(found)
    elif found.text:
        say(found.text)
    else:
        note("There is nothing to report.")


@report.command()
@_period_option
@click.option("--hour", type=click.IntRange(0, 23), default=18, help="In your zone. Default: 18.")
@click.option("--weekday", type=click.Choice(_DAYS), help="With --weekly. Default: fri.")
@_channel_option
@project_option
@json_option
def on(
    period: str | None,
    hour: int,
    weekday: str | None,
    channel: str | None,
    path: Path | None,
    as_json: bool,
) -> None:
    """Have a report sent regularly: a project's to your DM with its agent, a channel's to it."""
    if weekday and not period:
        raise click.UsageError("--weekday goes with --weekly.")
    with signed_in_client(Home.from_environment()) as client:
        about = _subject(client, channel, path)
        new = NewSubscription(
            conversation_id=about if channel else None,
            project_id=None if channel else about,
            period=Period(period or Period.DAILY),
            hour=hour,
            weekday=_DAYS.index(weekday or "fri") + 1,
        )
        made = client.request("POST", "/reports", new, returns=Subscription)
    if as_json:
        say_json(made)
    else:
        say(f"It is sent {_when(made)}, unless there is nothing to say.")


@report.command()
@_channel_option
@project_option
def off(channel: str | None, path: Path | None) -> None:
    """Stop sending a report, daily or weekly."""
    with signed_in_client(Home.from_environment()) as client:
        about = _subject(client, channel, path)
        found = [each for each in _subscriptions(client) if _subject_of(each) == about]
        for each in found:
            client.request("DELETE", f"/reports/{each.id}")
    say("It is no longer sent." if found else "It was not being sent.")


@report.command("list")
@json_option
def list_reports(as_json: bool) -> None:
    """List the reports that are sent regularly."""
    with signed_in_client(Home.from_environment()) as client:
        found = _subscriptions(client)
        projects = client.request("GET", "/projects", returns=Page[Project]).items
        names = {each.id: f"#{each.name}" for each in client.conversations()}
        names |= {project.id: project.name for project in projects}
    if as_json:
        say_json(found)
    elif found:
        say(columns([[_when(each), names.get(_subject_of(each), "")] for each in found]))
    else:
        note("None is. Turn one on with `ally report on`.")


def _subject(client: Client, channel: str | None, path: Path | None) -> str:
    """The id of the channel, or else of the project."""
    if channel:
        return Names(client).board(channel).id
    return project_agents(client, require_project(Home.from_environment(), path))[0].project_id


def _subject_of(subscription: Subscription) -> str:
    return subscription.project_id or subscription.conversation_id


def _subscriptions(client: Client) -> list[Subscription]:
    return client.request("GET", "/reports", returns=Page[Subscription]).items


def _when(sent: Subscription) -> str:
    day = _DAYS[sent.weekday - 1].capitalize() if sent.period == Period.WEEKLY else "day"
    return f"every {day} at {sent.hour:02}:00 ({sent.timezone})"
