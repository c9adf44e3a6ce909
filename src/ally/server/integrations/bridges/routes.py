"""The routes that every service has. Its own add those that read and set up its app."""

from fastapi import APIRouter
from sqlalchemy import Table

from ally.protocol.base import Empty, Page
from ally.protocol.bridges import Binding, FailedDelivery, LinkCode
from ally.server.core.http.routers import api_router
from ally.server.integrations.bridges import accounts, chats
from ally.server.integrations.bridges.lifecycle import remove_bridge
from ally.server.integrations.bridges.outbound import failures
from ally.server.people.callers import LastingPerson, Person


def bridge_router(service: str, apps: Table) -> APIRouter:
    name = service.lower()
    router = api_router(name, prefix=f"/{name}")

    @router.delete("", name=f"remove_{name}", status_code=204)
    async def remove(caller: Person) -> None:
        await caller.write(remove_bridge, service, apps)

    @router.post("/link-codes", name=f"create_{name}_link_code")
    async def create_link_code(caller: LastingPerson, _: Empty | None = None) -> LinkCode:
        return await caller.write(accounts.create_link_code)

    @router.delete("/link", name=f"unlink_{name}", status_code=204)
    async def unlink(caller: Person) -> None:
        await caller.write(accounts.unlink_account, service)

    @router.get("/bindings", name=f"list_{name}_bindings")
    async def list_bindings(caller: Person) -> Page[Binding]:
        return await caller.read(chats.list_bindings, service)

    @router.delete("/bindings/{binding_id}", name=f"end_{name}_binding", status_code=204)
    async def end_binding(caller: Person, binding_id: str) -> None:
        await caller.write(chats.unbind_group, service, binding_id)

    @router.get("/failures", name=f"list_{name}_failures")
    async def list_failures(caller: Person) -> Page[FailedDelivery]:
        return await caller.read(failures.list_failed, service)

    @router.post("/failures/{delivery_id}/retry", name=f"retry_{name}_delivery", status_code=204)
    async def retry_delivery(caller: Person, delivery_id: str, _: Empty | None = None) -> None:
        await caller.write(failures.retry_failed, service, delivery_id)

    @router.delete("/failures/{delivery_id}", name=f"discard_{name}_delivery", status_code=204)
    async def discard_delivery(caller: Person, delivery_id: str) -> None:
        await caller.write(failures.discard_failed, service, delivery_id)

    return router
