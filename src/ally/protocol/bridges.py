"""What every bridge to a chat service has: its health, links, bindings and failed deliveries."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import OpenEnum, Resource


class BridgeHealth(Resource):
    connected: bool = Field(description="Whether its socket is open and answering.")
    problem: str | None = Field(description="Why it is not, if that is known.")
    waiting: int = Field(description="Deliveries that are still to be made.")
    failed: int = Field(description="Deliveries that were given up, whoever they were for.")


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
