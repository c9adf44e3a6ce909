"""Linking a user of a service to a person, by a code that works once."""

import hashlib
import re
import secrets

from sqlalchemy import ColumnElement, select

from ally.protocol.audit import Audited
from ally.protocol.bridges import LinkCode
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.chats import (
    agents_to_use,
    chats_where,
    end_chat,
    find_bridge,
    use_in_private,
)
from ally.server.integrations.bridges.outbox import Envelope, answering, drop, say
from ally.server.integrations.bridges.service import Arrival
from ally.server.integrations.bridges.tables import (
    AccountRecord,
    BridgeRecord,
    accounts,
    bridges,
    chats,
    link_codes,
    outbox_items,
)
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.queries import access_member, actor_for_person
from ally.server.people.tables import members

CODE_SECONDS = 10 * MINUTE
# No two of these look alike. Twelve of them hold 59 bits, which a chat is far too slow to guess.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE = re.compile(rf"(?<![\w-])ALLY(?:-[{_LETTERS}]{{4}}){{3}}(?![\w-])", re.ASCII)


def create_link_code(tx: Transaction, actor: Actor) -> LinkCode:
    """Make a code with which the actor can link their account. It replaces their last one."""
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    made = LinkCode(code="-".join(["ALLY", *groups]), expires_at=tx.later(CODE_SECONDS))
    row = {"digest": _digest(made.code), "expires_at": made.expires_at}
    tx.execute(link_codes.delete().filter_by(person_id=actor.member_id))
    tx.insert(link_codes, {"person_id": actor.member_id, **row})
    return made


def find_code(text: str) -> str | None:
    return match[0] if (match := _CODE.search(text)) else None


def redeem_code(tx: Transaction, bridge: BridgeRecord, arrival: Arrival, code: str) -> None:
    person_id = _spend(tx, code)
    if arrival.from_guest:
        words = wording.bilingually(bridge, wording.NO_GUESTS)
    elif not arrival.private:
        words = wording.bilingually(bridge, wording.CODE_IN_GROUP)
    elif person_id is None:
        words = wording.bilingually(bridge, wording.BAD_CODE, url=wording.settings_url(tx, bridge))
    else:
        words = link_account(tx, actor_for_person(tx, person_id), bridge, arrival)
    say(tx, bridge, answering(arrival), words)


def link_account(tx: Transaction, actor: Actor, bridge: BridgeRecord, arrival: Arrival) -> str:
    """Link the sender's account to the actor, and return what to tell them.

    An earlier link of either one ends.
    """
    either = (accounts.c.user_id == arrival.sender_id) | (accounts.c.person_id == actor.member_id)
    _forget(tx, bridge, either)
    linked = AccountRecord(bridge.id, arrival.sender_id, tx.now, actor.member_id, arrival.chat_id)
    tx.add(accounts, linked)
    audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, bridge.id, change="linked")
    person = access_member(tx, actor.member_id).handle
    words = wording.say(bridge, actor.language, wording.LINKED, person=person)
    for agent in agents_to_use(tx, actor, None)[:1]:
        use_in_private(tx, actor, bridge, arrival.chat_id, agent.id)
        words += "\n" + wording.USING.say(actor.language, agent=agent.handle)
    return words


def unlink_account(tx: Transaction, actor: Actor, service: str) -> None:
    if bridge := find_bridge(tx, service):
        _forget(tx, bridge, accounts.c.person_id == actor.member_id)
        audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, bridge.id, change="unlinked")


def unlink_accounts_of(tx: Transaction, person_id: str) -> None:
    """Unlink a person's accounts, void their code, and end the groups that they bound.

    Those groups would otherwise go on reading.
    """
    tx.execute(link_codes.delete().filter_by(person_id=person_id))
    for bridge in tx.matching(BridgeRecord, bridges, workspace_id=tx.workspace_id):
        _forget(tx, bridge, accounts.c.person_id == person_id)
        for chat in chats_where(tx, bridge, chats.c.maker_id == person_id):
            end_chat(tx, bridge, chat)


def turn_away(tx: Transaction, bridge: BridgeRecord, user_id: str) -> str:
    """End the link of a user who has become a guest, and return what to tell them."""
    if actor := linked_actor(tx, bridge, user_id):
        unlink_account(tx, actor, bridge.service)
    return wording.bilingually(bridge, wording.NO_GUESTS)


def tell_how_to_link(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> None:
    if not accounts_where(tx, bridge, accounts.c.user_id == arrival.sender_id):
        tx.add(accounts, AccountRecord(bridge.id, arrival.sender_id, tx.now))
        where = {"url": wording.settings_url(tx, bridge), "name": bridge.service.lower()}
        phrase = wording.NO_GUESTS if arrival.from_guest else wording.HOW_TO_LINK
        say(tx, bridge, answering(arrival), wording.bilingually(bridge, phrase, **where))


def linked_actor(tx: Transaction, bridge: BridgeRecord, user_id: str) -> Actor | None:
    for account in accounts_where(tx, bridge, accounts.c.user_id == user_id, is_linked()):
        return actor_for_person(tx, account.person_id or "")
    return None


def private_chat_of(tx: Transaction, bridge: BridgeRecord, person_id: str) -> Envelope | None:
    for account in accounts_where(tx, bridge, accounts.c.person_id == person_id, is_linked()):
        return Envelope(account.remote_chat_id or "", person_id=person_id)
    return None


def accounts_where(
    tx: Transaction, bridge: BridgeRecord, *conditions: ColumnElement[bool]
) -> list[AccountRecord]:
    return tx.all(AccountRecord, select(accounts).filter_by(bridge_id=bridge.id).where(*conditions))


def is_linked() -> ColumnElement[bool]:
    return select(members).where(members.c.id == accounts.c.person_id, members.c.active).exists()


def _spend(tx: Transaction, code: str) -> str | None:
    here = select(members.c.id).filter_by(workspace_id=tx.workspace_id, active=True)
    good = (link_codes.c.expires_at > tx.now, link_codes.c.person_id.in_(here))
    spent = link_codes.delete().filter_by(digest=_digest(code)).where(*good)
    return next(iter(tx.scalars(spent.returning(link_codes.c.person_id))), None)


def _forget(tx: Transaction, bridge: BridgeRecord, which: ColumnElement[bool]) -> None:
    for account in accounts_where(tx, bridge, which):
        for chat in chats_where(tx, bridge, chats.c.remote_chat_id == account.remote_chat_id):
            end_chat(tx, bridge, chat)
        theirs = outbox_items.c.remote_chat_id == account.remote_chat_id
        drop(tx, outbox_items.c.bridge_id == bridge.id, theirs)
    tx.execute(accounts.delete().filter_by(bridge_id=bridge.id).where(which))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
