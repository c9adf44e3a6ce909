"""Reading the audit log."""

from sqlalchemy import select

from ally.protocol.audit import AuditEntry
from ally.protocol.base import Page
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit_entries


def read_audit(
    tx: Transaction, actor: Actor, before: str | None, limit: int | None
) -> Page[AuditEntry]:
    """Newest first."""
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
