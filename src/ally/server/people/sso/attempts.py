"""A sign-in that is under way, from leaving for the provider to coming back.

The browser keeps the attempt's secret. The state, the nonce and PKCE's verifier are derived from
it, so only that browser can finish, on any replica, and the database holds none of them.
"""

import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from pydantic import AnyHttpUrl, ValidationError

from ally.protocol.members import LinkPurpose
from ally.server.core.errors import Conflict, Forbidden, Unauthenticated
from ally.server.core.ids import Secret
from ally.server.core.settings import MINUTE, Settings
from ally.server.core.transaction import Transaction
from ally.server.people.methods import access_provider
from ally.server.people.one_time_links import access_one_time_link
from ally.server.people.tables import AttemptRecord, ProviderRecord, sso_attempts

ATTEMPT_SECONDS = 15 * MINUTE


@dataclass(frozen=True, repr=False)
class Challenge:
    """What the provider is sent, and its answer is held to."""

    redirect_uri: str
    state: str
    nonce: str
    verifier: str


@dataclass(frozen=True)
class Answer:
    """A browser's return with a code, which is yet to be redeemed."""

    provider: ProviderRecord
    attempt: AttemptRecord
    challenge: Challenge
    code: str = field(repr=False)


def redirect_uri(tx: Transaction) -> str:
    """Each workspace has its own, so that one's provider cannot be handed another's codes."""
    return f"{tx.settings.url}/sso/{tx.workspace_id}"


def check_origin(settings: Settings, origin: str | None) -> None:
    """Refuse a browser that would come back to another address, where it has no secret."""
    try:
        same = origin is None or AnyHttpUrl(origin) == AnyHttpUrl(settings.url)
    except ValidationError:
        same = False
    if not same:
        raise Conflict(
            "sso_wrong_address",
            f"Single sign-on works only at {settings.url}. "
            "Open Ally there, or set ALLY_PUBLIC_URL on the server.",
        )


def begin_attempt(
    tx: Transaction, secret: Secret, *, code: Secret | None = None, token_id: str | None = None
) -> tuple[ProviderRecord, Challenge]:
    provider, columns = access_provider(tx), sso_attempts.c
    link = code and access_one_time_link(tx, code, LinkPurpose.INVITE, LinkPurpose.RESET)
    ours = columns.workspace_id == tx.workspace_id
    tx.execute(sso_attempts.delete().where(ours, columns.expires_at <= tx.now))
    attempt = AttemptRecord(
        digest=secret.digest,
        workspace_id=tx.workspace_id,
        expires_at=tx.later(ATTEMPT_SECONDS),
        link_digest=link.digest if link else None,
        token_id=token_id,
    )
    tx.add(sso_attempts, attempt)
    return provider, _challenge(tx, secret)


def take_answer(tx: Transaction, secret: Secret, url: str) -> Answer:
    """Check the address that the browser came back to, and spend its attempt."""
    attempt, provider = spend_attempt(tx, secret), access_provider(tx)
    challenge = _challenge(tx, secret)
    address, _, query = url.partition("#")[0].partition("?")
    given = dict(parse_qsl(query))
    if not (
        attempt.identity is None
        and address.endswith(f"/sso/{tx.workspace_id}")
        and hmac.compare_digest(given.get("state", "").encode(), challenge.state.encode())
        and given.get("iss", provider.issuer) == provider.issuer
    ):
        raise bad_attempt()
    if "error" in given or "code" not in given:
        said = given.get("error", "no code")[:60]
        raise Forbidden(
            "sso_denied", f"{provider.name} did not sign you in ({said}). Try again, or ask there."
        )
    return Answer(provider, attempt, challenge, given["code"])


def spend_attempt(tx: Transaction, secret: Secret) -> AttemptRecord:
    attempt = tx.lookup(AttemptRecord, sso_attempts, digest=secret.digest)
    if attempt is None or attempt.expires_at <= tx.now:
        raise bad_attempt()
    tx.execute(sso_attempts.delete().filter_by(digest=attempt.digest))
    return attempt


def end_attempts(tx: Transaction) -> None:
    tx.execute(sso_attempts.delete().filter_by(workspace_id=tx.workspace_id))


def parse_attempt(text: str) -> Secret:
    if (secret := Secret.parse(text)) is None:
        raise bad_attempt()
    return secret


def bad_attempt() -> Unauthenticated:
    return Unauthenticated(
        "bad_attempt", "This sign-in has expired, been used or was begun elsewhere. Start again."
    )


def _challenge(tx: Transaction, secret: Secret) -> Challenge:
    def derived(purpose: bytes) -> str:
        digest = hmac.digest(secret.text.encode(), purpose, "sha256")
        return urlsafe_b64encode(digest).decode().rstrip("=")

    return Challenge(redirect_uri(tx), derived(b"state"), derived(b"nonce"), derived(b"verifier"))
