"""The address at which other devices reach a server, and the link that signs a phone in."""

import re
from typing import Annotated

from pydantic import AfterValidator, AnyUrl, Field, ValidationError

from ally.protocol.base import Input, OpenEnum, Resource
from ally.protocol.members import Link

Port = Annotated[int, Field(ge=1, le=65535)]

_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}|\[[0-9a-f:.]+\]")
_LIKE = "Give one like https://ally.example.com"


def https_origin(text: str) -> str:
    """Spell an address as a browser does in `Origin`. Anything but a bare https one is refused."""
    if not text.strip().lower().startswith("https://"):
        raise ValueError(f"it has to be https, or the network could read your sign-in. {_LIKE}")
    try:
        url = AnyUrl(text)
    except ValidationError:
        url = None
    if url is None or not _HOST.fullmatch(url.host or "") or url.port == 0:
        raise ValueError(f"that is not an address. {_LIKE}")
    if url.username or url.password:
        raise ValueError(f"it would put a login into every link. {_LIKE}")
    if url.path != "/" or url.query is not None or url.fragment is not None:
        raise ValueError(f"Ally needs a host or a port of its own, and takes no path. {_LIKE}")
    return str(url).removesuffix("/")


def _preview_template(text: str) -> str:
    template = text.strip().lower().removesuffix("/")
    example = template.replace("{id}", "id").replace("{port}", "17700")
    if example == template:
        raise ValueError("it needs {id} or {port}, so that each preview has its own origin")
    if https_origin(example) != example:
        raise ValueError(f"write it as a browser would, which gives {https_origin(example)}")
    return template


class AddressSource(OpenEnum):
    LOCAL = "local"  # There is none but the one that the server listens on.
    REMEMBERED = "remembered"
    SETTING = "setting"  # ALLY_PUBLIC_URL, which wins over a remembered one.


class NewAddress(Input):
    url: Annotated[str, Field(max_length=300), AfterValidator(https_origin)]
    tailnet: bool = Field(False, description="Whether only devices on a tailnet reach it.")
    names_clients: bool = Field(
        False, description="Whether the proxy sets `X-Forwarded-For`, whatever its client sent."
    )
    preview_url: Annotated[str, Field(max_length=300), AfterValidator(_preview_template)] | None = (
        Field(None, description="A template, as in ALLY_PREVIEW_URL.")
    )
    preview_ports: dict[Port, Port] = Field(
        {},
        max_length=100,
        description="If the proxy passes only some: the server's ports, each with its `{port}`.",
    )


class Address(Resource):
    url: str = Field(description="What links begin with.")
    source: AddressSource
    local_only: bool = Field(description="Whether it is on loopback.")
    tailnet: bool = Field(description="Whether only devices on a tailnet reach it.")
    preview_url: str | None = Field(description="The template of previews' addresses.")
    preview_ports: tuple[int, int] | None = Field(
        description="The first and last port for previews. Null if ALLY_PREVIEW_URL leads to them."
    )
    may_change: bool


class Probe(Resource):
    """What tells whether two addresses reach the same server."""

    instance: str = Field(description="New at each start, and different on each replica.")
    client: str | None = Field(description="The IP address that the request seems to come from.")


class PhoneLink(Link):
    """A sign-in link that lasts minutes."""

    qr: str = Field(description="The link as a QR code: a `data:` URL of an SVG image.")
