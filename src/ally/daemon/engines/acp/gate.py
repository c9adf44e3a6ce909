"""Permission levels for engines with no sandbox: the engine asks, and this decides who answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from ally.daemon.engines.asking import ask_approval
from ally.daemon.engines.interface import Listener, Turn
from ally.protocol.agents import Permission
from ally.protocol.runs import ApprovalRequest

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
    return await ask_approval(listener, wish.request)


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
