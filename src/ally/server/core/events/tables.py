"""The event log's table."""

from sqlalchemy import BigInteger, Table, Text

from ally.server.core.schema import Json, Moment, metadata, optional, reference, required

events = Table(
    "events",
    metadata,
    reference("workspace_id", "workspaces", primary_key=True),
    required("position", BigInteger, primary_key=True),
    required("type", Text),
    required("data", Text),
    optional("home_id", Text),
    required("member_ids", Json(tuple[str, ...])),
    optional("within_id", Text),
    optional("subject_id", Text, index=True),  # Set where `data` may have to be rewritten.
    required("created_at", Moment),
)
