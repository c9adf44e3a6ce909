"""Speaking OpenID Connect to a provider, through Authlib.

Its description and keys are fetched for each sign-in, so a new key counts at once, a withdrawn one
no longer does, and replicas have nothing to share.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import httpx2
import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuthError
from authlib.integrations.base_client.async_app import AsyncOAuth2Mixin
from authlib.integrations.base_client.async_openid import AsyncOpenIDMixin
from authlib.integrations.base_client.errors import InvalidIDTokenError, MismatchingIssuerError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from joserfc.errors import JoseError
from pydantic import BaseModel

from ally.protocol.base import storable
from ally.proxies import UnusableProxy
from ally.server.core.errors import Conflict
from ally.server.people.sso.attempts import Answer, Challenge
from ally.server.people.sso.setup import DISCOVERY_PATH
from ally.server.people.sso.transport import ProviderTransport, Unusable, check_address
from ally.server.people.tables import Identity, ProviderRecord

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 20
LONGEST_CLAIM = 255  # The standard's limit for a subject.
_BASIC, _POST = "client_secret_basic", "client_secret_post"
_UNREACHABLE = (httpx2.HTTPError, httpx2.InvalidURL, OSError)
# Authlib lets the last three through when JSON has the wrong shape.
_UNUSABLE = (Unusable, AuthlibBaseError, JoseError, ValueError, TypeError, KeyError)


class _Description(BaseModel):
    """What Ally needs of the discovery document."""

    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    scopes_supported: list[str] = []
    token_endpoint_auth_methods_supported: list[str] = [_BASIC]


class _Client(AsyncOAuth2Mixin[httpx2.Response], AsyncOpenIDMixin, BaseApp[Any]):
    client_cls = AsyncOAuth2Client


async def try_provider(proposed: ProviderRecord, redirect_uri: str) -> ProviderRecord:
    """Check the issuer and the client's secret. Returns it with the issuer's own spelling."""
    async with _speaking_to(proposed) as (client, described):
        try:
            # No code is good yet, but the refusal tells a bad client from a bad code.
            made_up = secrets.token_urlsafe(32)
            await client.fetch_access_token(redirect_uri, code=made_up, code_verifier=made_up)
        except OAuthError as refusal:
            if refusal.error in ("invalid_client", "unauthorized_client"):
                raise
        return replace(proposed, issuer=described.issuer)


async def authorization_url(provider: ProviderRecord, challenge: Challenge) -> str:
    async with _speaking_to(provider) as (client, described):
        scopes = ["openid", "email", "profile"]
        # Some providers give groups only for a scope of that name, and others refuse the scope.
        if provider.groups and provider.groups_claim in described.scopes_supported:
            scopes.append(provider.groups_claim)
        made = await client.create_authorization_url(
            challenge.redirect_uri,
            scope=" ".join(scopes),
            state=challenge.state,
            nonce=challenge.nonce,
            code_verifier=challenge.verifier,
        )
        return str(made["url"])


async def identify(answer: Answer) -> Identity:
    """Redeem the code, and validate the ID token that comes for it."""
    provider, challenge = answer.provider, answer.challenge
    async with _speaking_to(provider) as (client, described):
        token = await client.fetch_access_token(
            challenge.redirect_uri, code=answer.code, code_verifier=challenge.verifier
        )
        signed = await client.parse_id_token(
            token, challenge.nonce, {"iss": {"essential": True, "value": provider.issuer}}
        )
        if signed is None:
            raise Unusable("it gave no ID token")
        more: Mapping[str, Any] = {}
        if described.userinfo_endpoint and not _needed_claims(provider) <= signed.keys():
            more = await client.userinfo(token={**token, "userinfo": signed})
        return _identity(provider, signed, more)


@asynccontextmanager
async def _speaking_to(provider: ProviderRecord) -> AsyncIterator[tuple[_Client, _Description]]:
    """Discover the provider, and turn whatever goes wrong in the block into a refusal."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield await _discover(provider)
    except _UNREACHABLE as error:
        raise Conflict(
            "sso_unreachable",
            f"The server could not reach {provider.name}: {_logged(provider, error)}. "
            "Try again, or have an admin check the issuer.",
        ) from None
    except _UNUSABLE as error:
        raise Conflict(
            "sso_failed",
            f"Single sign-on with {provider.name} failed: {_logged(provider, error)}. "
            "Try again, or have an admin check its settings.",
        ) from None


async def _discover(provider: ProviderRecord) -> tuple[_Client, _Description]:
    client = _Client(
        FrameworkIntegration("sso"),
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=provider.issuer.rstrip("/") + DISCOVERY_PATH,
        client_kwargs={
            "code_challenge_method": "S256",
            "transport": ProviderTransport(provider.issuer),
            "trust_env": False,
            "timeout": PATIENCE_SECONDS,
        },
    )
    described = _Description.model_validate(await client.load_server_metadata())
    check_address(described.authorization_endpoint, provider.issuer)
    takes_basic = _BASIC in described.token_endpoint_auth_methods_supported
    client.client_kwargs["token_endpoint_auth_method"] = _BASIC if takes_basic else _POST
    return client, described


def _needed_claims(provider: ProviderRecord) -> set[str]:
    for_domains = ["email_verified"] if provider.domains else []
    return {"email", *for_domains, *([provider.groups_claim] if provider.groups else [])}


def _identity(
    provider: ProviderRecord, signed: Mapping[str, Any], more: Mapping[str, Any]
) -> Identity:
    claims = {**more, **signed}
    if not (subject := _text(signed["sub"])):
        raise Unusable("its ID token names no usable subject")
    # An address counts as verified only by the answer that gave it.
    mail = more if "email" in more and not {"email", "email_verified"} <= signed.keys() else signed
    groups = claims.get(provider.groups_claim)
    groups = groups if isinstance(groups, list) else [groups]
    return Identity(
        issuer=provider.issuer,
        client_id=provider.client_id,
        subject=subject,
        email=_text(mail.get("email")),
        email_verified=mail.get("email_verified") in (True, "true"),  # Cognito's is text.
        groups=tuple(each for each in provider.groups if each in groups),
        username=_text(claims.get("preferred_username")),
        name=_text(claims.get("name")),
    )


def _text(claim: object) -> str:
    """A claim that is not plain text is dropped. Cut or mended, it could equal someone else's."""
    is_plain = isinstance(claim, str) and len(claim) <= LONGEST_CLAIM and storable(claim) == claim
    return str(claim) if is_plain else ""


def _logged(provider: ProviderRecord, error: Exception) -> str:
    cause = _cause(error)
    log.warning("single sign-on failed", issuer=provider.issuer, cause=cause)
    return cause


def _cause(error: Exception) -> str:
    """Say what went wrong, without the provider's prose, which may repeat what it was sent."""
    match error:
        case Unusable() | UnusableProxy():
            return str(error)
        case httpx2.HTTPStatusError():
            return f"it answered {error.response.status_code}"
        case TimeoutError() | httpx2.TimeoutException():
            return "it took too long"
        case httpx2.ConnectError():
            return str(error)
        case MismatchingIssuerError():
            return "it calls itself by another issuer"
        case InvalidIDTokenError():
            return f"its ID token is not valid ({error.description or error.error})"[:200]
        case OAuthError(error="invalid_client" | "unauthorized_client"):
            return "it refuses the client's id or secret"
        case OAuthError():
            return f"it answered {error.error}"[:60]
    return "it gave no answer that OpenID Connect allows"
