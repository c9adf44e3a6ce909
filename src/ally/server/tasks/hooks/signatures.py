"""Checking that a delivery comes from whoever has its hook's signing secret."""

import base64
import hmac
import secrets
from collections.abc import Iterator, Mapping
from urllib.parse import unquote_to_bytes

from ally.protocol.hooks import Signature
from ally.server.core.errors import Invalid

_PREFIX = "whsec_"
_PAYLOAD = b"payload="


def new_signing_secret() -> str:
    """Make a secret in the form of Standard Webhooks, which the other two take as it is."""
    # Hex digits alone encode to nothing that a shell or a form would need escaped.
    return _PREFIX + base64.b64encode(secrets.token_hex(24).encode()).decode()


def check_signing_secret(signature: Signature | None, secret: str) -> None:
    if signature is None:
        raise Invalid("bad_signing_secret", "A signing secret needs a `signature` to go with it.")
    if signature is Signature.STANDARD and not _is_base64(secret.removeprefix(_PREFIX)):
        raise Invalid("bad_signing_secret", f"That secret must be base64, after any `{_PREFIX}`.")


def is_signed(signature: Signature, secret: str, headers: Mapping[str, str], body: bytes) -> bool:
    match signature:
        case Signature.GITHUB:
            digests = (hmac.digest(secret.encode(), each, "sha256") for each in _as_signed(body))
            return any(
                _holds(headers, "x-hub-signature-256", f"sha256={each.hex()}") for each in digests
            )
        case Signature.GITLAB:
            return _holds(headers, "x-gitlab-token", secret)
        case Signature.STANDARD:
            return _is_standard(secret, headers, body)


def _as_signed(body: bytes) -> Iterator[bytes]:
    """Yield what a forge may have signed. Of a form, GitHub signs all, and Gitea its `payload`."""
    yield body
    if body.startswith(_PAYLOAD) and b"&" not in body:
        yield unquote_to_bytes(body.removeprefix(_PAYLOAD).replace(b"+", b" "))


def _holds(headers: Mapping[str, str], name: str, expected: str) -> bool:
    return hmac.compare_digest(headers.get(name, "").encode("latin-1"), expected.encode())


def _is_standard(secret: str, headers: Mapping[str, str], body: bytes) -> bool:
    import standardwebhooks  # noqa: PLC0415 - few servers need it

    try:
        standardwebhooks.Webhook(secret).verify(body, dict(headers), json_parse=False)
    except standardwebhooks.WebhookVerificationError:
        return False
    return True


def _is_base64(text: str) -> bool:
    unpadded = text.rstrip("=")
    try:
        return bool(base64.b64decode(unpadded + "=" * (-len(unpadded) % 4), validate=True))
    except ValueError:
        return False
