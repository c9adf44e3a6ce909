"""Scheduled tasks and their firings, for a terminal."""

from datetime import datetime
from textwrap import indent
from zoneinfo import ZoneInfo

from ally.cli.output import columns
from ally.protocol.schedules import Firing, Schedule


def short_id(schedule: Schedule) -> str:
    """The end of a schedule's id, which tells it apart. The start is only its creation time."""
    return schedule.id[-6:]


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
    parts = schedule.brief.model_dump(exclude={"title"})
    brief = (f"{name.replace('_', ' ').capitalize()}: {text}" for name, text in parts.items())
    results = (_firing(firing, schedule) for firing in firings)
    return "\n\n".join([summary(schedule), "\n".join(brief), *results])


def _firing(firing: Firing, schedule: Schedule) -> str:
    outcome = (firing.run.state if firing.run else firing.outcome).replace("_", " ")
    times = f", {firing.count} times" if firing.count > 1 else ""
    said = firing.result.text if firing.result else firing.explanation
    return f"{_local(firing.due_at, schedule)}  {outcome}{times}\n{indent(said, '  ')}".rstrip()


def _local(moment: datetime, schedule: Schedule) -> str:
    zone = schedule.when.timezone
    return f"{moment.astimezone(ZoneInfo(zone) if zone else None):%a %Y-%m-%d %H:%M %Z}"
