"""The audit log. An entry is written in the transaction that makes its change."""

from pydantic_core import to_jsonable_python
from sqlalchemy import select

from ally.protocol.audit import Audited, AuditEntry
from ally.protocol.base import Page
from ally.server.core.errors import NotFound
from ally.server.core.ids import new_id
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.tables import audit_entries


def audit(
    tx: Transaction, actor_id: str, action: Audited, subject_id: str, /, **detail: object
) -> None:
    entry = {"id": new_id("aud"), "workspace_id": tx.workspace_id, "created_at": tx.now}
    said = {key: _as_text(value) for key, value in detail.items() if value is not None}
    act = {"actor_id": actor_id, "action": action, "subject_id": subject_id, "detail": said}
    tx.insert(audit_entries, entry | act)


def read_audit(
    tx: Transaction, actor: Actor, before: str | None, limit: int | None
) -> Page[AuditEntry]:
    """Read a page of the audit log, newest first."""
    require_admin(actor)
    size, at, key = page_size(tx, limit), audit_entries.c.created_at, audit_entries.c.id
    query = select(audit_entries).filter_by(workspace_id=tx.workspace_id)
    if before:
        if (last := tx.find(AuditEntry, query.where(key == before))) is None:
            raise NotFound("audit entry")
        query = query.where((at < last.created_at) | ((at == last.created_at) & (key < last.id)))
    newest = query.order_by(at.desc(), key.desc()).limit(size + 1)
    page, has_more = split_page(tx.all(AuditEntry, newest), size)
    return Page(items=page, has_more=has_more)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return " ".join(value) if isinstance(value, tuple) else str(to_jsonable_python(value))
