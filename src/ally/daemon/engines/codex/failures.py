"""Classifying an error of Codex as a `Failure`."""

import re
from datetime import datetime

from ally.daemon.core.errors import REFUSALS, AttemptFailed, obstacle_in
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.quota import seconds_to_reset
from ally.protocol.runs import Failure

_BY_NAME = {
    "unauthorized": Failure.KEY_REFUSED,
    "contextWindowExceeded": Failure.CONTEXT_FULL,
    "usageLimitExceeded": Failure.QUOTA_EXHAUSTED,
    "rateLimitExceeded": Failure.QUOTA_EXHAUSTED,
    "sessionBudgetExceeded": Failure.QUOTA_EXHAUSTED,
    "apiKeySpendLimitExceeded": Failure.QUOTA_EXHAUSTED,
    "projectSpendLimitExceeded": Failure.QUOTA_EXHAUSTED,
    "organizationSpendLimitExceeded": Failure.QUOTA_EXHAUSTED,
    "internalServerError": Failure.MODEL_UNREACHABLE,
    "serverOverloaded": Failure.MODEL_UNREACHABLE,
    "httpConnectionFailed": Failure.MODEL_UNREACHABLE,
    "responseStreamConnectionFailed": Failure.MODEL_UNREACHABLE,
    "responseStreamDisconnected": Failure.MODEL_UNREACHABLE,
    "responseTooManyFailedAttempts": Failure.MODEL_UNREACHABLE,
}
# Codex files these under "other", so only their words tell them apart.
_BY_WORDS = {
    "Missing environment variable": Failure.LOGIN_MISSING,
    "stream disconnected": Failure.MODEL_UNREACHABLE,
}


def failed_by(problem: wire.Problem, limits: wire.Limits) -> AttemptFailed:
    failure, words = _failure_of(problem), words_of(problem)
    if failure is not Failure.QUOTA_EXHAUSTED:
        return AttemptFailed(failure, words)
    seconds = seconds_to_reset(words, limits, datetime.now().astimezone())
    return AttemptFailed(failure, words, resets_in_seconds=seconds)


def _failure_of(problem: wire.Problem) -> Failure:
    if obstacle := obstacle_in(words_of(problem)):
        return obstacle
    name, status = _name_and_status(problem)
    by_words = (failure for words, failure in _BY_WORDS.items() if words in problem.message)
    return REFUSALS.get(status) or _BY_NAME.get(name) or next(by_words, Failure.ENGINE_ERROR)


def refuses_summaries(problem: wire.Problem) -> bool:
    """Whether the provider gives no summaries of reasoning, as for an unverified organisation."""
    return bool(re.search(r"(?is)reasoning.*summar|summar.*reasoning", words_of(problem)))


def words_of(problem: wire.Problem) -> str:
    return "\n".join(filter(None, [problem.message, problem.additional_details]))


def _name_and_status(problem: wire.Problem) -> tuple[str, object]:
    """An error's name and HTTP status.

    Codex gives a bare name, or an object such as `{name: {httpStatusCode: 401}}`.
    """
    cause = problem.codex_error_info
    if not (isinstance(cause, dict) and cause):
        return str(cause), None
    name, details = next(iter(cause.items()))
    return name, details.get("httpStatusCode") if isinstance(details, dict) else None
