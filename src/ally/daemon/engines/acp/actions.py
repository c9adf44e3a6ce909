"""Classifying the tool actions that an engine asks about, and deciding whether to allow them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from urllib.parse import urlsplit

from ally.daemon.core.hosts import LOCALHOST, Host
from ally.daemon.engines.approvals import ask_approval
from ally.daemon.engines.interface import Listener, Turn
from ally.protocol.runs import ApprovalRequest

# A command whose first line is this asks to run outside the sandbox.
LEAVING = "# unsandboxed"


class ActionKind(Enum):
    READ = auto()
    WRITE = auto()
    FETCH = auto()  # From a host, by the engine itself.
    CONFINED = auto()  # A command that a sandbox will hold.
    UNCONFINED = auto()  # Any other command.
    OTHER = auto()  # A tool whose effects are not known.


@dataclass(frozen=True)
class ToolAction:
    """An action that an engine asks permission for.

    `owners_rule` says that one of the owner's own rules for the engine names this command.
    """

    kind: ActionKind
    request: ApprovalRequest
    paths: Sequence[str] = ()
    host: Host | None = None
    owners_rule: bool = field(default=False, kw_only=True)


async def is_allowed(turn: Turn, listener: Listener, action: ToolAction) -> bool:
    approver = turn.sandbox.approver
    match action.kind:
        case ActionKind.CONFINED:
            return True
        case ActionKind.UNCONFINED if action.request.command:
            return await _may_leave(turn, action)
        case ActionKind.FETCH if action.host and turn.rights.writes and not turn.rights.asks_nobody:
            return await approver.may_reach(action.host)
        case ActionKind.READ | ActionKind.WRITE:
            judge = approver.may_read if action.kind is ActionKind.READ else approver.may_write
            if (verdict := await asyncio.to_thread(judge, action.paths)) is not None:
                return verdict
    allowed = await ask_approval(turn, listener, action.request)
    # In the workdir, only an autorun file needs approval.
    inside = any(turn.workdir.top in (turn.workdir.folder / each).parents for each in action.paths)
    if (
        allowed
        and inside
        and action.kind is ActionKind.WRITE
        and turn.rights.writes
        and turn.sandbox.commands
    ):
        await turn.sandbox.commands.stop_all()
    return allowed


def command_action(
    request: ApprovalRequest, *, confined: bool, owners_rule: bool = False
) -> ToolAction:
    """Classify a command. `confined` says that it runs in a sandbox, unless it asks to leave."""
    stays = confined and without_mark(request.command) == request.command
    return ToolAction(
        ActionKind.CONFINED if stays else ActionKind.UNCONFINED, request, owners_rule=owners_rule
    )


def fetch_action(request: ApprovalRequest, url: str) -> ToolAction:
    """Classify the fetching of a URL.

    One on loopback always goes to a person, since Ally's own server is there.
    """
    try:
        host = Host.of(urlsplit(url))
    except ValueError:
        return ToolAction(ActionKind.OTHER, request)
    plain = host.name != LOCALHOST and "\\" not in url
    return ToolAction(ActionKind.FETCH, request, host=host if plain else None)


def without_mark(command: str) -> str:
    first, _, rest = command.lstrip().partition("\n")
    return rest if first.strip() == LEAVING else command


async def _may_leave(turn: Turn, action: ToolAction) -> bool:
    line = without_mark(action.request.command)
    request = action.request.model_copy(update={"command": line})
    allowed = await turn.sandbox.approver.may_leave(request, line, owners_rule=action.owners_rule)
    if allowed and not turn.rights.asks_nobody:
        turn.sandbox.shims.permit(action.request.command, request.folder)
    return allowed
