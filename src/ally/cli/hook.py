"""`ally hook`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Unpack

import click

from ally.cli.account import signed_in_client
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError
from ally.cli.hooks import text
from ally.cli.hooks.options import HookOptions, hook_options, settings_in
from ally.cli.names import Names
from ally.cli.output import json_option, note, say, say_json
from ally.cli.scheduling.finding import Finder
from ally.cli.scheduling.options import brief_parts, whole_brief
from ally.cli.scheduling.text import short_id
from ally.cli.waking import add_to_channel
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Empty, Page
from ally.protocol.hooks import (
    DeliveryOutcome,
    Hook,
    HookChange,
    HookDelivery,
    HookDeliveryDetail,
    HookFilter,
    NewHook,
    RevealedHook,
)
from ally.protocol.schedules import BriefChange

LAST_DELIVERIES = 5

_HOOKS = Finder("hook", "/hooks", Page[Hook], text.table)
_hook_argument = click.argument("name", metavar="HOOK")
_delivery_argument = click.argument("which", metavar="DELIVERY")


@click.group()
def hook() -> None:
    """List, add and change the secret URLs that start this project's agents.

    A HOOK is its id, as `ally hook list` shows it, or its title. A DELIVERY is its id, as
    `ally hook deliveries` shows it.
    """


@hook.command("list")
@click.option("--ended", is_flag=True, help="The cancelled ones instead.")
@project_option
@json_option
def list_hooks(ended: bool, path: Path | None, as_json: bool) -> None:
    """List the hooks."""
    with signed_in_client(Home.from_environment()) as client:
        found = list(_HOOKS.listed(client, path, ended=ended))
    if as_json:
        say_json(found)
    elif found:
        say(text.table(found))
    else:
        note("There are none. `ally hook add` makes one.")


@hook.command()
@click.argument("title")
@hook_options
@click.option("--to", metavar="PLACE", help="The channel for its results. Default: your DM.")
@project_option
@agent_option
@json_option
def add(
    to: str | None,
    path: Path | None,
    handle: str | None,
    as_json: bool,
    **given: Unpack[HookOptions],
) -> None:
    """Add a hook, and print its URL. It takes all four parts of a brief.

    \b
      ally hook add Alerts --where status=firing --instructions "Find the cause" \\
        --inputs "The alert, and the code" --output "A paragraph" --if-blocked "Say what is missing"
    """
    home, brief, settings = Home.from_environment(), whole_brief(given), settings_in(given)
    with signed_in_client(home) as client:
        agent = find_agent(home, client, path, handle)
        place = Names(client).board(to or f"@{agent.handle}", may_open_dm=True)
        add_to_channel(client, place, agent)
        new = NewHook(agent_id=agent.id, conversation_id=place.id, brief=brief, **settings)
        _confirm(client.request("POST", "/hooks", new, returns=RevealedHook), as_json)


@hook.command()
@_hook_argument
@project_option
@json_option
def show(name: str, path: Path | None, as_json: bool) -> None:
    """Show a hook, with its brief and its last deliveries."""
    with _HOOKS.named(name, path) as (client, found):
        last = list(islice(_deliveries(client, found), LAST_DELIVERIES))
    if as_json:
        say_json({"hook": found, "deliveries": last})
    else:
        say(text.detail(found, last))


@hook.command()
@_hook_argument
@click.option("--title")
@hook_options
@click.option("--no-filter", is_flag=True, help="Take every delivery.")
@project_option
@json_option
def edit(
    name: str, no_filter: bool, path: Path | None, as_json: bool, **given: Unpack[HookOptions]
) -> None:
    """Change a hook. What you leave out stays, and a new filter replaces the whole old one."""
    changes = ({"filter": HookFilter()} if no_filter else {}) | settings_in(given)
    if parts := brief_parts(given):
        changes["brief"] = BriefChange(**parts)
    if not changes:
        raise click.UsageError("Give something to change.")
    _change(name, path, HookChange(**changes), as_json)


@hook.command()
@_hook_argument
@project_option
@json_option
def pause(name: str, path: Path | None, as_json: bool) -> None:
    """Keep a hook from starting its agent. Deliveries are still listed."""
    _change(name, path, HookChange(paused=True), as_json)


@hook.command()
@_hook_argument
@project_option
@json_option
def resume(name: str, path: Path | None, as_json: bool) -> None:
    """Let a paused hook start its agent again."""
    _change(name, path, HookChange(paused=False), as_json)


@hook.command()
@_hook_argument
@project_option
@json_option
def rotate(name: str, path: Path | None, as_json: bool) -> None:
    """Give a hook a new URL, and print it. The old one stops at once."""
    with _HOOKS.named(name, path) as (client, found):
        route = f"/hooks/{found.id}/rotate"
        _confirm(client.request("POST", route, Empty(), returns=RevealedHook), as_json)


@hook.command()
@_hook_argument
@project_option
def cancel(name: str, path: Path | None) -> None:
    """End a hook for good."""
    with _HOOKS.named(name, path) as (client, found):
        client.request("DELETE", f"/hooks/{found.id}")
    say(f"Cancelled {found.brief.title}.")


@hook.command()
@_hook_argument
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True)
@project_option
@json_option
def deliveries(name: str, limit: int, path: Path | None, as_json: bool) -> None:
    """List a hook's deliveries with their outcomes, newest first."""
    with _HOOKS.named(name, path) as (client, found):
        last = list(islice(_deliveries(client, found), limit))
    if as_json:
        say_json(last)
    elif last:
        say("\n".join(map(text.delivery, last)))
    else:
        note("Nothing has been delivered to it.")


@hook.command()
@_hook_argument
@_delivery_argument
@project_option
@json_option
def body(name: str, which: str, path: Path | None, as_json: bool) -> None:
    """Print a delivery's body."""
    with _HOOKS.named(name, path) as (client, found):
        detail = client.request("GET", _route_to(client, found, which), returns=HookDeliveryDetail)
    if as_json:
        say_json(detail)
    elif detail.body is None:
        raise CommandError("That delivery's body is not kept.")
    else:
        say(detail.body)


@hook.command()
@_hook_argument
@_delivery_argument
@project_option
@json_option
def replay(name: str, which: str, path: Path | None, as_json: bool) -> None:
    """Deliver a body again, whatever its id and the filter say."""
    with _HOOKS.named(name, path) as (client, found):
        route = f"{_route_to(client, found, which)}/replay"
        again = client.request("POST", route, Empty(), returns=HookDelivery)
    if as_json:
        say_json(again)
    if again.outcome not in (DeliveryOutcome.STARTED, DeliveryOutcome.WAITING):
        raise CommandError(f"The replay was {again.outcome}. {again.explanation}".strip())
    note(f"Replayed. `ally hook show {short_id(found)}` will have the result.")


def _deliveries(client: Client, found: Hook) -> Iterator[HookDelivery]:
    route, query = f"/hooks/{found.id}/deliveries", dict[str, str]()
    while True:
        page = client.request("GET", route, query=query, returns=Page[HookDelivery])
        yield from page.items
        if not page.has_more:
            return
        query["before"] = page.items[-1].id


def _route_to(client: Client, found: Hook, which: str) -> str:
    for each in _deliveries(client, found):
        if which in (each.id, short_id(each)):
            return f"/hooks/{found.id}/deliveries/{each.id}"
    raise CommandError(f"{found.brief.title} has no delivery “{which}”.")


def _change(name: str, path: Path | None, change: HookChange, as_json: bool) -> None:
    with _HOOKS.named(name, path) as (client, found):
        route = f"/hooks/{found.id}"
        _confirm(client.request("PATCH", route, change, returns=RevealedHook), as_json)


def _confirm(changed: RevealedHook, as_json: bool) -> None:
    """Print a hook. New secrets are all that a pipe gets, one to a line."""
    secrets = {"URL": changed.url, "signing secret": changed.signing_secret}
    if as_json:
        say_json(changed)
    elif not any(secrets.values()):
        say(text.summary(changed))
    else:
        note(text.summary(changed))
        for noun, secret in secrets.items():
            if secret:
                note(f"Its {noun}, which is not shown again:")
                say(secret)
