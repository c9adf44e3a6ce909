"""When an exhausted quota resets."""

import re
from contextlib import suppress
from datetime import datetime

from ally.daemon.engines.codex import wire

_AT = re.compile(r"again at (?:(\w{3} \d+)\w\w, (\d{4}) )?(\d+:\d\d [AP]M)", re.IGNORECASE)
_IN = re.compile(r"again in ((?:\d+(?:\.\d+)? ?[a-z]+ ?)+)", re.IGNORECASE)
_SPAN = re.compile(r"(\d+(?:\.\d+)?) ?(ms|[dhms])")
_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1, "ms": 0.001}


def seconds_to_reset(words: str, limits: wire.Limits, now: datetime) -> float | None:
    """The seconds until a quota resets, or None if Codex does not say.

    It gives a figure only for a plan's limits, and otherwise words in local time.
    """
    windows = [window for window in (limits.primary, limits.secondary) if window]
    if resets := [w.resets_at for w in windows if w.resets_at and w.used_percent >= 100]:
        return max(resets) - now.timestamp()
    if (span := _IN.search(words)) and (parts := _SPAN.findall(span[1].lower())):
        return sum(float(amount) * _UNITS[unit] for amount, unit in parts)
    if moment := _AT.search(words):
        day = f"{moment[1]} {moment[2]}" if moment[1] else f"{now:%b %d %Y}"
        with suppress(ValueError):
            then = datetime.strptime(f"{day} {moment[3]}", "%b %d %Y %I:%M %p").astimezone()
            return (then - now).total_seconds() + 60  # The words leave out the seconds.
    return None
