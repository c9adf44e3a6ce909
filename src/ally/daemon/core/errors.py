"""The errors that stop the daemon, and those that end one attempt."""

import re
from http import HTTPStatus

from ally.errors import DaemonError
from ally.protocol.link.updates import Failed, Interrupted, Interruption
from ally.protocol.runs import Failure

LONGEST_RESET_SECONDS = 10**8
# What it means when a model's API refuses with one of these statuses.
REFUSALS: dict[object, Failure] = {
    HTTPStatus.UNAUTHORIZED: Failure.KEY_REFUSED,
    HTTPStatus.FORBIDDEN: Failure.KEY_REFUSED,
    HTTPStatus.PAYMENT_REQUIRED: Failure.QUOTA_EXHAUSTED,
    HTTPStatus.TOO_MANY_REQUESTS: Failure.QUOTA_EXHAUSTED,
}
# These come as a 403 too, but from in front of the API, and no other key would mend them.
_OBSTACLES = {
    r"unsupported_country|country, region, or territory|restricted region|request not allowed"
    r"|not (available|supported) in your (country|region)|location is not supported": (
        Failure.REGION_BLOCKED
    ),
    r"(?s)\b403\b.*(<html|<!doctype html)": Failure.MODEL_UNREACHABLE,
}


def obstacle_in(words: str) -> Failure | None:
    """The failure for an error that tells of a region's or a firewall's refusal."""
    found = (each for sign, each in _OBSTACLES.items() if re.search(sign, words, re.IGNORECASE))
    return next(found, None)


class AlreadyRunning(DaemonError):
    def __init__(self, home: object) -> None:
        super().__init__(
            f"A daemon is already running in {home}. Stop it first, or give this one a home of "
            "its own with ALLY_HOME."
        )


class TokenRefused(DaemonError):
    def __init__(self) -> None:
        super().__init__(
            "This machine's token was revoked or replaced. To let it back in, run "
            "`ally login URL` here, and start the daemon again."
        )


class AttemptEnded(Exception):
    """An attempt is over without a result. `ending` is what the server is told."""

    def __init__(self, ending: Failed | Interrupted) -> None:
        super().__init__(ending.detail)
        self.ending = ending


class AttemptFailed(AttemptEnded):
    """Ends an attempt and fails its run.

    Trying again would not help, or not before a quota resets.
    """

    def __init__(
        self, failure: Failure, detail: str = "", *, resets_in_seconds: float | None = None
    ) -> None:
        self.failure = failure
        if resets_in_seconds is not None:
            resets_in_seconds = min(max(resets_in_seconds, 0), LONGEST_RESET_SECONDS)
        super().__init__(
            Failed(failure=failure, detail=detail, resets_in_seconds=resets_in_seconds)
        )


class AttemptInterrupted(AttemptEnded):
    """Ends an attempt but not its run, since another attempt may get further."""

    def __init__(self, cause: Interruption, detail: str = "") -> None:
        super().__init__(Interrupted(cause=cause, detail=detail))
