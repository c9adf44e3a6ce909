"""The one way in which a preview's state changes."""

from dataclasses import dataclass
from typing import TypedDict, Unpack

from ally.protocol.events import PreviewEvent
from ally.protocol.previews import PreviewChange, PreviewEnd, PreviewState
from ally.protocol.workdirs import Unapproved
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.registration import alert_machine
from ally.server.chat.conversations.access import load_conversation
from ally.server.core.events.log import Audience, append_event, only
from ally.server.core.hints import Hint
from ally.server.core.transaction import Transaction
from ally.server.tasks.previews.tables import LIVE, PreviewRecord, previews, visits

_FAILURES = (PreviewEnd.EXITED, PreviewEnd.NEVER_LISTENED, PreviewEnd.NOT_STARTED)


@dataclass(frozen=True)
class PreviewMoved(Hint):
    preview_id: str


class Details(TypedDict, total=False):
    """What can change together with the state."""

    inner_port: int | None
    ending: PreviewEnd
    log: str
    unapproved: Unapproved


def move_preview(
    tx: Transaction, preview: PreviewRecord, state: PreviewState, **details: Unpack[Details]
) -> PreviewRecord:
    preview = tx.change(previews, preview, state=state, **details)
    if state not in LIVE:
        tx.execute(visits.delete().filter_by(preview_id=preview.id))
    change = PreviewChange(task_id=preview.task_id, project_id=preview.project_id, state=state)
    append_event(tx, PreviewEvent(data=change), _audience_of(tx, preview))
    tx.hints.append(PreviewMoved(tx.workspace_id, preview.id))
    alert_machine(tx, preview.machine_id)
    return preview


def end_preview(tx: Transaction, preview: PreviewRecord, ending: PreviewEnd) -> None:
    """End a preview, unless it has ended. Its daemon stops it on hearing, however late."""
    if preview.state in (*LIVE, PreviewState.UNAPPROVED):
        state = PreviewState.FAILED if ending in _FAILURES else PreviewState.STOPPED
        move_preview(tx, preview, state, ending=ending)


def end_preview_of_task(tx: Transaction, task_id: str) -> None:
    for preview in tx.matching(PreviewRecord, previews, task_id=task_id):
        end_preview(tx, preview, PreviewEnd.TASK_CLOSED)


def _audience_of(tx: Transaction, preview: PreviewRecord) -> Audience:
    if preview.task_id:
        return Audience(load_conversation(tx, preview.task_id).home_id)
    return only(load_machine(tx, preview.machine_id).owner_id)
