"""Capabilities: tokens that the server signs, to let one attempt or errand open one workdir.

A machine holds only the public key, so nothing that is stolen from it can make one.
"""

from typing import TypedDict, Unpack

import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from ally.protocol.errands.union import AnyRequest
from ally.protocol.link import CAPABILITY_ALGORITHM
from ally.protocol.link.frames import Errand
from ally.protocol.link.orders import Claims
from ally.protocol.workdirs import Selector
from ally.server.core.keys import derive_key
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction

LIFETIME_SECONDS = 5 * MINUTE


class AttemptClaims(TypedDict, total=False):
    """What an attempt's capability names, and an errand's does not."""

    run_id: str
    task_id: str | None
    engine_session_id: str | None
    source_attempt_id: str | None


def sign_capability(
    tx: Transaction,
    machine_id: str,
    attempt_id: str,
    selector: Selector,
    **more: Unpack[AttemptClaims],
) -> str:
    expiry = int(tx.later(LIFETIME_SECONDS).timestamp())
    claims = Claims(aud=machine_id, exp=expiry, attempt_id=attempt_id, selector=selector, **more)
    return jwt.encode(claims.model_dump(mode="json"), _key(tx, machine_id), CAPABILITY_ALGORITHM)


def signed_errand(tx: Transaction, machine_id: str, errand_id: str, request: AnyRequest) -> Errand:
    capability = sign_capability(tx, machine_id, errand_id, request.workdir)
    return Errand(errand_id=errand_id, request=request, capability=capability)


def capability_key(tx: Transaction, machine_id: str) -> str:
    public = _key(tx, machine_id).public_key()
    return public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def _key(tx: Transaction, machine_id: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(derive_key(tx, "workdir capability", machine_id))
