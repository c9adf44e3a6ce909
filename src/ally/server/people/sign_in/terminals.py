"""Signing a terminal in without a password: its person types its code in a browser."""

import re
import secrets

from ally.protocol.audit import Audited
from ally.protocol.members import SignedIn, TerminalSignIn
from ally.server.core.errors import Invalid, Unauthenticated
from ally.server.core.ids import Secret
from ally.server.core.names import name_key
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.passwords import sign_in
from ally.server.people.queries import access_member
from ally.server.people.tables import TerminalRecord, terminal_sign_ins
from ally.server.people.tokens import TERMINAL, find_holder

TERMINAL_SECONDS = 10 * MINUTE
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # None is taken for a digit, and they spell no word.


def begin_sign_in(tx: Transaction) -> TerminalSignIn:
    columns, secret = terminal_sign_ins.c, Secret.new(tx.workspace_id)
    ours = columns.workspace_id == tx.workspace_id
    tx.execute(terminal_sign_ins.delete().where(ours, columns.expires_at <= tx.now))
    code = "".join(secrets.choice(_LETTERS) for _ in range(8))
    waiting = TerminalRecord(secret.digest, tx.workspace_id, code, tx.later(TERMINAL_SECONDS))
    tx.add(terminal_sign_ins, waiting)
    return TerminalSignIn(
        secret=secret.text,
        code=f"{code[:4]}-{code[4:]}",
        # The code is left out, so that nobody is signed in by one click on a link they were sent.
        url=f"{tx.settings.url}/terminal",
        expires_at=waiting.expires_at,
    )


def confirm_sign_in(tx: Transaction, actor: Actor, typed: str) -> None:
    code = re.sub(r"[\W_]", "", name_key(typed)).upper()
    key = {"workspace_id": tx.workspace_id, "code": code, "token_id": None}
    waiting = tx.lookup(TerminalRecord, terminal_sign_ins, **key)
    if waiting is None or waiting.expires_at <= tx.now:
        raise Invalid(
            "bad_terminal_code",
            "No terminal waits with that code in this workspace. "
            "Check it, or run `ally login` again.",
        )
    confirmed = terminal_sign_ins.update().filter_by(digest=waiting.digest)
    tx.execute(confirmed.values(token_id=actor.token_id))
    audit(tx, actor.member_id, Audited.TERMINAL_CONFIRMED, actor.member_id)


def is_confirmed(tx: Transaction, secret: Secret) -> bool:
    return _access(tx, secret).token_id is not None


def finish_sign_in(tx: Transaction, secret: Secret) -> SignedIn:
    """Give the terminal its token, unless the browser that confirmed it has been signed out."""
    waiting = _access(tx, secret)
    if (holder := find_holder(tx, waiting.token_id or "")) is None:
        raise expired()
    tx.execute(terminal_sign_ins.delete().filter_by(digest=waiting.digest))
    return sign_in(tx, access_member(tx, holder.member_id), TERMINAL, by="terminal")


def expired() -> Unauthenticated:
    return Unauthenticated("terminal_expired", "The code has expired. Run `ally login` again.")


def _access(tx: Transaction, secret: Secret) -> TerminalRecord:
    waiting = tx.lookup(TerminalRecord, terminal_sign_ins, digest=secret.digest)
    if waiting is None or waiting.expires_at <= tx.now:
        raise expired()
    return waiting
