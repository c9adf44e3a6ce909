"""Classifying a model's error as a `Failure`, by its status and words, since ACP names none."""

import re

from ally.daemon.core.errors import REFUSALS, obstacle_in
from ally.protocol.runs import Failure

_BY_STATUS = REFUSALS | dict.fromkeys(range(500, 600), Failure.MODEL_UNREACHABLE)
_BY_WORDS = {
    r"prompt is too long|context.?(length|window|overflow)": Failure.CONTEXT_FULL,
    r"failed to authenticate|invalid.api.key|authentication_failed": Failure.KEY_REFUSED,
    r"rate.limit|usage.limit|quota|billing_error|credit balance": Failure.QUOTA_EXHAUSTED,
    r"server_error|overloaded|(cannot|unable to) connect|connection (error|refused)|ECONN"
    r"|socket connection|timed out": Failure.MODEL_UNREACHABLE,
}


def failure_of(words: str, status: int | None = None) -> Failure | None:
    by_words = (each for sign, each in _BY_WORDS.items() if re.search(sign, words, re.IGNORECASE))
    return obstacle_in(f"{status} {words}") or _BY_STATUS.get(status) or next(by_words, None)
