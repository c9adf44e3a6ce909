"""Starting and stopping a preview."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from ally.protocol.errands.projects import StartPreview
from ally.protocol.machines import Project
from ally.protocol.previews import PreviewEnd, PreviewState, PreviewStatus
from ally.protocol.workdirs import Unapproved
from ally.server.agents.errands.send import check_online, run_errand
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.tasks.previews.access import (
    Subject,
    access_preview,
    access_to_start,
    check_may_stop,
    is_owner,
    project_of,
    workdir_of,
)
from ally.server.tasks.previews.addresses import choose_port
from ally.server.tasks.previews.queries import get_preview
from ally.server.tasks.previews.record import PreviewMoved, end_preview, move_preview
from ally.server.tasks.previews.tables import PreviewRecord, previews


@dataclass(frozen=True)
class _Begun:
    preview: PreviewRecord
    request: StartPreview


async def start_preview(caller: Caller, subject: Subject, approve: str | None) -> PreviewStatus:
    """Have a preview started, unless it is running. This does not wait for it to listen."""
    if begun := await caller.write(_begin, subject, approve):
        # Not as the caller's write, since what became of it is to be recorded whoever has left.
        database, preview = caller.backend.database, begun.preview
        try:
            started = await run_errand(caller, preview.machine_id, begun.request)
        except Conflict as refusal:
            why = refusal.message
            await database.write(preview.workspace_id, lambda tx: _fail(tx, preview.id, why))
            raise
        if command := started.unapproved:
            await database.write(preview.workspace_id, lambda tx: _hold(tx, preview.id, command))
    return await caller.read(get_preview, subject)


async def wait_for_start(caller: Caller, subject: Subject, seconds: float) -> PreviewStatus:
    """Return a preview once it is no longer starting, or as it stands after that long."""
    if preview := await caller.read(access_preview, subject):
        hint = PreviewMoved(preview.workspace_id, preview.id)
        with caller.backend.database.hints.expecting(hint) as moved, suppress(TimeoutError):
            if (await caller.read(get_preview, subject)).state is PreviewState.STARTING:
                async with asyncio.timeout(seconds):
                    await moved.wait()
    return await caller.read(get_preview, subject)


def stop_preview(tx: Transaction, actor: Actor, subject: Subject) -> PreviewStatus:
    if preview := access_preview(tx, actor, subject):
        check_may_stop(tx, actor, preview)
        end_preview(tx, preview, PreviewEnd.ASKED)
    return get_preview(tx, actor, subject)


def _begin(tx: Transaction, actor: Actor, subject: Subject, approve: str | None) -> _Begun | None:
    last = access_preview(tx, actor, subject)
    newest = project_of(tx, subject)
    if last and last.is_live(tx.now) and newest and newest.id == last.project_id:
        return None
    project = access_to_start(tx, actor, subject, last)
    if approve and not is_owner(tx, actor, project.machine_id):
        raise Forbidden("owner_only", "Only the owner of its project can approve a command.")
    preview = _replace(tx, actor, subject, project, last)
    request = StartPreview(
        workdir=workdir_of(subject, project),
        preview_id=preview.id,
        approve=approve,
        idle_seconds=tx.settings.preview_idle_seconds,
        most_seconds=tx.settings.preview_seconds,
    )
    return _Begun(preview, request)


def _replace(
    tx: Transaction, actor: Actor, subject: Subject, project: Project, last: PreviewRecord | None
) -> PreviewRecord:
    machine = check_online(tx, project.machine_id)
    preview = PreviewRecord(
        id=new_id("pvw"),
        workspace_id=tx.workspace_id,
        task_id=subject.task_id,
        project_id=project.id,
        machine_id=machine.id,
        starter_id=actor.principal_id,
        link_id=machine.link_id,
        port=choose_port(tx),
        expires_at=tx.later(tx.settings.preview_seconds),
    )
    if last:
        end_preview(tx, last, PreviewEnd.ASKED)
        tx.execute(previews.delete().filter_by(id=last.id))
    return move_preview(tx, tx.add(previews, preview), PreviewState.STARTING)


def _fail(tx: Transaction, preview_id: str, why: str) -> None:
    for preview in _if_starting(tx, preview_id):
        move_preview(tx, preview, PreviewState.FAILED, ending=PreviewEnd.NOT_STARTED, log=why)


def _hold(tx: Transaction, preview_id: str, command: Unapproved) -> None:
    for preview in _if_starting(tx, preview_id):
        move_preview(tx, preview, PreviewState.UNAPPROVED, unapproved=command)


def _if_starting(tx: Transaction, preview_id: str) -> list[PreviewRecord]:
    return tx.matching(PreviewRecord, previews, id=preview_id, state=PreviewState.STARTING)
