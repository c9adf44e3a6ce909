"""What a handler of errands is, and what it is given."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from ally.daemon.core.clock import Clock
from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import ServerClient
from ally.daemon.forges.connections import Connections
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.previews.supervisor import Supervisor
from ally.home import Home


@dataclass(frozen=True)
class ErrandContext:
    """What an errand's handler is given. `processes` are ended before the errand is answered."""

    home: Home
    processes: ProcessGroup
    redactor: Redactor
    clock: Clock
    server: ServerClient  # With the machine's token.
    previews: Supervisor
    forges: Connections
    # Entered around a command that has a time limit of its own. Only a few run at once.
    long_command: Callable[[], AbstractAsyncContextManager[None]]
    # Holds a lock that another errand may hold for the length of such a command.
    in_turn: Callable[[asyncio.Lock], AbstractAsyncContextManager[None]]


class ErrandRefused(Exception):
    """An errand cannot be done. The person who asked gets the code, and the remedy."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


# It takes its own kind of request, and returns that kind's reply.
Handler = Callable[[ErrandContext, Any], Awaitable[BaseModel]]
