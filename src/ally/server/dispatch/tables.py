"""The table of steers that wait for their daemon's answer."""

from sqlalchemy import BigInteger, Table

from ally.protocol.link.orders import Steer
from ally.server.core.schema import Json, metadata, reference, required

# A queued run on its way into the turn of another's attempt, until the daemon answers.
steerings = Table(
    "steerings",
    metadata,
    reference("attempt_id", "attempts", primary_key=True),
    required("steer", Json(Steer)),
    required("through_seq", BigInteger),
    required("through_position", BigInteger),
)
