"""What every bridge to a chat service has: its health, links, bindings and failed deliveries."""

from datetime import datetime
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from pydantic import Field

from ally.protocol.base import OpenEnum, Resource

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def keeps_secrets(address: str) -> bool:
    """Whether an app's secret may be sent to an address: by HTTPS, or on this machine."""
    url = urlsplit(address)
    private = url.scheme == "https" or (url.scheme == "http" and url.hostname in _LOOPBACK)
    return private and bool(url.hostname) and url.port != 0 and url.username is None


class BridgeHealth(Resource):
    connected: bool = Field(description="Whether its socket answers, and messages are taken.")
    refused: bool = Field(
        False, description="Whether the service refuses something until an admin mends it."
    )
    problem: str | None = Field(description="What is wrong, if that is known.")
    waiting: int = Field(description="Deliveries that are still to be made.")
    failed: int = Field(description="Deliveries that were given up, whoever they were for.")


class BridgeApp(Resource):
    bot_name: str
    health: BridgeHealth


App = TypeVar("App", bound=BridgeApp)


class Bridge(Resource, Generic[App]):
    app: App | None = Field(description="Null until an admin sets one up.")
    linked_at: datetime | None = Field(description="When the caller linked their account.")


class LinkCode(Resource):
    code: str = Field(description="To send to the bot in a private chat. It works once.")
    expires_at: datetime


class Binding(Resource):
    """A group that mirrors a channel."""

    id: str
    channel_id: str
    group_name: str = Field(description="Empty if the app may not read it.")
    maker_id: str
    agent_id: str | None = Field(description="The agent that a mention of the bot wakes.")
    created_at: datetime


class DeliveryFailure(OpenEnum):
    REFUSED = "refused"
    EXPIRED = "expired"  # The service could not be reached for a day.
    UNCONFIRMED = "unconfirmed"  # It may have arrived, so a retry may double it.


class FailedDelivery(Resource):
    id: str
    conversation_id: str | None = Field(description="Of the message that it carries.")
    message_id: str | None
    excerpt: str
    failure: DeliveryFailure
    reason: str
    failed_at: datetime
