"""Writing to the audit log, in the transaction that makes the change."""

from pydantic_core import to_jsonable_python
from sqlalchemy import Index, Table, Text

from ally.protocol.audit import Audited
from ally.server.core.ids import new_id
from ally.server.core.schema import Choice, Json, Moment, identity, metadata, reference, required
from ally.server.core.transaction import Transaction

audit_entries = Table(
    "audit_entries",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("created_at", Moment),
    required("actor_id", Text),
    required("action", Choice(Audited)),
    required("subject_id", Text),
    required("detail", Json(dict[str, str])),
    Index(None, "workspace_id", "created_at"),
)


def audit(
    tx: Transaction, actor_id: str, action: Audited, subject_id: str, /, **detail: object
) -> None:
    entry = {"id": new_id("aud"), "workspace_id": tx.workspace_id, "created_at": tx.now}
    said = {key: _as_text(value) for key, value in detail.items() if value is not None}
    act = {"actor_id": actor_id, "action": action, "subject_id": subject_id, "detail": said}
    tx.insert(audit_entries, entry | act)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return " ".join(value) if isinstance(value, tuple) else str(to_jsonable_python(value))
