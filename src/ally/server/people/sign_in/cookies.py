"""A browser's cookie: whom it stands for, and giving it to someone who has signed in."""

from contextlib import suppress
from functools import partial

from fastapi import Request, Response

from ally.protocol.members import Me, SignedIn
from ally.server.core.errors import Conflict, Unauthenticated
from ally.server.core.http.requests import Backend, cookie_name
from ally.server.core.settings import DAY
from ally.server.people import tokens
from ally.server.people.callers import READING, Caller, cookie_of
from ally.server.people.queries import get_me

COOKIE_SECONDS = 400 * DAY  # The longest that browsers allow.


def token_name(request: Request) -> str:
    return tokens.BROWSER if "origin" in request.headers else tokens.TERMINAL


async def find_replaced(backend: Backend, request: Request, member_id: str | None) -> Me | None:
    """Find whom this browser is signed in as, if that is someone other than this member."""
    if holder := await _holder(backend, request):
        with suppress(Unauthenticated):  # The cookie has outlived its token.
            me = await holder.read(get_me)
            return None if me.id == member_id else me
    return None


async def check_replaces_nobody(backend: Backend, request: Request, member_id: str | None) -> None:
    if replaced := await find_replaced(backend, request, member_id):
        raise Conflict(
            "already_signed_in",
            f"This browser is signed in as @{replaced.handle}, and the link is for someone else. "
            "Open it in a private window, or reload this page to switch.",
        )


async def give_cookie(
    backend: Backend, request: Request, response: Response, signed_in: SignedIn
) -> SignedIn:
    """Set the cookie, and sign out whoever else had it. Only browsers say their origin.

    Their open tabs would otherwise go on showing one person and acting as another, and their
    notifications would go on arriving.
    """
    origin = request.headers.get("origin")
    if not origin:
        return signed_in
    holder = await _holder(backend, request)
    if holder and await find_replaced(backend, request, signed_in.member.id):
        # Not as the holder's write, which a rate limit could refuse after the link is spent.
        with suppress(Unauthenticated):
            await backend.database.write(
                holder.secret.workspace_id,
                lambda tx: tokens.sign_out(tx, holder.authenticate(tx, holder.secret)),
            )
    response.set_cookie(
        cookie_name(request),
        signed_in.token,
        max_age=COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=origin.startswith("https:"),
    )
    return signed_in


async def _holder(backend: Backend, request: Request) -> Caller | None:
    secret = await cookie_of(backend, request)
    authenticate = partial(tokens.authenticate_person, needs=READING)
    return Caller(backend, secret, authenticate) if secret else None
