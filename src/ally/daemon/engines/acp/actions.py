"""For engines that ask before each deed: what kind of deed it is, and so who answers."""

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


class Deed(Enum):
    READ = auto()
    WRITE = auto()
    FETCH = auto()  # From a host, by the engine itself.
    CONFINED = auto()  # A command that a sandbox will hold.
    UNCONFINED = auto()  # Any other command.
    OTHER = auto()  # A tool whose effects are not known.


@dataclass(frozen=True)
class Wish:
    """`owners_rule` says that one of the owner's own rules for the engine names this command."""

    deed: Deed
    request: ApprovalRequest
    paths: Sequence[str] = ()
    host: Host | None = None
    owners_rule: bool = field(default=False, kw_only=True)


async def is_allowed(turn: Turn, listener: Listener, wish: Wish) -> bool:
    gate = turn.sandbox.gate
    match wish.deed:
        case Deed.CONFINED:
            return True
        case Deed.UNCONFINED if wish.request.command:
            return await _may_leave(turn, wish)
        case Deed.FETCH if wish.host and turn.rights.writes and not turn.rights.asks_nobody:
            return await gate.may_reach(wish.host)
        case Deed.READ | Deed.WRITE:
            judge = gate.may_read if wish.deed is Deed.READ else gate.may_write
            if (verdict := await asyncio.to_thread(judge, wish.paths)) is not None:
                return verdict
    allowed = await ask_approval(turn, listener, wish.request)
    # In the workdir, only what would be run later needs approval.
    inside = any(turn.workdir.top in (turn.workdir.folder / each).parents for each in wish.paths)
    if (
        allowed
        and inside
        and wish.deed is Deed.WRITE
        and turn.rights.writes
        and turn.sandbox.commands
    ):
        await turn.sandbox.commands.make_way()
    return allowed


def command_wish(request: ApprovalRequest, *, confined: bool, owners_rule: bool = False) -> Wish:
    """`confined` says that the command runs in a sandbox, unless it asks to leave."""
    stays = confined and without_mark(request.command) == request.command
    return Wish(Deed.CONFINED if stays else Deed.UNCONFINED, request, owners_rule=owners_rule)


def fetch_wish(request: ApprovalRequest, url: str) -> Wish:
    """A fetch from loopback goes to a person as it is, since Ally's own server lies there."""
    try:
        host = Host.of(urlsplit(url))
    except ValueError:
        return Wish(Deed.OTHER, request)
    plain = host.name != LOCALHOST and "\\" not in url
    return Wish(Deed.FETCH, request, host=host if plain else None)


def without_mark(command: str) -> str:
    first, _, rest = command.lstrip().partition("\n")
    return rest if first.strip() == LEAVING else command


async def _may_leave(turn: Turn, wish: Wish) -> bool:
    line = without_mark(wish.request.command)
    request = wish.request.model_copy(update={"command": line})
    allowed = await turn.sandbox.gate.may_leave(request, line, owners_rule=wish.owners_rule)
    if allowed and not turn.rights.asks_nobody:
        turn.sandbox.shell.permit(wish.request.command, request.folder)
    return allowed
