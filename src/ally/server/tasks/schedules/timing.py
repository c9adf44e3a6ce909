"""When a schedule is due. Pure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, count, islice, takewhile
from zoneinfo import ZoneInfo

from cronsim import CronSim

from ally.protocol.schedules import When

MOST_COUNTED = 20_000
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Due:
    """What there is to do about the occurrences that have come."""

    missed: int
    fire_at: datetime | None
    next_at: datetime | None


def due_now(when: When, first: datetime, now: datetime, window: timedelta) -> Due:
    """Work out what to do about the occurrences from `first` up to now.

    Only the latest fires, and only within the window.
    """

    def since(start: datetime) -> Iterator[datetime]:
        return takewhile(lambda at: at <= now, times_after(when, start - _TICK, anchor=first))

    come = sum(1 for _ in islice(since(first), MOST_COUNTED))
    latest = max(since(max(first, now - window)), default=None)
    return Due(come - (latest is not None), latest, next_time(when, now, anchor=first))


def next_time(when: When, after: datetime, *, anchor: datetime | None = None) -> datetime | None:
    return next(times_after(when, after, anchor=anchor), None)


def upcoming(when: When, first: datetime | None, most: int) -> list[datetime]:
    return list(islice(chain([first], times_after(when, first)), most)) if first else []


def zone_of(when: When) -> str:
    return when.timezone or "UTC"


def times_after(
    when: When, after: datetime, *, anchor: datetime | None = None
) -> Iterator[datetime]:
    """Yield the times at which a schedule is due, in UTC.

    An interval counts from `anchor`, or else from `after`.
    """
    with suppress(OverflowError):  # The calendar ends in 9999.
        if when.cron:
            yield from _by_the_clock(when.cron, ZoneInfo(zone_of(when)), after)
        elif when.every_seconds:
            step, start = timedelta(seconds=when.every_seconds), (anchor or after).astimezone(UTC)
            yield from (start + step * number for number in count((after - start) // step + 1))
        elif when.at and when.at > after:
            yield when.at.astimezone(UTC)


def _by_the_clock(cron: str, zone: ZoneInfo, after: datetime) -> Iterator[datetime]:
    """Yield a cron expression's times in a zone.

    It is matched against the wall clock alone, and `_first_moment` decides about clock changes.
    """
    for local in CronSim(cron, after.astimezone(zone).replace(tzinfo=None)):
        if (moment := _first_moment(local, zone)) > after:
            yield (after := moment)


def _first_moment(local: datetime, zone: ZoneInfo) -> datetime:
    """Turn a wall-clock time into a moment.

    A time that comes twice is its first. One that is skipped is the next that exists.
    """
    while True:
        moment = local.replace(tzinfo=zone, fold=0).astimezone(UTC)
        if moment.astimezone(zone).replace(tzinfo=None) == local:
            return moment
        local += timedelta(minutes=1)
