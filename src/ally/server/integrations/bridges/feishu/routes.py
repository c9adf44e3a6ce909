"""Routes for the Feishu bridge."""

from ally.protocol.base import Empty, Page
from ally.protocol.bridges import Binding, FailedDelivery, LinkCode
from ally.protocol.feishu import Feishu, FeishuSetup
from ally.server.core.http.routers import api_router
from ally.server.integrations.bridges import accounts, chats
from ally.server.integrations.bridges.feishu import setup
from ally.server.integrations.bridges.feishu.tables import SERVICE
from ally.server.integrations.bridges.outbound import failures
from ally.server.people.actors import require_admin
from ally.server.people.callers import LastingPerson, Person

router = api_router("feishu")


@router.get("/feishu")
async def get_feishu(caller: Person) -> Feishu:
    return await caller.read(setup.get_feishu)


@router.put("/feishu")
async def set_up_feishu(caller: LastingPerson, asked: FeishuSetup) -> Feishu:
    require_admin(await caller.identify())
    return await caller.write(setup.set_up_app, asked, *await setup.check_app(asked))


@router.delete("/feishu", status_code=204)
async def remove_feishu(caller: Person) -> None:
    await caller.write(setup.remove_app)


@router.post("/feishu/link-codes")
async def create_feishu_link_code(caller: LastingPerson, _: Empty | None = None) -> LinkCode:
    return await caller.write(accounts.create_link_code)


@router.delete("/feishu/link", status_code=204)
async def unlink_feishu(caller: Person) -> None:
    await caller.write(accounts.unlink_account, SERVICE)


@router.get("/feishu/bindings")
async def list_feishu_bindings(caller: Person) -> Page[Binding]:
    return await caller.read(chats.list_bindings, SERVICE)


@router.delete("/feishu/bindings/{binding_id}", status_code=204)
async def end_feishu_binding(caller: Person, binding_id: str) -> None:
    await caller.write(chats.unbind_group, SERVICE, binding_id)


@router.get("/feishu/failures")
async def list_feishu_failures(caller: Person) -> Page[FailedDelivery]:
    return await caller.read(failures.list_failed, SERVICE)


@router.post("/feishu/failures/{delivery_id}/retry", status_code=204)
async def retry_feishu_delivery(caller: Person, delivery_id: str, _: Empty | None = None) -> None:
    await caller.write(failures.retry_failed, SERVICE, delivery_id)


@router.delete("/feishu/failures/{delivery_id}", status_code=204)
async def discard_feishu_delivery(caller: Person, delivery_id: str) -> None:
    await caller.write(failures.discard_failed, SERVICE, delivery_id)
