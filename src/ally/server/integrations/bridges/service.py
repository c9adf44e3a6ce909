"""The boundary of a bridge: all that a chat service must do, and what it hands over.

A *remote* id is one of the service's own.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn, Protocol

from pydantic import Field

from ally.protocol.base import Output, Resource
from ally.server.integrations.bridges.outgoing import ButtonPayload, Card, Sendable


class Mention(Resource):
    user_id: Output | None  # None: everyone.
    name: Output


class RemoteFile(Resource):
    name: Output
    address: Output  # Whatever `Service.download` needs.


class Arrival(Resource):
    """A message from the service."""

    id: Output
    chat_id: Output
    sender_id: Output
    sent_at: datetime
    private: bool
    to_bot: bool = False
    supported: bool = True
    parts: list[Output | Mention] = Field([])  # Its Markdown, less the mentions of the bot.
    files: list[RemoteFile] = Field([])
    topic_id: Output | None = None
    root_id: Output | None = None  # In a topic, the message that began it, which may be this one.
    quoted_id: Output | None = None

    @property
    def addressed(self) -> bool:
        return self.private or self.to_bot


class Departure(Resource):
    """Word from the service that the bot is no longer in a group."""

    id: Output  # The same each time that it is sent.
    chat_id: Output


@dataclass(frozen=True)
class Click:
    user_id: str
    action: ButtonPayload
    typed: list[str]


@dataclass(frozen=True)
class ClickAnswer:
    words: str
    refused: bool = False
    card: Card | None = None


@dataclass(frozen=True)
class Address:
    chat_id: str
    about_id: str | None = None  # The message that it answers, marks or replaces.
    in_topic: bool = False


@dataclass(frozen=True)
class Sent:
    id: str | None = None
    topic_id: str | None = None


class BridgeError(Exception):
    """A call that did not succeed. Its text is for people, and holds no secret."""


class Rejected(BridgeError):
    """The service did not do it, and asking again would change nothing."""


class Deferred(BridgeError):
    """The service did not do it, but may later."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Unanswered(BridgeError):
    """The service did not answer, and may have done it."""


@dataclass(frozen=True)
class Listener:
    """The callbacks for a service's events.

    An event is acknowledged only once its callback has returned.
    """

    connected: Callable[[], Awaitable[None]]
    disconnected: Callable[[str], Awaitable[None]]
    arrived: Callable[[Arrival], Awaitable[None]]
    clicked: Callable[[Click], Awaitable[ClickAnswer]]
    left: Callable[[Departure], Awaitable[None]]


class Service(Protocol):
    key_seconds: float  # For how long a key keeps a send from being made twice.

    async def listen(self, listener: Listener) -> NoReturn: ...

    async def send(self, to: Address, outgoing: Sendable, key: str) -> Sent: ...

    async def fetch(self, message_id: str) -> Arrival: ...

    async def fetch_since(
        self, chat_id: str, topic_ids: Sequence[str], since: datetime, *, private: bool
    ) -> list[Arrival]: ...

    def download(self, file: RemoteFile) -> AsyncIterator[bytes]: ...

    async def group_name(self, chat_id: str) -> str: ...
