"""Routes for boards, tasks and targets."""

from typing import Annotated

from fastapi import Query

from ally.protocol import tasks as wire
from ally.protocol.base import Empty, Ordinal, Page
from ally.protocol.conversations import NotificationChange
from ally.protocol.messages import Message
from ally.protocol.tasks import BoardTask, Target, TaskDetail
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Person, Reader, Writer
from ally.server.tasks import (
    announce,
    assign,
    board,
    change,
    create,
    detail,
    progress,
    targets,
    watching,
)
from ally.server.tasks.detail import with_detail

router = api_router("tasks")


@router.get("/conversations/{conversation_id}/tasks")
async def list_tasks(
    caller: Reader,
    conversation_id: str,
    before: Ordinal | None = None,
    number: Ordinal | None = None,
) -> Page[BoardTask]:
    return await caller.read(board.list_tasks, conversation_id, before=before, number=number)


@router.post("/conversations/{conversation_id}/tasks")
async def create_task(caller: Writer, conversation_id: str, new: wire.NewTask) -> TaskDetail:
    return await caller.write(with_detail(create.create_task), conversation_id, new)


@router.get("/tasks")
async def find_tasks(caller: Reader, asked: Annotated[wire.TaskSearch, Query()]) -> Page[wire.Task]:
    return await caller.read(board.find_tasks, asked)


@router.get("/tasks/{task_id}")
async def get_task(caller: Reader, task_id: str) -> TaskDetail:
    return await caller.read(detail.get_task, task_id)


@router.patch("/tasks/{task_id}")
async def change_task(caller: Participant, task_id: str, edit: wire.TaskChange) -> TaskDetail:
    return await caller.write(with_detail(change.change_task), task_id, edit)


@router.post("/tasks/{task_id}/claim")
async def claim_task(caller: Participant, task_id: str, _: Empty | None = None) -> TaskDetail:
    return await caller.write(with_detail(assign.claim_task), task_id)


@router.get("/tasks/{task_id}/history")
async def get_history(
    caller: Reader, task_id: str, asked: Annotated[wire.HistoryFilter, Query()]
) -> Page[Message]:
    return await caller.read(detail.get_history, task_id, asked)


@router.post("/tasks/{task_id}/checkpoints")
async def add_checkpoint(caller: Participant, task_id: str, new: wire.NewCheckpoint) -> Message:
    return await caller.write(progress.add_checkpoint, task_id, new)


@router.post("/tasks/{task_id}/artifacts")
async def add_artifact(caller: Participant, task_id: str, new: wire.NewArtifact) -> Message:
    return await caller.write(progress.add_artifact, task_id, new)


@router.post("/tasks/{task_id}/announcements")
async def make_announcement(
    caller: Participant, task_id: str, new: wire.NewAnnouncement
) -> Message:
    return await caller.write(announce.announce, task_id, new)


@router.patch("/tasks/{task_id}/output")
async def change_output(caller: Person, task_id: str, edit: wire.OutputChange) -> TaskDetail:
    return await caller.write(with_detail(watching.change_output), task_id, edit)


@router.put("/tasks/{task_id}/notifications")
async def set_notifications(caller: Person, task_id: str, edit: NotificationChange) -> TaskDetail:
    return await caller.write(with_detail(watching.set_notifications), task_id, edit)


@router.put("/tasks/{task_id}/watchers/{member_id}")
async def watch_task(
    caller: Participant, task_id: str, member_id: str, _: Empty | None = None
) -> TaskDetail:
    return await caller.write(with_detail(watching.set_watching), task_id, member_id, on=True)


@router.delete("/tasks/{task_id}/watchers/{member_id}")
async def unwatch_task(caller: Participant, task_id: str, member_id: str) -> TaskDetail:
    return await caller.write(with_detail(watching.set_watching), task_id, member_id, on=False)


@router.get("/conversations/{conversation_id}/targets")
async def list_targets(caller: Reader, conversation_id: str) -> Page[Target]:
    return await caller.read(targets.list_targets, conversation_id)


@router.put("/conversations/{conversation_id}/targets/{agent_id}")
async def set_target(
    caller: Person, conversation_id: str, agent_id: str, new: wire.NewTarget
) -> Target:
    return await caller.write(targets.set_target, conversation_id, agent_id, new)


@router.delete("/conversations/{conversation_id}/targets/{agent_id}", status_code=204)
async def clear_target(caller: Person, conversation_id: str, agent_id: str) -> None:
    await caller.write(targets.clear_target, conversation_id, agent_id)


@router.put("/conversations/{conversation_id}/focus")
async def set_focus(caller: Person, conversation_id: str, new: wire.NewTarget) -> Target:
    return await caller.write(targets.set_target, conversation_id, None, new)


@router.delete("/conversations/{conversation_id}/focus", status_code=204)
async def clear_focus(caller: Person, conversation_id: str) -> None:
    await caller.write(targets.clear_target, conversation_id, None)
