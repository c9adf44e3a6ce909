"""A forge's rate limit, of which Ally leaves most to the owner's other tools."""

from dataclasses import dataclass
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import httpx

from ally.daemon.core.clock import Clock
from ally.daemon.forges.interface import Fault, ForgeFailed

OUR_SHARE = 1 / 4
RESERVE = 1 / 10  # With less than this left, polling stops, whoever spent the rest.
USUAL_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 3600


@dataclass
class _Hour:
    """One period of one allowance. GitHub has one for REST and one for GraphQL."""

    ends_at: float
    limit: int = 0
    remaining: int = 0
    spent: int = 0  # By Ally.


class Limits:
    def __init__(self, host: str, clock: Clock) -> None:
        self._host = host
        self._clock = clock
        self._hours: dict[str, _Hour] = {}
        self._quiet_until = 0.0

    def allow_request(self) -> None:
        if self._clock.elapsed() < self._quiet_until:
            raise self._refusal(f"{self._host} is limiting your requests.", self._quiet_until)

    def allow_polling(self) -> None:
        self.allow_request()
        for hour in self._hours.values():
            if self._clock.elapsed() >= hour.ends_at:
                continue
            if hour.spent >= hour.limit * OUR_SHARE:
                reason = f"Ally has used its quarter of your hourly limit on {self._host}."
                raise self._refusal(f"{reason} Raise forge.poll_seconds.", hour.ends_at)
            if hour.remaining < hour.limit * RESERVE:
                reason = f"Little is left of your hourly limit on {self._host}."
                raise self._refusal(reason, hour.ends_at)

    def note(self, response: httpx.Response) -> None:
        """Count a request, and read what is left."""
        headers = response.headers
        limit, remaining = (_number(headers, f"x-ratelimit-{n}") for n in ("limit", "remaining"))
        if not limit or remaining is None:
            return
        name, now = headers.get("x-ratelimit-resource", "core"), self._clock.elapsed()
        if name not in self._hours or now >= self._hours[name].ends_at:
            self._hours[name] = _Hour(now + self._until_reset(headers))
        hour = self._hours[name]
        hour.limit, hour.remaining = limit, remaining
        hour.spent += response.status_code != HTTPStatus.NOT_MODIFIED

    def note_points(self, points: int) -> None:
        """Count the rest of a GraphQL query's cost. `note` has counted one point."""
        if hour := self._hours.get("graphql"):
            hour.spent += points - 1

    def reached(self, headers: httpx.Headers) -> ForgeFailed:
        """Stay quiet for as long as a refusal asks."""
        seconds: float | None = _number(headers, "retry-after")
        if seconds is None and _number(headers, "x-ratelimit-remaining") == 0:
            seconds = self._until_reset(headers)
        seconds = min(seconds or USUAL_WAIT_SECONDS, LONGEST_WAIT_SECONDS)
        self._quiet_until = self._clock.elapsed() + seconds
        return self._refusal(f"{self._host} is limiting your requests.", self._quiet_until)

    def _until_reset(self, headers: httpx.Headers) -> float:
        """By the forge's own clock, since this machine's may be wrong."""
        try:
            now = parsedate_to_datetime(headers.get("date", ""))
        except ValueError:
            now = self._clock.now()
        reset = _number(headers, "x-ratelimit-reset")
        seconds = reset - now.timestamp() if reset else USUAL_WAIT_SECONDS
        return min(max(seconds, 1), LONGEST_WAIT_SECONDS)

    def _refusal(self, reason: str, until: float) -> ForgeFailed:
        seconds = until - self._clock.elapsed()
        then = self._clock.now() + timedelta(seconds=seconds)
        sentence = f"{reason} Ally goes on at {then:%H:%M %Z}, when the limit resets."
        return ForgeFailed(Fault.RATE_LIMIT, sentence, seconds)


def _number(headers: httpx.Headers, name: str) -> int | None:
    text = headers.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 20 else None
