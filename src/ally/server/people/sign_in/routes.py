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
    NewTerminalSignIn,
    PasswordSignIn,
    ServerInfo,
    SignedIn,
    SignInMethods,
    TerminalAnswer,
    TerminalCode,
    TerminalPoll,
    TerminalSignIn,
)
from ally.server.core.database import Database
from ally.server.core.errors import NotFound
from ally.server.core.http.requests import (
    CurrentBackend,
    client_address,
    cookie_name,
    limit_stranger,
)
from ally.server.core.http.routers import api_router
from ally.server.core.ids import Secret
from ally.server.core.names import name_key
from ally.server.people import one_time_links, passwords, tokens
from ally.server.people.callers import LastingPerson, Person
from ally.server.people.methods import check_passwords_on, sign_in_methods
from ally.server.people.queries import find_by_handle, find_workspace_id, workspace_ids
from ally.server.people.sign_in import by_link, cookies, terminals
from ally.server.people.tables import MemberRecord, OneTimeLinkRecord

router = api_router("signing in")


@router.get("/server")
async def get_server(backend: CurrentBackend, workspace: str | None = None) -> ServerInfo:
    database = backend.database
    found = await find_workspace_id(database, workspace)
    return ServerInfo(
        version=__version__,
        banner=database.settings.banner,
        several_workspaces=len(await database.read_all_workspaces(workspace_ids)) > 1,
        methods=await database.read(found, sign_in_methods) if found else SignInMethods(),
    )


@router.post("/sign-in")
async def sign_in(
    backend: CurrentBackend, request: Request, response: Response, given: PasswordSignIn
) -> SignedIn:
    person = await _find_account(backend.database, given)
    # The try is charged first, so that guesses sent all at once count too.
    account = person.id if person else name_key(given.handle)
    tries = (account, client_address(backend, request))
    backend.limits.sign_ins.spend(tries)
    backend.limits.sign_ins_from_anywhere.spend(account)
    if not await passwords.is_password_of(person, given.password) or person is None:
        raise passwords.bad_sign_in()
    backend.limits.sign_ins.forgive(tries)
    backend.limits.sign_ins_from_anywhere.forgive(account)
    signed_in = await backend.database.write(
        person.workspace_id,
        lambda tx: passwords.sign_in_by_password(tx, person, cookies.token_name(request)),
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


@router.post("/sign-in/terminal")
async def begin_terminal_sign_in(
    backend: CurrentBackend, request: Request, given: NewTerminalSignIn
) -> TerminalSignIn:
    limit_stranger(backend, request)
    if (workspace_id := await find_workspace_id(backend.database, given.workspace)) is None:
        raise NotFound("workspace")
    return await backend.database.write(workspace_id, terminals.begin_sign_in)


@router.post("/sign-in/terminal/confirm", status_code=204)
async def confirm_terminal_sign_in(caller: LastingPerson, given: TerminalCode) -> None:
    caller.backend.limits.sign_ins.spend(("terminal", (await caller.identify()).member_id))
    await caller.write(terminals.confirm_sign_in, given.code)


@router.post("/sign-in/terminal/poll")
async def poll_terminal_sign_in(backend: CurrentBackend, given: TerminalPoll) -> TerminalAnswer:
    if (secret := Secret.parse(given.secret)) is None:
        raise terminals.expired()
    database, workspace_id = backend.database, secret.workspace_id
    if not await database.read(workspace_id, lambda tx: terminals.is_confirmed(tx, secret)):
        return TerminalAnswer(signed_in=None)
    signed_in = await database.write(workspace_id, lambda tx: terminals.finish_sign_in(tx, secret))
    return TerminalAnswer(signed_in=signed_in)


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
    if (workspace_id := await find_workspace_id(database, given.workspace)) is None:
        return None
    # Before the password is looked at, so that the answer does not tell whether it is right.
    await database.read(workspace_id, check_passwords_on)
    return await database.read(workspace_id, lambda tx: find_by_handle(tx, given.handle))
