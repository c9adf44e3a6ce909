"""Codex's own review. It renders the findings as text, so they are read from its records."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ally.daemon.core.errors import AttemptEnded
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.records import items_of, newest_threads, read_thread
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.engines.codex.steps import relative_path
from ally.daemon.engines.codex.threads import Ready, open_thread
from ally.daemon.engines.codex.tokens import tokens_of
from ally.daemon.engines.codex.turn import TurnFollower
from ally.daemon.engines.interface import Listener, Turn
from ally.daemon.engines.tokens import add_up
from ally.protocol.reviews import Finding, Review, ReviewTarget, ReviewVerdict, Scope, Severity

USAGE_SECONDS = 5

_SEVERITIES = [Severity.CRITICAL, Severity.HIGH, Severity.MEDIUM, Severity.LOW]
_VERDICTS = {
    "patch is correct": ReviewVerdict.APPROVE,
    "patch is incorrect": ReviewVerdict.REQUEST_CHANGES,
}
_TAG = re.compile(r"^\[P([0-3])\]\s*")


class _Lines(BaseModel):
    start: int | None = None
    end: int | None = None


class _Location(BaseModel):
    absolute_file_path: str = ""
    line_range: _Lines = _Lines()


class _Finding(BaseModel):
    title: str
    body: str = ""
    priority: int | None = None
    code_location: _Location | None = None


class _Output(BaseModel):
    findings: list[_Finding]
    overall_correctness: str = ""
    overall_explanation: str = ""


async def review(codex: Ready, turn: Turn, target: ReviewTarget, listener: Listener) -> Review:
    rpc, thread = codex.rpc, await open_thread(codex, turn)
    listener.session_opened(thread.id)
    # Codex says nothing of a reviewer's tokens while it works.
    listener.tokens_used(add_up([], partial=True))
    follower = TurnFollower(rpc, thread, turn, listener)
    prose = await follower.review(_target(target, turn.prompt))
    if (reviewer_id := await _reviewer_of(rpc, thread.id, turn.workdir.folder)) is None:
        return Review(verdict=None, summary=prose)
    said = [
        item.text async for item in items_of(rpc, reviewer_id) if isinstance(item, wire.MessageItem)
    ]
    with suppress(AttemptEnded, TimeoutError):  # The figure then stays partial.
        # Resuming it gives it the agent's model, which may not be the one that it reviewed with.
        model = (await read_thread(rpc, reviewer_id)).model or thread.model
        await open_thread(codex, replace(turn, engine_session_id=reviewer_id))
        listener.tokens_used(add_up([tokens_of(model, await _replayed_usage(rpc, reviewer_id))]))
    found = review_in(said[-1], turn.workdir.folder) if said else None
    return found or Review(verdict=None, summary=prose)


def review_in(message: str, folder: Path) -> Review | None:
    """Parse a reviewer's JSON, which may have a code fence or a sentence around it."""
    try:
        output = _Output.model_validate_json(message[message.find("{") : message.rfind("}") + 1])
    except ValidationError:
        return None
    return Review(
        verdict=_VERDICTS.get(output.overall_correctness.strip(" .").lower()),
        summary=output.overall_explanation,
        findings=[_finding(finding, folder) for finding in output.findings],
    )


def _finding(found: _Finding, folder: Path) -> Finding:
    tag = _TAG.match(found.title)
    priority = found.priority if found.priority is not None else int(tag[1]) if tag else 2
    place = found.code_location or _Location()
    return Finding(
        severity=_SEVERITIES[min(max(priority, 0), 3)],
        title=_TAG.sub("", found.title),
        body=found.body,
        file=place.absolute_file_path and relative_path(place.absolute_file_path, folder),
        first_line=place.line_range.start,
        last_line=place.line_range.end,
    )


def _target(target: ReviewTarget, prompt: str) -> dict[str, object]:
    match target.scope:
        case Scope.UNCOMMITTED:
            return {"type": "uncommittedChanges"}
        case Scope.BRANCH:
            return {"type": "baseBranch", "branch": target.ref}
        case Scope.COMMIT:
            return {"type": "commit", "sha": target.ref}
        case Scope.TASK:
            return {"type": "custom", "instructions": prompt}


async def _reviewer_of(rpc: Rpc, thread_id: str, folder: Path) -> str | None:
    """Find the thread that reviewed this one. Codex's filter by parent does not find it."""
    async for thread in newest_threads(rpc, folder, ["subAgentReview"]):
        if thread.parent_thread_id == thread_id:
            return thread.id
    return None


async def _replayed_usage(rpc: Rpc, thread_id: str) -> wire.Usage:
    """Wait for a thread's token total, which Codex sends when the thread is resumed."""
    async with asyncio.timeout(USAGE_SECONDS):
        while True:
            message = await rpc.inbox.get()
            if message.method == "thread/tokenUsage/updated":
                event = wire.UsageEvent.model_validate(message.params)
                if event.thread_id == thread_id:
                    return event.token_usage.total
