"""Keeping the table of previews, and the machines that run them, in step."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from ally.protocol.link.frames import FoundPreview, KeepPreviews
from ally.protocol.previews import PreviewEnd, PreviewState
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.tasks.previews.record import end_preview, move_preview
from ally.server.tasks.previews.tables import LIVE, PreviewRecord, previews

_LIVE_ON = (
    previews.c.machine_id == bindparam("machine_id"),
    (previews.c.state == LIVE[0]) | (previews.c.state == LIVE[1]),
)
_LIVE_IDS = Prepared(select(previews.c.id).where(*_LIVE_ON).order_by(previews.c.id))


def previews_to_keep(tx: Transaction, machine: MachineRecord) -> KeepPreviews:
    return KeepPreviews(preview_ids=tx.scalars(_LIVE_IDS, machine_id=machine.id))


def record_previews(tx: Transaction, machine: MachineRecord, found: Sequence[FoundPreview]) -> None:
    """Store what a daemon says of its previews.

    One that it does not name has ended with an earlier daemon, unless it is on its way there now.
    """
    for each in found:
        if preview := tx.lookup(PreviewRecord, previews, id=each.id, machine_id=machine.id):
            _record(tx, tx.change(previews, preview, log=each.log), each)
    named = {each.id for each in found}
    for preview in tx.all(PreviewRecord, select(previews).where(*_LIVE_ON), machine_id=machine.id):
        if preview.id not in named and preview.link_id != machine.link_id:
            end_preview(tx, preview, PreviewEnd.DAEMON_ENDED)


def _record(tx: Transaction, preview: PreviewRecord, found: FoundPreview) -> None:
    if found.end:
        end_preview(tx, preview, found.end)
    elif found.port and preview.state is PreviewState.STARTING:
        move_preview(tx, preview, PreviewState.RUNNING, inner_port=found.port)
