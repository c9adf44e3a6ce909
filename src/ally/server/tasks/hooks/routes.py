"""Routes for hooks, and the one that their URLs lead to."""

from typing import Annotated

from fastapi import Query, Request

from ally.protocol.base import Empty, Page
from ally.protocol.hooks import (
    Hook,
    HookChange,
    HookDelivery,
    HookDeliveryDetail,
    HookReceipt,
    NewHook,
    RevealedHook,
)
from ally.protocol.schedules import ScheduleFilter
from ally.server.core.http.requests import CurrentBackend
from ally.server.core.http.routers import api_router
from ally.server.people.callers import LastingPerson, Person, WorkspaceReader
from ally.server.tasks.hooks import deliver, intake, queries, register

router = api_router("hooks")


@router.get("/hooks")
async def list_hooks(
    caller: WorkspaceReader, asked: Annotated[ScheduleFilter, Query()]
) -> Page[Hook]:
    return await caller.read(queries.list_hooks, asked)


@router.post("/hooks")
async def create_hook(caller: LastingPerson, new: NewHook) -> RevealedHook:
    return await caller.write(register.create_hook, new)


@router.get("/hooks/{hook_id}")
async def get_hook(caller: WorkspaceReader, hook_id: str) -> Hook:
    return await caller.read(queries.get_hook, hook_id)


@router.patch("/hooks/{hook_id}")
async def change_hook(caller: Person, hook_id: str, change: HookChange) -> RevealedHook:
    return await caller.write(register.change_hook, hook_id, change)


@router.delete("/hooks/{hook_id}", status_code=204)
async def cancel_hook(caller: Person, hook_id: str) -> None:
    await caller.write(register.cancel_hook, hook_id)


@router.post("/hooks/{hook_id}/rotate")
async def rotate_hook(caller: LastingPerson, hook_id: str, _: Empty | None = None) -> RevealedHook:
    return await caller.write(register.rotate_hook, hook_id)


@router.get("/hooks/{hook_id}/deliveries")
async def list_hook_deliveries(
    caller: WorkspaceReader, hook_id: str, before: str | None = None, limit: int | None = None
) -> Page[HookDelivery]:
    return await caller.read(queries.list_deliveries, hook_id, before, limit)


@router.get("/hooks/{hook_id}/deliveries/{hook_delivery_id}")
async def get_hook_delivery(
    caller: Person, hook_id: str, hook_delivery_id: str
) -> HookDeliveryDetail:
    return await caller.read(queries.get_delivery, hook_id, hook_delivery_id)


@router.post("/hooks/{hook_id}/deliveries/{hook_delivery_id}/replay")
async def replay_hook_delivery(
    caller: Person, hook_id: str, hook_delivery_id: str, _: Empty | None = None
) -> HookDelivery:
    return await caller.write(deliver.replay_delivery, hook_id, hook_delivery_id)


@router.post("/deliver/{secret}", openapi_extra={"security": []})
async def deliver_to_hook(backend: CurrentBackend, request: Request, secret: str) -> HookReceipt:
    """A hook's URL. It takes any JSON, form or text, and no token."""
    return await intake.receive(backend, secret, request.headers, await request.body())
