"""Adding a member, and changing what is known about one."""

import zoneinfo
from functools import cache
from typing import TypedDict, Unpack

from ally.protocol.events import MemberEvent, ProfileEvent
from ally.protocol.members import Language, Me, MemberKind, ProfileChange
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.events.log import EVERYONE, append_event, only
from ally.server.core.ids import new_id
from ally.server.core.names import clean_name, name_key
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import (
    access_member,
    find_by_handle,
    is_person,
    show_me,
    show_member,
)
from ally.server.people.tables import MemberRecord, members

LONGEST_HANDLE = 32
RESERVED_HANDLES = ("all", "online")


class MemberFields(TypedDict, total=False):
    """What a new member can have besides a handle and a name."""

    owner_id: str
    admin: bool
    timezone: str
    language: Language
    password_hash: str


class MemberChanges(TypedDict, total=False):
    """What can change in a member's row."""

    handle: str
    handle_key: str
    display_name: str
    timezone: str
    language: Language
    active: bool
    password_hash: str | None


def create_member(
    tx: Transaction,
    kind: MemberKind,
    handle: str,
    display_name: str | None = None,
    **details: Unpack[MemberFields],
) -> MemberRecord:
    handle = _free_handle(tx, handle)
    member = MemberRecord(
        id=new_id("mem"),
        workspace_id=tx.workspace_id,
        kind=kind,
        handle=handle,
        handle_key=name_key(handle),
        display_name=display_name or handle,
        created_at=tx.now,
        **details,
    )
    check_timezone(member.timezone)
    tx.add(members, member)
    append_event(tx, MemberEvent(type="member.created", data=show_member(member)), EVERYONE)
    return member


def change_profile(tx: Transaction, actor: Actor, change: ProfileChange) -> Me:
    """Change the actor's profile. A display name that only repeated the handle follows it."""
    member = access_member(tx, actor.member_id)
    check_expected(change, show_me(member))
    changes = change.model_dump(exclude_none=True, exclude={"expected"})
    if change.timezone:
        check_timezone(change.timezone)
    if change.handle:
        handle = _free_handle(tx, change.handle, holder=member)
        changes |= {"handle": handle, "handle_key": name_key(handle)}
        if member.display_name == member.handle:
            changes.setdefault("display_name", handle)
    return show_me(change_member(tx, member, **changes))


def change_member(
    tx: Transaction, member: MemberRecord, **changes: Unpack[MemberChanges]
) -> MemberRecord:
    changed = tx.change(members, member, **changes)
    if show_member(changed) != show_member(member):
        append_event(tx, MemberEvent(type="member.updated", data=show_member(changed)), EVERYONE)
    if is_person(member) and show_me(changed) != show_me(member):
        append_event(tx, ProfileEvent(data=show_me(changed)), only(member.id))
    return changed


def _free_handle(tx: Transaction, typed: str, holder: MemberRecord | None = None) -> str:
    handle = clean_name(typed, noun="handle", sigil="@", longest=LONGEST_HANDLE)
    if name_key(handle) in RESERVED_HANDLES:
        raise Invalid("reserved_handle", f"@{handle} addresses a whole channel. Choose another.")
    if find_by_handle(tx, handle) not in (None, holder):
        raise Conflict("handle_taken", f"@{handle} is taken. Choose another handle.")
    return handle


def check_timezone(name: str) -> None:
    if name != "UTC" and name not in _timezones():
        raise Invalid("bad_timezone", f"{name!r} is not a time zone. Use one like Asia/Shanghai.")


_timezones = cache(zoneinfo.available_timezones)
