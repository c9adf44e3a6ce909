"""Routes for signing in and out."""

from fastapi import Request, Response

from ally import __version__
from ally.protocol.base import Empty
from ally.protocol.members import (
    Joining,
    LinkPreview,
    LinkPurpose,
    LinkSignIn,
    LinkToPreview,
    PasswordSignIn,
    ServerInfo,
    SignedIn,
)
from ally.server.core.database import Database
from ally.server.core.http.requests import CurrentBackend, cookie_name
from ally.server.core.http.routers import api_router
from ally.server.core.ids import Secret
from ally.server.core.names import name_key
from ally.server.people import one_time_links, passwords, tokens
from ally.server.people.callers import Person
from ally.server.people.queries import find_by_handle, workspace_ids
from ally.server.people.sign_in import by_link, cookies
from ally.server.people.tables import MemberRecord, OneTimeLinkRecord

router = api_router("signing in")


@router.get("/server")
async def get_server(backend: CurrentBackend) -> ServerInfo:
    several = len(await backend.database.read_all_workspaces(workspace_ids)) > 1
    banner = backend.database.settings.banner
    return ServerInfo(version=__version__, banner=banner, several_workspaces=several)


@router.post("/sign-in")
async def sign_in(
    backend: CurrentBackend, request: Request, response: Response, given: PasswordSignIn
) -> SignedIn:
    person = await _find_account(backend.database, given)
    # The try is charged first, so that guesses sent all at once count too.
    account = person.id if person else name_key(given.handle)
    tries = (account, request.client.host if request.client else None)
    backend.limits.sign_ins.spend(tries)
    if not await passwords.is_password_of(person, given.password) or person is None:
        raise passwords.bad_sign_in()
    backend.limits.sign_ins.forgive(tries)
    signed_in = await backend.database.write(
        person.workspace_id, lambda tx: passwords.sign_in(tx, person, cookies.token_name(request))
    )
    return await cookies.give_cookie(backend, request, response, signed_in)


@router.post("/sign-in/link/preview")
async def preview_link(
    backend: CurrentBackend, request: Request, given: LinkToPreview
) -> LinkPreview:
    code = one_time_links.parse_code(given.code)
    link = await _read_link(backend.database, code, *LinkPurpose)
    replaced = await cookies.find_replaced(backend, request, link.signs_in_id)
    return await backend.database.read(
        code.workspace_id, lambda tx: one_time_links.show_one_time_link(tx, link, replaced)
    )


@router.post("/sign-in/link")
async def sign_in_by_link(
    backend: CurrentBackend, request: Request, response: Response, given: LinkSignIn
) -> SignedIn:
    code = one_time_links.parse_code(given.code)
    link = await _read_link(backend.database, code, LinkPurpose.SIGN_IN, LinkPurpose.RESET)
    if not given.switch_account:
        await cookies.check_replaces_nobody(backend, request, link.signs_in_id)
    signed_in = await backend.database.write(
        code.workspace_id,
        lambda tx: by_link.sign_in_by_link(tx, code, cookies.token_name(request)),
    )
    return await cookies.give_cookie(backend, request, response, signed_in)


@router.post("/join")
async def join(
    backend: CurrentBackend, request: Request, response: Response, given: Joining
) -> SignedIn:
    database, code = backend.database, one_time_links.parse_code(given.code)
    invite = await _read_link(database, code, LinkPurpose.INVITE)
    if not given.switch_account:
        await cookies.check_replaces_nobody(backend, request, invite.signs_in_id)
    hashed = await passwords.hash_password(given.password)
    signed_in = await database.write(
        code.workspace_id,
        lambda tx: by_link.join(tx, code, given, hashed, cookies.token_name(request)),
    )
    return await cookies.give_cookie(backend, request, response, signed_in)


@router.post("/sign-out", status_code=204)
async def sign_out(
    caller: Person, request: Request, response: Response, _: Empty | None = None
) -> None:
    await caller.write(tokens.sign_out)
    response.delete_cookie(cookie_name(request))


async def _read_link(database: Database, code: Secret, *purposes: LinkPurpose) -> OneTimeLinkRecord:
    return await database.read(
        code.workspace_id, lambda tx: one_time_links.access_one_time_link(tx, code, *purposes)
    )


async def _find_account(database: Database, given: PasswordSignIn) -> MemberRecord | None:
    found = await database.read_all_workspaces(
        lambda connection: workspace_ids(connection, given.workspace)
    )
    if not found:
        return None
    return await database.read(found[0], lambda tx: find_by_handle(tx, given.handle))
