"""The part of a CI job's log that says why it failed."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable

import structlog

from ally.daemon.core.clock import Clock
from ally.daemon.forges.cache import DAY, MINUTES, Cache
from ally.daemon.forges.interface import Fault, ForgeFailed

log = structlog.get_logger()

MAX_CHARACTERS = 8000

_NOISE = re.compile(r"^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?|\x1b\[[0-9;:?]*[A-Za-z]|\r$", re.MULTILINE)
# As GitHub's runner writes them, and Gitea's.
_LANDMARK = re.compile(
    r"^(?:(?P<failure>##\[error\]| *❌ +Failure - )|Post job cleanup\.|⭐ +Run Post ).*\n",
    re.MULTILINE,
)


class Logs:
    """Reads each run's log once."""

    def __init__(self, clock: Clock) -> None:
        self._read = Cache[str](clock)

    async def of(self, run_id: str, read: Callable[[], Awaitable[str]]) -> str:
        """A log, or nothing if it cannot be had: the check has failed all the same."""
        if (text := self._read.get(run_id)) is None:
            try:
                text = await read()
            except ForgeFailed as failure:
                if failure.fault in (Fault.LOGIN, Fault.RATE_LIMIT):
                    raise
                log.info("a check's log cannot be read", reason=str(failure))
                text = ""
            self._read.put(run_id, text, DAY if text else MINUTES)
        return text


async def end_of_log(pieces: AsyncIterator[str]) -> str:
    """The text up to the last failure before the job's clean-up. Little of it is held at once."""
    tail, at_failure, at_clean_up = "", "", ""
    async for lines in _whole_lines(pieces):
        start, text = len(tail), tail + _NOISE.sub("", lines)
        for mark in _LANDMARK.finditer(text, start):
            if mark["failure"]:
                at_failure = text[max(0, mark.end() - MAX_CHARACTERS) : mark.end()]
            elif at_failure:
                return at_failure.strip()
            else:
                at_clean_up = at_clean_up or text[: mark.start()][-MAX_CHARACTERS:]
        tail = text[-MAX_CHARACTERS:]
    return (at_failure or at_clean_up or tail).strip()


async def _whole_lines(pieces: AsyncIterator[str]) -> AsyncIterator[str]:
    begun = ""
    async for piece in pieces:
        lines, newline, rest = (begun + piece).rpartition("\n")
        begun = rest[-2 * MAX_CHARACTERS :]
        yield lines + newline
    yield begun + "\n"
