"""Routes by which a browser asks for Web Push."""

from ally.protocol.push import NewPushSubscription, PushKey
from ally.server.core.http.routers import api_router
from ally.server.integrations.push import keys, subscribe
from ally.server.people.callers import LastingPerson, Person

router = api_router("push")


@router.get("/push/key")
async def get_push_key(caller: Person) -> PushKey:
    return await caller.read(keys.get_push_key)


@router.put("/push/subscription", status_code=204)
async def subscribe_to_push(caller: LastingPerson, new: NewPushSubscription) -> None:
    await caller.write(subscribe.subscribe, new)


@router.delete("/push/subscription", status_code=204)
async def unsubscribe_from_push(caller: Person) -> None:
    await caller.write(subscribe.unsubscribe)
