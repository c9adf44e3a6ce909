"""Permission levels for engines with no sandbox: the engine asks, and this decides who answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from ally.daemon.engines.interface import Listener, Turn
from ally.protocol.agents import Permission
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Decision, Question

# Git, an engine or Ally would run what is written in these, with nobody asked.
_RUN_LATER = frozenset(
    [
        ".git",
        ".ally",
        ".claude",
        ".codex",
        ".opencode",
        ".mcp.json",
        "ally.toml",
        "opencode.json",
        "opencode.jsonc",
    ]
)


class Access(Enum):
    READ = auto()
    WRITE = auto()
    OTHER = auto()  # A command, the network, or a tool whose effects are not known.


@dataclass(frozen=True)
class Wish:
    access: Access
    request: ApprovalRequest
    paths: Sequence[str] = ()


async def is_allowed(turn: Turn, listener: Listener, wish: Wish) -> bool:
    if (verdict := verdict_on(turn, wish)) is not None:
        return verdict
    if not (wish.request.command or wish.request.changes):
        listener.went_wrong("An action was denied, because the engine did not say what it is.")
        return False
    return (await listener.ask(wish.request)).decision is not Decision.DENY


async def answers_to(
    listener: Listener, questions: list[Question], subagent: str
) -> dict[str, str]:
    """Empty if the questions were dismissed."""
    request = ApprovalRequest(kind=ApprovalKind.QUESTION, questions=questions, subagent=subagent)
    answer = await listener.ask(request)
    return {} if answer.decision is Decision.DENY else answer.answers


def verdict_on(turn: Turn, wish: Wish) -> bool | None:
    """None leaves it to a person. An engine asks to read only what is outside or sensitive."""
    folder = turn.workdir.folder.resolve()
    paths = [(folder / path).resolve() for path in wish.paths]
    if turn.permission is Permission.READ_ONLY:
        harmless = bool(paths) and not any(_touches(path, turn.credentials) for path in paths)
        return wish.access is Access.READ and harmless and not turn.guest
    if asks_nobody(turn):
        return True
    if turn.guest:
        return None
    ordinary = bool(paths) and all(_is_ordinary(path, folder) for path in paths)
    return True if wish.access is Access.WRITE and ordinary else None


def asks_nobody(turn: Turn) -> bool:
    return turn.permission is Permission.FULL and not turn.guest


def _touches(path: Path, secrets: Sequence[Path]) -> bool:
    return any(path.is_relative_to(secret) or secret.is_relative_to(path) for secret in secrets)


def _is_ordinary(path: Path, folder: Path) -> bool:
    if folder not in path.parents:
        return False
    return _RUN_LATER.isdisjoint(part.lower() for part in path.relative_to(folder).parts)
