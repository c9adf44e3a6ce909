"""Routes for scheduled tasks."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Empty, Page
from ally.protocol.schedules import (
    Firing,
    NewSchedule,
    Schedule,
    ScheduleChange,
    ScheduleFilter,
    Times,
    TimesWanted,
)
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, WorkspaceReader
from ally.server.tasks.schedules import queries, register

router = api_router("schedules")


@router.get("/schedules")
async def list_schedules(
    caller: WorkspaceReader, asked: Annotated[ScheduleFilter, Query()]
) -> Page[Schedule]:
    return await caller.read(queries.list_schedules, asked)


@router.post("/schedules")
async def create_schedule(caller: Person, new: NewSchedule) -> Schedule:
    return await caller.write(register.create_schedule, new)


@router.post("/schedules/preview")
async def preview_times(caller: Person, wanted: TimesWanted) -> Times:
    return await caller.read(register.preview_times, wanted)


@router.get("/schedules/{schedule_id}")
async def get_schedule(caller: WorkspaceReader, schedule_id: str) -> Schedule:
    return await caller.read(queries.get_schedule, schedule_id)


@router.patch("/schedules/{schedule_id}")
async def change_schedule(caller: Person, schedule_id: str, change: ScheduleChange) -> Schedule:
    return await caller.write(register.change_schedule, schedule_id, change)


@router.delete("/schedules/{schedule_id}", status_code=204)
async def cancel_schedule(caller: Person, schedule_id: str) -> None:
    await caller.write(register.cancel_schedule, schedule_id)


@router.post("/schedules/{schedule_id}/run")
async def run_schedule(caller: Person, schedule_id: str, _: Empty | None = None) -> Firing:
    return await caller.write(register.run_now, schedule_id)


@router.get("/schedules/{schedule_id}/firings")
async def list_firings(
    caller: WorkspaceReader, schedule_id: str, limit: int | None = None
) -> Page[Firing]:
    return await caller.read(queries.list_firings, schedule_id, limit)
