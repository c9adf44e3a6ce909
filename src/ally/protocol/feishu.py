"""The Feishu or Lark app of a workspace."""

from urllib.parse import urlsplit

from pydantic import Field, field_validator

from ally.protocol.base import Input, Resource
from ally.protocol.bridges import Bridge, BridgeApp, keeps_secrets

DOMAINS = {"feishu": "https://open.feishu.cn", "lark": "https://open.larksuite.com"}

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
        if not keeps_secrets(address) or address != f"{url.scheme}://{url.netloc}":
            raise ValueError("must be feishu, lark, or an address such as https://open.feishu.cn")
        return address


class FeishuApp(BridgeApp):
    app_id: str
    domain: str


class FeishuNeeds(Resource):
    """What the app must be given in the developer console."""

    scopes: tuple[str, ...] = SCOPES
    group_scope: str = Field(GROUP_SCOPE, description="Without it, groups must mention the bot.")
    events: tuple[str, ...] = EVENTS
    callback: str = CALLBACK


class Feishu(Bridge[FeishuApp]):
    needs: FeishuNeeds = FeishuNeeds()
