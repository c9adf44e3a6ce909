"""The boundary of a bridge: all that a chat service must do, and what it hands over.

A *remote* id is one of the service's own.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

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
    from_guest: bool = False  # Its sender is not of the organisation that the app belongs to.

    @property
    def addressed(self) -> bool:
        return self.private or self.to_bot


class Departure(Resource):
    """Word from the service that a group's binding cannot go on."""

    id: Output  # The same each time that it is sent.
    chat_id: Output
    shared: bool = False  # The bot is still there, but another organisation has been let in.


@dataclass(frozen=True)
class Group:
    name: str = ""
    shared: bool = False  # With another organisation.


@dataclass(frozen=True)
class Click:
    user_id: str
    action: ButtonPayload
    typed: list[str]
    from_guest: bool = False


class Tone(Enum):
    DONE = auto()  # The card shows it, so the words can be left out.
    NOTE = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class ClickAnswer:
    words: str  # For whoever clicked, and nobody else.
    tone: Tone
    card: Card | None = None  # For a service that takes it in the answer. A `Revision` follows.


@dataclass(frozen=True)
class Address:
    chat_id: str
    about_id: str | None = None  # The message that it answers, marks or replaces.
    in_topic: bool = False


@dataclass(frozen=True)
class Sending:
    to: Address
    message: Sendable
    key: str  # The same for each try, and for no other message.
    own_url: str  # Ally's address. Only a link to it may show a label in place of its target.


@dataclass(frozen=True)
class Doubt:
    """When the first try began that may have succeeded."""

    since: datetime
    seconds: float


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


class Suspended(BridgeError):
    """The service refuses the app as a whole, until an admin mends that or its quota is renewed."""


class NotPermitted(Rejected):
    """The app lacks a permission that this kind of call needs, until an admin grants it."""


class NotInChat(Rejected):
    """The bot is not in that chat any more."""


class Unanswered(BridgeError):
    """The service did not answer, and may have done it."""


@dataclass(frozen=True)
class Listener:
    """The callbacks for a service's events.

    An event is acknowledged only once its callback has returned.
    """

    connected: Callable[[], Awaitable[None]]
    arrived: Callable[[Arrival], Awaitable[None]]
    clicked: Callable[[Click], Awaitable[ClickAnswer]]
    left: Callable[[Departure], Awaitable[None]]


class Service(Protocol):
    """Each call fails only by a `BridgeError`."""

    # Whether a connection may answer pings and yet deliver nothing. Its chats are then polled too.
    goes_silent: bool

    async def connect(self, listener: Listener) -> None:
        """Hold one connection. Returns if the service merely asks for a new one."""

    async def send(self, sending: Sending) -> Sent: ...

    async def find_sent(self, sending: Sending, doubt: Doubt) -> Sent | None:
        """Settle an earlier try that went unanswered, before the message is sent again.

        None means that it is safe to send it. `Rejected` means that this can never be known.
        """

    async def complete(self, arrival: Arrival) -> Arrival:
        """Look up what an event left out, such as names. It has been acknowledged by now."""

    async def fetch(self, message_id: str) -> Arrival:
        """Fetch a quoted message, complete."""

    async def fetch_since(
        self, chat_id: str, topic_ids: Sequence[str], since: datetime, *, private: bool
    ) -> list[Arrival]:
        """Fetch what people said in a chat and its topics. Earlier messages may come too.

        Of those with the same time, the newest comes first.
        """

    def download(self, file: RemoteFile) -> AsyncIterator[bytes]: ...

    async def describe_group(self, chat_id: str) -> Group: ...

    async def is_shared(self, chat_id: str) -> bool:
        """Whether a group is shared now. It is asked before each send, so it may cache."""
