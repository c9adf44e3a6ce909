"""Replacing an update that the server cannot read, which would block the outbox."""

import json
from uuid import uuid4

import structlog

from ally.daemon.core.redaction import clip
from ally.daemon.runs.outbox import Outbox, PendingUpdate
from ally.daemon.runs.runner import Runner
from ally.protocol.link.orders import Resolve
from ally.protocol.link.updates import Failed, RunUpdate, StepTaken, UpdateBody
from ally.protocol.runs import Answer, Decision, Failure, Step, StepKind, StepState

log = structlog.get_logger()

_ENDINGS = ("completed", "failed", "interrupted")


def replace_refused(outbox: Outbox, runner: Runner, pending: PendingUpdate, cause: str) -> None:
    # It is read as plain JSON, since another release of the daemon may have written it.
    update = json.loads(pending.frame)
    attempt_id, news = update["attempt_id"], update["news"]
    log.error("run update not understood by the server", attempt_id=attempt_id, cause=cause)
    replacement = _replacement(
        news["type"] in _ENDINGS, cause, json.dumps(news, ensure_ascii=False)
    )
    outbox.replace(
        pending.position,
        RunUpdate(attempt_id=attempt_id, number=update["number"], news=replacement),
    )
    if news["type"] == "approval_asked":
        denial = Answer(decision=Decision.DENY)
        runner.resolve(Resolve(attempt_id=attempt_id, key=news["key"], answer=denial))


def _replacement(ends_attempt: bool, cause: str, original: str) -> UpdateBody:
    """The failure or the error step to send instead.

    It quotes the original, so that the owner still finds a result in the transcript.
    """
    words = clip(
        f"The server could not read a run update. {cause} Run the same version of Ally on the "
        f"server and on this machine. The update was: {original}"
    )
    if ends_attempt:
        return Failed(failure=Failure.ENGINE_ERROR, detail=words)
    return StepTaken(
        step=Step(key=uuid4().hex, kind=StepKind.ERROR, state=StepState.FAILED, output=words)
    )
