"""What an engine has stored of its sessions. Reading it neither opens nor changes any."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from ally.daemon.core.errors import AttemptEnded
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import Step, StepKind, StepState

EPOCH = datetime.fromtimestamp(0, UTC)
# What reading one damaged session can raise.
UNREADABLE = (AttemptEnded, OSError, ValueError)


@dataclass(frozen=True)
class StoredSession:
    id: str
    title: str
    folder: Path
    began_at: datetime
    used_at: datetime


@dataclass(frozen=True)
class StoredStep:
    """A step and its time. It is `foreign` if a fork copied it, or another program asked for it."""

    step: Step
    at: datetime
    foreign: bool = False
    ends_turn: bool = False  # Known of an engine that can begin another turn with no prompt.
    is_narration: bool = False  # Known of an engine whose messages say so.


@dataclass(frozen=True)
class StoredSubagents:
    items: list[FoundSubagent]
    gap: str = ""  # Why some may be missing.


class SessionStore(Protocol):
    async def sessions(self, below: Path, since: datetime) -> list[StoredSession]:
        """The sessions in a folder or below it that were used since then, less subagents."""

    async def find(self, session_id: str) -> StoredSession | None: ...

    async def subagents(self, session: StoredSession) -> StoredSubagents: ...

    async def steps(self, session: StoredSession, subagent_id: str | None) -> list[StoredStep]:
        """The prompts and steps of a session, or of one of its subagents, oldest first."""


def is_wanted(below: Path, since: datetime) -> Callable[[StoredSession], bool]:
    return lambda session: session.folder.is_relative_to(below) and session.used_at >= since


def prompt_step(key: str, text: str) -> Step:
    return Step(key=key[-200:], kind=StepKind.PROMPT, state=StepState.DONE, output=text)


def from_milliseconds(count: float | None) -> datetime:
    return datetime.fromtimestamp((count or 0) / 1000, UTC)
