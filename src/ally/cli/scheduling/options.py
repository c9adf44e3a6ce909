"""A scheduled task's time and brief, as options."""

import re
from collections.abc import Callable, Collection
from datetime import datetime
from typing import TypedDict, TypeVar
from zoneinfo import ZoneInfo

import click

from ally.protocol.schedules import Brief, When

Command = TypeVar("Command", bound=Callable[..., None])


class BriefOptions(TypedDict):
    """A brief's parts. None if one was left out."""

    title: str | None
    instructions: str | None
    inputs: str | None
    output: str | None
    if_blocked: str | None


class ScheduleOptions(BriefOptions):
    """The options that `ally schedule add` and `edit` share."""

    daily: str | None
    every: str | None
    at: str | None
    cron: str | None
    timezone: str | None


_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_TIME_OPTIONS = [
    click.option("--daily", metavar="HH:MM", help="Every day at this time."),
    click.option("--every", metavar="SPAN", help="At this interval, such as 30m, 2h or 1d."),
    click.option("--at", metavar="TIME", help="Once, such as '2027-03-01 18:00'."),
    click.option("--cron", metavar="FIELDS", help="Such as '0 9 * * mon-fri'."),
    click.option("--timezone", metavar="ZONE", help="Default: the one in your profile."),
]
_BRIEF_OPTIONS = [
    click.option("--instructions", help="What to do."),
    click.option("--inputs", help="What to read."),
    click.option("--output", help="What the result looks like."),
    click.option("--if-blocked", help="What to report if it cannot be done."),
]


def brief_options(command: Command) -> Command:
    for option in reversed(_BRIEF_OPTIONS):
        command = option(command)
    return command


def schedule_options(command: Command) -> Command:
    for option in reversed([*_TIME_OPTIONS, *_BRIEF_OPTIONS]):
        command = option(command)
    return command


def when_of(given: ScheduleOptions, usual_zone: str) -> When | None:
    """The time that the options give. None if they give none."""
    ways = list(_given_among(given, ["daily", "every", "at", "cron"]).items())
    zone = given["timezone"] or usual_zone
    match ways:
        case []:
            return None
        case [("daily", text)]:
            hour, minute = _parts(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text, "daily", "18:00")
            return When(cron=f"{int(minute)} {int(hour)} * * *", timezone=zone)
        case [("every", text)]:
            return When(every_seconds=seconds_in(text, "every"), timezone=zone)
        case [("at", text)]:
            return When(at=_moment(text, zone), timezone=zone)
        case [("cron", text)]:
            return When(cron=text, timezone=zone)
    raise click.UsageError("Give only one of --daily, --every, --at and --cron.")


def seconds_in(span: str, option: str) -> int:
    count, unit = _parts(r"([0-9]{1,9})([smhdw])", span, option, "30m, 2h or 1d")
    return int(count) * _UNITS[unit]


def brief_parts(given: BriefOptions) -> dict[str, str]:
    return _given_among(given, Brief.model_fields)


def whole_brief(given: BriefOptions) -> Brief:
    parts = brief_parts(given)
    if missing := [
        f"--{name.replace('_', '-')}" for name in Brief.model_fields if name not in parts
    ]:
        raise click.UsageError(f"A firing sees no chat, so its brief needs {', '.join(missing)}.")
    return Brief(**parts)


def _given_among(given: BriefOptions, names: Collection[str]) -> dict[str, str]:
    return {name: text for name, text in given.items() if name in names and isinstance(text, str)}


def _parts(pattern: str, text: str, name: str, example: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, text.strip()):
        return match.groups()
    raise click.UsageError(f"Write --{name} like {example}.")


def _moment(text: str, zone: str) -> datetime:
    try:
        tzinfo = ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise click.UsageError(f"{zone} is not a time zone. One is Asia/Shanghai.") from None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise click.UsageError("Write --at like '2027-03-01 18:00'.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=tzinfo)
