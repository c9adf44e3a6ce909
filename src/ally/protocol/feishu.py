"""The Feishu or Lark app of a workspace."""

from datetime import datetime
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from ally.protocol.base import Input, Resource
from ally.protocol.bridges import BridgeHealth

DOMAINS = {"feishu": "https://open.feishu.cn", "lark": "https://open.larksuite.com"}
LOOPBACK = ("127.0.0.1", "::1", "localhost")

SCOPES = (
    "im:message",
    "im:message:send_as_bot",
    "im:message.p2p_msg:readonly",
    "im:message.group_at_msg:readonly",
    "im:resource",
    "im:chat:readonly",
)
GROUP_SCOPE = "im:message.group_msg"
EVENTS = ("im.message.receive_v1", "im.chat.member.bot.deleted_v1", "im.chat.disbanded_v1")
CALLBACK = "card.action.trigger"


class FeishuSetup(Input):
    app_id: str = Field(pattern=r"^[!-~]{1,64}$")
    app_secret: str = Field(pattern=r"^[!-~]{1,256}$", repr=False)
    domain: str = Field(
        DOMAINS["feishu"],
        max_length=200,
        description="`feishu`, `lark`, or the address of a private deployment.",
    )

    @field_validator("domain")
    @classmethod
    def _as_address(cls, domain: str) -> str:
        """Turn the domain into an address, which must be HTTPS or loopback.

        The app's secret is sent there.
        """
        address = DOMAINS.get(domain.lower(), domain.rstrip("/"))
        url = urlsplit(address)
        private = url.scheme == "https" or (url.scheme == "http" and url.hostname in LOOPBACK)
        bare = address == f"{url.scheme}://{url.netloc}" and url.username is None
        if not (private and bare and url.hostname and url.port != 0):
            raise ValueError("must be feishu, lark, or an address such as https://open.feishu.cn")
        return address


class FeishuApp(Resource):
    app_id: str
    domain: str
    bot_name: str
    health: BridgeHealth


class FeishuNeeds(Resource):
    """What the app must be given in the developer console."""

    scopes: tuple[str, ...] = SCOPES
    group_scope: str = Field(GROUP_SCOPE, description="Without it, groups must mention the bot.")
    events: tuple[str, ...] = EVENTS
    callback: str = CALLBACK


class Feishu(Resource):
    app: FeishuApp | None = Field(description="Null until an admin sets one up.")
    linked_at: datetime | None = Field(description="When the caller linked their account.")
    needs: FeishuNeeds = FeishuNeeds()
