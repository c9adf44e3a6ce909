"""Routes for summaries."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Page
from ally.protocol.reports import NewSubscription, Period, ProjectStatus, Report, Subscription
from ally.protocol.usage import ModelName, NewPrice, Price, Usage, UsageFilter
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, WorkspaceReader
from ally.server.runs.usage import prices
from ally.server.tasks.reports import compose, overview, subscriptions, usage

router = api_router("reports")


@router.get("/usage")
async def get_usage(caller: WorkspaceReader, asked: Annotated[UsageFilter, Query()]) -> Usage:
    return await caller.read(usage.get_usage, asked)


@router.get("/prices")
async def list_prices(caller: WorkspaceReader) -> Page[Price]:
    return await caller.read(prices.list_prices)


@router.put("/prices")
async def set_price(caller: Person, new: NewPrice) -> Price:
    return await caller.write(prices.set_price, new)


@router.delete("/prices", status_code=204)
async def clear_price(caller: Person, model: ModelName) -> None:
    await caller.write(prices.clear_price, model)


@router.get("/overview")
async def get_overview(caller: WorkspaceReader) -> Page[ProjectStatus]:
    return await caller.read(overview.get_overview)


@router.get("/conversations/{conversation_id}/report")
async def report_on_channel(
    caller: WorkspaceReader, conversation_id: str, period: Period = Period.DAILY
) -> Report:
    return await caller.read(compose.report_on_channel, conversation_id, period)


@router.get("/projects/{project_id}/report")
async def report_on_project(
    caller: Person, project_id: str, period: Period = Period.DAILY
) -> Report:
    return await caller.read(compose.report_on_project, project_id, period)


@router.get("/tasks/{task_id}/report")
async def report_on_task(caller: WorkspaceReader, task_id: str) -> Report:
    return await caller.read(compose.report_on_task, task_id)


@router.get("/reports")
async def list_subscriptions(caller: Person) -> Page[Subscription]:
    return await caller.read(subscriptions.list_subscriptions)


@router.post("/reports")
async def subscribe(caller: Person, new: NewSubscription) -> Subscription:
    return await caller.write(subscriptions.subscribe, new)


@router.delete("/reports/{subscription_id}", status_code=204)
async def unsubscribe(caller: Person, subscription_id: str) -> None:
    await caller.write(subscriptions.unsubscribe, subscription_id)
