"""A hook's signature, filter and trust, as options."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from ally.cli.scheduling.options import BriefOptions, Command, brief_options
from ally.protocol.hooks import HookFilter, Signature

_NONE = "none"


class HookOptions(BriefOptions):
    """The options that `ally hook add` and `edit` share. None or empty if one was left out."""

    opens_task: bool | None
    signature: str | None
    signing_secret: str | None
    events: tuple[str, ...]
    where: tuple[str, ...]
    unless: tuple[str, ...]
    trusted: bool | None


_OPTIONS = [
    brief_options,
    click.option("--task/--no-task", "opens_task", default=None, help="Open a task for the agent."),
    click.option(
        "--signature",
        type=click.Choice([*map(str, Signature), _NONE]),
        help="Take only what is signed this way.",
    ),
    click.option(
        "--signing-secret", metavar="TEXT", help="The sender's, or - to ask. Default: a new one."
    ),
    click.option("--event", "events", multiple=True, help="Take only these events. Repeatable."),
    click.option("--where", multiple=True, metavar="PATH=VALUE", help="Take only these."),
    click.option("--unless", multiple=True, metavar="PATH=VALUE", help="Leave these out."),
    click.option("--trust/--no-trust", "trusted", default=None, help="Its runs get your rights."),
]


def hook_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def settings_in(given: HookOptions) -> dict[str, Any]:
    """The fields that the options set, apart from the brief."""
    fields = {
        "opens_task": given["opens_task"],
        "trusted": given["trusted"],
        "signature": given["signature"],
        "signing_secret": _secret(given["signing_secret"]),
        "filter": _filter(given),
    }
    chosen = {name: value for name, value in fields.items() if value is not None}
    return chosen | ({"signature": None} if given["signature"] == _NONE else {})


def _secret(text: str | None) -> str | None:
    if text != "-":
        return text
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip()
    return str(click.prompt("Signing secret", hide_input=True, err=True)).strip()


def _filter(given: HookOptions) -> HookFilter | None:
    events, fields, unless = given["events"], _by_path(given["where"]), _by_path(given["unless"])
    chosen = HookFilter(events=list(events), fields=fields, unless=unless)
    return chosen if events or fields or unless else None


def _by_path(conditions: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for condition in conditions:
        path, _, value = map(str.strip, condition.partition("="))
        if not (path and value):
            raise click.UsageError("Write a condition like alerts.labels.severity=critical.")
        found.setdefault(path, []).append(value)
    return found
