"""What a handler of errands is, and what it is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from ally.daemon.core.clock import Clock
from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import RunClient
from ally.daemon.hosting.processes import Family
from ally.home import Home


@dataclass(frozen=True)
class Means:
    """The processes of `family` are ended before the errand is answered."""

    home: Home
    family: Family
    redactor: Redactor
    clock: Clock
    server: RunClient  # With the machine's token.


class ErrandRefused(Exception):
    """The person who asked gets the code, and a sentence that names the remedy."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


# It takes its own kind of request, and returns that kind's reply.
Handler = Callable[[Means, Any], Awaitable[BaseModel]]
