"""Single sign-on, by OpenID Connect."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from ally.protocol.base import Input, Name, OpenEnum, Resource
from ally.protocol.members import Handle, Language, Secret, SignedIn, TimeZone


def _domain(typed: str) -> str:
    domain = typed.removeprefix("@")
    if not re.fullmatch(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+", domain):
        raise ValueError("give a whole domain in ASCII, such as example.com")
    return domain.lower()


_Pasted = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=512)]
_Domain = Annotated[_Pasted, AfterValidator(_domain)]


class SsoSetup(Input):
    issuer: _Pasted = Field(examples=["https://accounts.google.com"])
    client_id: _Pasted
    client_secret: _Pasted | None = Field(
        None, repr=False, description="Null keeps it, if the issuer and the client are the same."
    )
    name: Name | None = Field(None, description="For the button. Default: the issuer's host.")


class SsoChange(Input):
    """What is null stays as it is. A list replaces the one before."""

    domains: list[_Domain] | None = Field(None, max_length=100)
    groups: list[_Pasted] | None = Field(None, max_length=100)
    groups_claim: _Pasted | None = None
    passwords: bool | None = None


class SsoSettings(Resource):
    issuer: str
    client_id: str
    domains: list[str] = Field(description="A verified e-mail address at one of these admits.")
    groups: list[str] = Field(description="Being in one of these admits.")
    groups_claim: str
    unlinked_ids: list[str] = Field(description="The active people who have linked no account.")


class Sso(Resource):
    name: str | None = Field(description="The provider's. Null until one is set up.")
    passwords: bool
    redirect_uri: str = Field(description="To register with the provider.")
    account: str | None = Field(description="What the caller's linked account is called.")
    settings: SsoSettings | None = Field(description="For an admin.")


class SsoStart(Input):
    workspace: Name | None = Field(None, description="Its name. Default: the server's first.")
    code: Secret | None = Field(None, description="Of an invite or a reset, for its workspace.")


class SsoStarted(Resource):
    url: str = Field(description="The provider's page, to send the browser to.")
    attempt: str = Field(description="A secret for that browser to keep until it is back.")


class SsoReturn(Input):
    attempt: Secret
    url: str = Field(max_length=16_000, description="Where the provider sent the browser, whole.")


class SsoOutcome(OpenEnum):
    SIGNED_IN = "signed_in"
    LINKED = "linked"
    ADMITTED = "admitted"  # Someone new, who goes on to `/sso/join`.


class Newcomer(Resource):
    workspace: str = Field(description="Its name.")
    account: str
    handle: str = Field(description="A suggestion, which can be empty or taken.")
    display_name: str


class SsoResult(Resource):
    outcome: SsoOutcome
    signed_in: SignedIn | None = None
    newcomer: Newcomer | None = None


class SsoJoining(Input):
    attempt: Secret
    handle: Handle
    display_name: Name | None = None
    timezone: TimeZone = "UTC"
    language: Language = Language.ENGLISH
