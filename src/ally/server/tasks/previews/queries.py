"""Showing a preview."""

from ally.protocol.previews import PreviewEnd, PreviewState, PreviewStatus
from ally.server.agents.machines.access import load_machine
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.previews.access import (
    Subject,
    access_preview,
    is_owner,
    may_control,
    project_of,
)
from ally.server.tasks.previews.tables import LIVE, PreviewRecord


def get_preview(tx: Transaction, actor: Actor, subject: Subject) -> PreviewStatus:
    last, project = access_preview(tx, actor, subject), project_of(tx, subject)
    status = PreviewStatus(
        task_id=subject.task_id,
        project_id=project.id if project else None,
        state=PreviewState.STOPPED,
        configured=bool(project and project.has_preview),
        may_control=may_control(tx, actor, subject, last),
        url=tx.settings.url + subject.page,
    )
    if last is None:
        return status
    asks = last.state is PreviewState.UNAPPROVED and is_owner(tx, actor, last.machine_id)
    overdue = last.state in LIVE and not last.is_live(tx.now)
    latest = {
        "project_id": last.project_id,
        "state": state_of(tx, last),
        "end": PreviewEnd.TIME_LIMIT if overdue else last.ending,
        "log": last.log,
        "unapproved": last.unapproved if asks else None,
    }
    return status.model_copy(update=latest)


def state_of(tx: Transaction, preview: PreviewRecord) -> PreviewState:
    """A preview's state, allowing for what a machine that is away cannot report."""
    if preview.state not in LIVE:
        return preview.state
    if not preview.is_live(tx.now):
        return PreviewState.STOPPED
    online = load_machine(tx, preview.machine_id).is_online(tx.now)
    return preview.state if online else PreviewState.OFFLINE
