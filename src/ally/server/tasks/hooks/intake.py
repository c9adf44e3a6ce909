"""What a request to a hook's URL passes before it takes the workspace's lock."""

from collections.abc import Mapping

from ally.protocol.hooks import HookReceipt
from ally.server.core.errors import Invalid, NotFound, Unauthenticated
from ally.server.core.http.requests import Backend
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.tasks.hooks.arrival import Arrival, read_arrival
from ally.server.tasks.hooks.deliver import take_delivery
from ally.server.tasks.hooks.queries import access_by_secret
from ally.server.tasks.hooks.signatures import is_signed


async def receive(
    backend: Backend, text: str, headers: Mapping[str, str], body: bytes
) -> HookReceipt:
    if (secret := Secret.parse(text)) is None:
        raise NotFound("hook")
    if headers.get("content-encoding", "identity").lower() != "identity":
        raise Invalid("compressed_body", "A hook takes no compressed body. Send it as it is.")

    def admit(tx: Transaction) -> tuple[Arrival, bool]:
        hook = access_by_secret(tx, secret)
        key = hook.signing_secret or ""
        signed = hook.signature is None or is_signed(hook.signature, key, headers, body)
        # Unsigned requests have an allowance of their own, so that they crowd out no real one.
        backend.limits.deliveries.spend((hook.id, signed))
        return read_arrival(headers, body, [*filter(None, (secret.text, key))]), signed

    try:
        arrival, signed = await backend.database.read(secret.workspace_id, admit)
    except Unauthenticated:  # The secret names a workspace that is not here.
        raise NotFound("hook") from None
    receipt = await backend.database.write(
        secret.workspace_id, lambda tx: take_delivery(tx, secret, arrival, signed=signed)
    )
    if not signed:
        raise Unauthenticated(
            "bad_signature",
            "The signature is missing, wrong or too old. Check the sender's secret and clock.",
        )
    return receipt
