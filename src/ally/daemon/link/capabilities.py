"""Verifying capabilities: the server's signed permits to open a workdir."""

import jwt
from pydantic import ValidationError

from ally.daemon.core.clock import Clock
from ally.protocol.link import CAPABILITY_ALGORITHM
from ally.protocol.link.frames import Errand, Welcome
from ally.protocol.link.orders import Claims, Start, Warm

_FORGED = (
    "The capability is not signed with this machine's key. If the server was set up anew, "
    "delete daemon/identity.json in the Ally home."
)
_NOUNS = {
    "aud": "machine",
    "attempt_id": "attempt",
    "selector": "workdir",
    "run_id": "run",
    "task_id": "task",
    "engine_session_id": "session",
}


class Capabilities:
    """Verifies the capabilities that arrive on one socket.

    They expire by the server's clock, so the machine's own may be wrong.
    """

    def __init__(self, machine_id: str, public_key: str, welcome: Welcome, clock: Clock) -> None:
        self._machine_id = machine_id
        self._public_key = public_key
        self._clock = clock
        self._epoch = welcome.now.timestamp() - clock.elapsed()

    def fault_in(self, order: Start | Warm | Errand) -> str | None:
        if (claims := self._read(order.capability)) is None:
            return _FORGED
        if claims.exp <= self._epoch + self._clock.elapsed():
            return "The capability has expired. Try again."
        facts = {"aud": self._machine_id, **_facts_of(order)}
        for name, noun in _NOUNS.items():
            if getattr(claims, name) != facts.get(name):
                return f"The capability is meant for another {noun}."
        if claims.source_attempt_id and not claims.engine_session_id:
            return "The capability is meant for another session."
        return None

    def _read(self, capability: str) -> Claims | None:
        try:
            signed = jwt.PyJWS().decode(capability, self._public_key, [CAPABILITY_ALGORITHM])
            return Claims.model_validate_json(signed)
        except (jwt.PyJWTError, ValidationError):
            return None


def _facts_of(order: Start | Warm | Errand) -> dict[str, object]:
    if isinstance(order, Errand):
        return {"attempt_id": order.errand_id, "selector": order.request.workdir}
    if isinstance(order, Warm):
        return {"attempt_id": order.warm_id, "selector": order.workdir}
    return {"selector": order.workdir, **order.model_dump(include=set(_NOUNS))}
