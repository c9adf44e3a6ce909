"""The workspace's VAPID key, and encryption for a browser.

The libraries are imported on use: most servers never push, and need not hold them in memory.
"""

# ruff: noqa: PLC0415

import base64
from datetime import datetime
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from ally.protocol.push import NewPushSubscription, PushKey
from ally.server.core.errors import Invalid
from ally.server.core.keys import derive_key
from ally.server.core.transaction import Transaction
from ally.server.integrations.push.tables import SubscriptionRecord
from ally.server.people.actors import Actor

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

AUTH_BYTES = 16


def vapid_secret(tx: Transaction) -> bytes:
    return derive_key(tx, "vapid")


def get_push_key(tx: Transaction, _: Actor) -> PushKey:
    return PushKey(public_key=_public(_private(vapid_secret(tx))))


def check_keys(new: NewPushSubscription) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(new.p256dh))
        usable = len(_decode(new.auth)) == AUTH_BYTES
    except ValueError:
        usable = False
    if not usable:
        raise Invalid("bad_push_keys", "`p256dh` must be a P-256 point, and `auth` 16 bytes.")


def authorization(secret: bytes, endpoint: str, contact: str, until: datetime) -> str:
    """Build the VAPID header, which proves that the sender holds the key that the browser knows."""
    import jwt

    key = _private(secret)
    claims = {"aud": f"https://{urlsplit(endpoint).netloc}", "sub": contact, "exp": until}
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={_public(key)}"


def encrypt(plain: bytes, to: SubscriptionRecord) -> bytes:
    import http_ece  # type: ignore[import-untyped]
    from cryptography.hazmat.primitives.asymmetric import ec

    once = ec.generate_private_key(ec.SECP256R1())
    keys = {"private_key": once, "dh": _decode(to.p256dh), "auth_secret": _decode(to.auth)}
    return bytes(http_ece.encrypt(plain, version="aes128gcm", **keys))


def _private(secret: bytes) -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    # Halved, and never nought, so that any 32 bytes lie within the curve's order.
    return ec.derive_private_key(int.from_bytes(secret) // 2 + 1, ec.SECP256R1())


def _public(key: "EllipticCurvePrivateKey") -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
