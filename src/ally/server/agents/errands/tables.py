"""The table of errands.

A row lasts only while someone waits, and lets any replica reach any machine's link.
"""

from sqlalchemy import Boolean, Table

from ally.protocol.errands.union import AnyRequest
from ally.protocol.link.frames import ErrandAnswer
from ally.server.core.schema import Json, Moment, identity, metadata, optional, reference, required

errands = Table(
    "errands",
    metadata,
    identity(),
    reference("machine_id", "machines", index=True),
    required("request", Json(AnyRequest)),
    required("expires_at", Moment),
    required("sent", Boolean),
    optional("answer", Json(ErrandAnswer)),
)
