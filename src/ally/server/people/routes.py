"""Routes for oneself, one's tokens, workspaces and their members, and the audit log."""

from ally.protocol.address import PhoneLink
from ally.protocol.audit import AuditEntry
from ally.protocol.base import Empty, Page
from ally.protocol.members import (
    Link,
    Me,
    Member,
    NewWorkspace,
    PasswordChange,
    PasswordReset,
    ProfileChange,
    Token,
    Workspace,
)
from ally.server.core.errors import Forbidden
from ally.server.core.http.routers import api_router
from ally.server.people import (
    audit,
    deactivation,
    methods,
    one_time_links,
    passwords,
    phone_links,
    profiles,
    queries,
    resets,
    tokens,
    workspaces,
)
from ally.server.people.callers import LastingPerson, Person, Reader

router = api_router("members")


@router.get("/workspace")
async def get_workspace(caller: Reader) -> Workspace:
    return await caller.read(queries.get_workspace)


@router.get("/me")
async def get_me(caller: Reader) -> Me:
    return await caller.read(queries.get_me)


@router.patch("/me")
async def change_profile(caller: Person, change: ProfileChange) -> Me:
    return await caller.write(profiles.change_profile, change)


@router.put("/me/password")
async def change_password(caller: LastingPerson, change: PasswordChange) -> Me:
    await caller.read(lambda tx, _: methods.check_passwords_on(tx))
    member = await caller.read(lambda tx, actor: queries.access_member(tx, actor.member_id))
    if member.password_hash is not None:
        caller.backend.limits.sign_ins.spend(member.id)
        if not await passwords.is_password_of(member, change.current_password or ""):
            raise Forbidden("wrong_password", "The current password is wrong.")
    password_hash = await passwords.hash_password(change.password)
    return await caller.write(
        passwords.set_password, member, password_hash, revoke_tokens=change.revoke_tokens
    )


@router.post("/me/sign-in-links")
async def create_sign_in_link(caller: LastingPerson, _: Empty | None = None) -> Link:
    return await caller.write(one_time_links.create_sign_in_link)


@router.post("/me/phone-links")
async def create_phone_link(caller: LastingPerson, _: Empty | None = None) -> PhoneLink:
    return await caller.write(phone_links.create_phone_link)


@router.get("/me/token")
async def get_current_token(caller: Reader) -> Token:
    return await caller.read(tokens.get_current_token)


@router.get("/tokens")
async def list_tokens(caller: Person) -> Page[Token]:
    return await caller.read(tokens.list_tokens)


@router.delete("/tokens/{token_id}", status_code=204)
async def revoke_token(caller: Person, token_id: str) -> None:
    await caller.write(tokens.revoke_token, token_id)


@router.get("/members")
async def list_members(caller: Reader) -> Page[Member]:
    return await caller.read(queries.list_members)


@router.post("/invites")
async def create_invite(caller: LastingPerson, _: Empty | None = None) -> Link:
    return await caller.write(one_time_links.create_invite)


@router.post("/workspaces")
async def create_workspace(caller: LastingPerson, new: NewWorkspace) -> Link:
    return await workspaces.create_workspace(caller, new.name)


@router.post("/members/{member_id}/password-reset")
async def create_password_reset(
    caller: LastingPerson, member_id: str, reset: PasswordReset | None = None
) -> Link:
    return await caller.write(resets.create_password_reset, member_id, reset or PasswordReset())


@router.post("/members/{member_id}/deactivate")
async def deactivate_member(caller: Person, member_id: str, _: Empty | None = None) -> Member:
    return await caller.write(deactivation.deactivate_member, member_id)


@router.post("/members/{member_id}/reactivate")
async def reactivate_member(caller: Person, member_id: str, _: Empty | None = None) -> Member:
    return await caller.write(deactivation.reactivate_member, member_id)


@router.get("/audit")
async def list_audit(
    caller: Person, before: str | None = None, limit: int | None = None
) -> Page[AuditEntry]:
    return await caller.read(audit.read_audit, before, limit)
