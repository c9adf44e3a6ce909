"""Web Push: a browser's subscription, and what it is sent."""

from pydantic import Field

from ally.protocol.base import Input, Resource
from ally.protocol.inbox import InboxKind
from ally.protocol.members import Language
from ally.protocol.messages import Outsider


class PushKey(Resource):
    public_key: str = Field(description="The `applicationServerKey` to subscribe with.")


class NewPushSubscription(Input):
    """A browser's subscription, as its `PushSubscription` gives it. The keys are in base64url."""

    endpoint: str = Field(max_length=2000)
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


class Pushed(Resource):
    """One inbox entry, which the service worker puts into words."""

    entry_id: str
    kind: InboxKind
    message_id: str | None
    handle: str
    outsider: Outsider | None = Field(None, description="If set, the text is theirs.")
    text: str
    task: str = Field("", description="The number and the title of its task, if it has one.")
    language: Language
