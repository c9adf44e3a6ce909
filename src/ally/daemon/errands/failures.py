"""Wording an engine's failure for a person, when it happens outside a run."""

from ally.daemon.core.errors import AttemptEnded
from ally.protocol.link.updates import Failed, Interruption
from ally.protocol.runs import Failure

TRY_DOCTOR = "Try again, or run `ally doctor` on the machine."
# For the others, what the daemon says is the remedy.
_WORDING = {
    Failure.ENGINE_MISSING: "The engine is not installed on the machine. {}",
    Failure.SESSION_BUSY: "{} Close it there, or go on in a copy with /fork.",
    Failure.ENGINE_ERROR: f"The engine could not do it: {{}} {TRY_DOCTOR}",
}


def explain(ended: AttemptEnded) -> tuple[str, str]:
    """Turn a failure into a stable code, and a sentence with the remedy."""
    ending = ended.ending
    if not isinstance(ending, Failed) and ending.cause is Interruption.SESSION_LOST:
        return "session_lost", "The engine no longer has this session. Start a new one with /new."
    failure = ending.failure if isinstance(ending, Failed) else Failure.ENGINE_ERROR
    return failure.value, _WORDING.get(failure, "{}").format(ending.detail.rstrip(". ") + ".")
