"""Giving a grant, and ending one."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, or_, select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.events import GrantEvent
from ally.protocol.sharing import Grant, GrantTerms
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.queries import at_or_above
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.sharing.coverage import granting_owners
from ally.server.chat.sharing.tables import GrantRecord, grants, scope_executions
from ally.server.core.errors import Invalid, NotFound
from ally.server.core.events.log import append_event, only
from ally.server.core.facts import AccessNarrowed
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.queries import access_member, is_person


def share(
    tx: Transaction, actor: Actor, conversation_id: str, person_id: str, terms: GrantTerms
) -> Grant:
    """Give a person a grant in a conversation, or set a new expiry on their active one.

    After a gap it is a new grant, which does not cover the gap.
    """
    conversation = access_conversation(tx, actor, conversation_id)
    person = access_member(tx, person_id)
    if not (is_person(person) and person.active) or person.id == actor.member_id:
        raise Invalid("not_a_collaborator", "A grant names another person, who is active.")
    if terms.expires_at and terms.expires_at <= tx.now:
        raise Invalid("expiry_in_past", "`expires_at` has passed. Give a later time, or none.")
    place = {"conversation": conversation.id, "expires_at": terms.expires_at}
    audit(tx, actor.member_id, Audited.GRANT_GIVEN, person.id, **place)
    for grant in _active(tx, *_given(actor, conversation.id, person.id)):
        return _announce(tx, "grant.updated", tx.change(grants, grant, expires_at=terms.expires_at))
    row = {
        "id": new_id("gra"),
        "scope_execution_id": _scope_execution(tx, actor, conversation.id),
        "person_id": person.id,
        "created_at": tx.now,
        "start_position": tx.position + 1,
        "expires_at": terms.expires_at,
    }
    tx.insert(grants, row)
    return _announce(tx, "grant.created", _grants_where(tx, grants.c.id == row["id"])[0])


def unshare(tx: Transaction, actor: Actor, conversation_id: str, person_id: str) -> None:
    conversation = access_conversation(tx, actor, conversation_id)
    _end(tx, actor.member_id, *_given(actor, conversation.id, access_member(tx, person_id).id))


def end_grant(tx: Transaction, actor: Actor, grant_id: str) -> None:
    """End a grant, as its owner or as its person."""
    which = (grants.c.id == grant_id, _involves(actor.member_id))
    if not _grants_where(tx, *which):
        raise NotFound("grant")
    _end(tx, actor.member_id, *which)


def end_grants_of(
    tx: Transaction, person_id: str, home_id: str | None = None, *, by_id: str
) -> None:
    """End the grants given by or to a person, in one channel or everywhere."""
    below = select(conversations.c.id).where(conversations.c.home_id == home_id)
    place = [scope_executions.c.conversation_id.in_(below)] if home_id else []
    _end(tx, by_id, _involves(person_id), *place)


def list_grants(tx: Transaction, actor: Actor, conversation_id: str) -> Page[Grant]:
    """List the grants by or to the actor that cover a conversation, or once did. Newest first."""
    conversation = access_conversation(tx, actor, conversation_id)
    covering = scope_executions.c.conversation_id.in_(at_or_above(conversation.id))
    return Page(
        items=[_show(tx, g) for g in _grants_where(tx, covering, _involves(actor.member_id))]
    )


def grants_covering(
    tx: Transaction, actor: Actor, person_id: str, conversation_id: str, position: int, at: datetime
) -> Page[Grant]:
    """List the grants by or to the actor that covered a person at one point of the log."""
    covering = granting_owners(person_id, conversation_id, position, at)
    ids = tx.scalars(covering.with_only_columns(grants.c.id, maintain_column_froms=True))
    found = _grants_where(tx, grants.c.id.in_(ids), _involves(actor.member_id))
    return Page(items=[_show(tx, grant) for grant in found])


def _end(tx: Transaction, by_id: str, *which: ColumnElement[bool]) -> None:
    for grant in _active(tx, *which):
        end = {"ended_at": tx.now, "end_position": tx.position + 1, "ended_by_id": by_id}
        _announce(tx, "grant.updated", tx.change(grants, grant, **end))
        given = {"owner": grant.owner_id, "conversation": grant.conversation_id}
        audit(tx, by_id, Audited.GRANT_ENDED, grant.person_id, **given)
        tx.record(AccessNarrowed())


def _scope_execution(tx: Transaction, actor: Actor, conversation_id: str) -> str:
    scope = {"owner_id": actor.member_id, "conversation_id": conversation_id}
    found: str | None = tx.scalar(select(scope_executions.c.id).filter_by(**scope))
    if found is None:
        found = new_id("sco")
        tx.insert(scope_executions, {"id": found, **scope})
    return found


def _given(actor: Actor, conversation_id: str, person_id: str) -> list[ColumnElement[bool]]:
    return [
        scope_executions.c.owner_id == actor.member_id,
        scope_executions.c.conversation_id == conversation_id,
        grants.c.person_id == person_id,
    ]


def _involves(person_id: str) -> ColumnElement[bool]:
    return or_(scope_executions.c.owner_id == person_id, grants.c.person_id == person_id)


def _active(tx: Transaction, *which: ColumnElement[bool]) -> list[GrantRecord]:
    return [grant for grant in _grants_where(tx, *which) if grant.is_active(tx.now)]


def _grants_where(tx: Transaction, *which: ColumnElement[bool]) -> list[GrantRecord]:
    query = select(grants, scope_executions.c.owner_id, scope_executions.c.conversation_id)
    query = query.join_from(grants, scope_executions).where(*which)
    return tx.all(GrantRecord, query.order_by(grants.c.start_position.desc()))


def _announce(
    tx: Transaction, kind: Literal["grant.created", "grant.updated"], grant: GrantRecord
) -> Grant:
    shown = _show(tx, grant)
    append_event(tx, GrantEvent(type=kind, data=shown), only(grant.owner_id, grant.person_id))
    return shown


def _show(tx: Transaction, grant: GrantRecord) -> Grant:
    return Grant.model_validate({**vars(grant), "active": grant.is_active(tx.now)})
