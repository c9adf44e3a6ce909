"""Routes for the server's address."""

from fastapi import Request

from ally.protocol.address import Address, NewAddress, Probe
from ally.server.core.http.requests import CurrentBackend
from ally.server.core.http.routers import api_router
from ally.server.ops.address import remember
from ally.server.people.callers import LastingPerson, Person

router = api_router("operations")


@router.get("/address")
async def get_address(caller: Person) -> Address:
    return await caller.read(remember.get_address)


@router.put("/address")
async def remember_address(caller: LastingPerson, new: NewAddress) -> Address:
    """The server calls no address. Compare `/address/probe` there and here first."""
    return await caller.write(remember.remember_address, new)


@router.delete("/address")
async def forget_address(caller: LastingPerson) -> Address:
    return await caller.write(remember.forget_address)


@router.get("/address/probe")
async def probe_address(backend: CurrentBackend, request: Request) -> Probe:
    """It takes no token, so that none is sent to an address that may be someone else's."""
    return Probe(instance=backend.instance, client=request.client.host if request.client else None)
