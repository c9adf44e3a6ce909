"""What is sent in place of a report that the server cannot read, and that blocks all others."""

import json
from uuid import uuid4

import structlog

from ally.daemon.core.redaction import clip
from ally.daemon.runs.outbox import Outbox, Pending
from ally.daemon.runs.runner import Runner
from ally.protocol.link import Failed, News, Report, Resolve, StepTaken
from ally.protocol.runs import Answer, Decision, Failure, Step, StepKind, StepState

log = structlog.get_logger()

_ENDINGS = ("completed", "failed", "interrupted")


def replace_unreadable(outbox: Outbox, runner: Runner, pending: Pending, cause: str) -> None:
    # It is read as plain JSON, since another release of the daemon may have written it.
    report = json.loads(pending.frame)
    attempt_id, news = report["attempt_id"], report["news"]
    log.error("report not understood by the server", attempt_id=attempt_id, cause=cause)
    stand_in = _stand_in(news["type"] in _ENDINGS, cause, json.dumps(news, ensure_ascii=False))
    outbox.replace(
        pending.position, Report(attempt_id=attempt_id, number=report["number"], news=stand_in)
    )
    if news["type"] == "approval_asked":
        denial = Answer(decision=Decision.DENY)
        runner.resolve(Resolve(attempt_id=attempt_id, key=news["key"], answer=denial))


def _stand_in(ends_attempt: bool, cause: str, original: str) -> News:
    """It quotes the original, so that the owner still finds a result in the transcript."""
    words = clip(
        f"The server could not read a report. {cause} Run the same version of Ally on the "
        f"server and on this machine. The report was: {original}"
    )
    if ends_attempt:
        return Failed(failure=Failure.ENGINE_ERROR, detail=words)
    return StepTaken(
        step=Step(key=uuid4().hex, kind=StepKind.ERROR, state=StepState.FAILED, output=words)
    )
