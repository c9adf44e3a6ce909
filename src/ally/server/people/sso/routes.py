"""Routes for single sign-on. They load Authlib only once they are called."""

from fastapi import Request, Response

from ally.protocol.base import Empty
from ally.protocol.members import SignedIn
from ally.protocol.sso import (
    Sso,
    SsoChange,
    SsoJoining,
    SsoResult,
    SsoReturn,
    SsoSetup,
    SsoStart,
    SsoStarted,
)
from ally.server.core.http.requests import CurrentBackend, limit_stranger
from ally.server.core.http.routers import api_router
from ally.server.core.ids import Secret
from ally.server.people.callers import LastingPerson, Person
from ally.server.people.methods import no_provider
from ally.server.people.one_time_links import parse_code
from ally.server.people.queries import find_workspace_id
from ally.server.people.sign_in import cookies
from ally.server.people.sso import accounts, arrival, attempts, setup
from ally.server.people.tables import ProviderRecord

router = api_router("single sign-on")


@router.get("/sso")
async def get_sso(caller: Person) -> Sso:
    return await caller.read(setup.get_sso)


@router.put("/sso")
async def set_up_sso(caller: LastingPerson, given: SsoSetup) -> Sso:
    proposed, redirect_uri = await caller.read(setup.propose_provider, given)
    from ally.server.people.sso.oidc import try_provider  # noqa: PLC0415

    return await caller.write(setup.set_provider, await try_provider(proposed, redirect_uri))


@router.patch("/sso")
async def change_sso(caller: LastingPerson, change: SsoChange) -> Sso:
    return await caller.write(setup.change_sso, change)


@router.delete("/sso", status_code=204)
async def remove_sso(caller: LastingPerson) -> None:
    await caller.write(setup.remove_provider)


@router.post("/me/sso")
async def link_sso_account(
    caller: LastingPerson, request: Request, _: Empty | None = None
) -> SsoStarted:
    attempts.check_origin(caller.backend.database.settings, request.headers.get("origin"))
    secret = Secret.new(caller.secret.workspace_id)
    begun = await caller.write(
        lambda tx, actor: attempts.begin_attempt(tx, secret, token_id=actor.token_id)
    )
    return await _send_off(secret, *begun)


@router.delete("/me/sso", status_code=204)
async def unlink_sso_account(caller: Person) -> None:
    await caller.write(accounts.unlink_own_account)


@router.post("/sso/start")
async def start_sso(backend: CurrentBackend, request: Request, given: SsoStart) -> SsoStarted:
    limit_stranger(backend, request)
    database, code = backend.database, parse_code(given.code) if given.code else None
    attempts.check_origin(database.settings, request.headers.get("origin"))
    workspace_id = code.workspace_id if code else await find_workspace_id(database, given.workspace)
    if workspace_id is None:
        raise no_provider()
    secret = Secret.new(workspace_id)
    begun = await database.write(
        workspace_id, lambda tx: attempts.begin_attempt(tx, secret, code=code)
    )
    return await _send_off(secret, *begun)


@router.post("/sso/finish")
async def finish_sso(
    backend: CurrentBackend, request: Request, response: Response, given: SsoReturn
) -> SsoResult:
    limit_stranger(backend, request)
    database, secret = backend.database, attempts.parse_attempt(given.attempt)
    answer = await database.write(
        secret.workspace_id, lambda tx: attempts.take_answer(tx, secret, given.url)
    )
    from ally.server.people.sso.oidc import identify  # noqa: PLC0415

    identity = await identify(answer)
    result = await database.write(
        secret.workspace_id,
        lambda tx: arrival.arrive(tx, answer.attempt, identity, cookies.token_name(request)),
    )
    if result.signed_in:
        await cookies.give_cookie(backend, request, response, result.signed_in)
    return result


@router.post("/sso/join")
async def join_by_sso(
    backend: CurrentBackend, request: Request, response: Response, given: SsoJoining
) -> SignedIn:
    limit_stranger(backend, request)
    secret = attempts.parse_attempt(given.attempt)
    signed_in = await backend.database.write(
        secret.workspace_id, lambda tx: arrival.join(tx, secret, given, cookies.token_name(request))
    )
    return await cookies.give_cookie(backend, request, response, signed_in)


async def _send_off(
    secret: Secret, provider: ProviderRecord, challenge: attempts.Challenge
) -> SsoStarted:
    from ally.server.people.sso.oidc import authorization_url  # noqa: PLC0415

    return SsoStarted(url=await authorization_url(provider, challenge), attempt=secret.text)
