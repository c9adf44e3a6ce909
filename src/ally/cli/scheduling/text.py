"""Scheduled tasks and their firings, for a terminal."""

from datetime import datetime
from textwrap import indent
from zoneinfo import ZoneInfo

from ally.cli.output import columns
from ally.protocol.hooks import Hook, HookDelivery
from ally.protocol.schedules import Brief, Firing, Schedule


def short_id(found: Schedule | Hook | HookDelivery) -> str:
    """The end of an id, which tells it apart. The start is only its creation time."""
    return found.id[-6:]


def table(schedules: list[Schedule]) -> str:
    return columns(
        [
            [short_id(each), each.state, f"{each.brief.title}: {each.description}"]
            for each in schedules
        ]
    )


def summary(schedule: Schedule) -> str:
    lines = [
        f"{schedule.brief.title} ({short_id(schedule)}, {schedule.state})",
        schedule.description,
    ]
    if schedule.next_times:
        lines.append("Next: " + ", ".join(_local(at, schedule) for at in schedule.next_times))
    return "\n".join(lines)


def detail(schedule: Schedule, firings: list[Firing]) -> str:
    results = (_firing(firing, schedule) for firing in firings)
    return "\n\n".join([summary(schedule), brief_lines(schedule.brief), *results])


def brief_lines(brief: Brief) -> str:
    parts = brief.model_dump(exclude={"title"}).items()
    return "\n".join(f"{name.replace('_', ' ').capitalize()}: {text}" for name, text in parts)


def _firing(firing: Firing, schedule: Schedule) -> str:
    outcome = (firing.run.state if firing.run else firing.outcome).replace("_", " ")
    times = f", {firing.count} times" if firing.count > 1 else ""
    said = firing.result.text if firing.result else firing.explanation
    return f"{_local(firing.due_at, schedule)}  {outcome}{times}\n{indent(said, '  ')}".rstrip()


def _local(moment: datetime, schedule: Schedule) -> str:
    zone = schedule.when.timezone
    return f"{moment.astimezone(ZoneInfo(zone) if zone else None):%a %Y-%m-%d %H:%M %Z}"
