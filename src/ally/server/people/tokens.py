"""A person's tokens: one for each browser, machine or script that is signed in."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.members import IssuedToken, Token
from ally.server.core.errors import NotFound, bad_token
from ally.server.core.hints import Hint
from ally.server.core.ids import Secret, new_id
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.tables import members, tokens

BROWSER = "Browser"  # The name of a token that is kept in a cookie.

_HOLDERS = (
    select(tokens.c.member_id, tokens.c.id.label("token_id"), members.c.admin, members.c.language)
    .join_from(tokens, members)
    .where(members.c.active)
)
_HOLDER = Prepared(_HOLDERS.where(tokens.c.digest == bindparam("digest")))


@dataclass(frozen=True)
class TokenRevoked(Hint):
    token_id: str


def authenticate_person(tx: Transaction, secret: Secret) -> Actor:
    actor = tx.find(Actor, _HOLDER, digest=secret.digest)
    if actor is None:
        raise bad_token()
    return actor


def find_holder(tx: Transaction, token_id: str) -> Actor | None:
    return tx.find(Actor, _HOLDERS.where(tokens.c.id == token_id))


def issued_among(secrets: list[Secret], connection: Connection) -> list[Secret]:
    """Those of these secrets that are someone's token, in any workspace."""
    sent = {secret.digest: secret for secret in secrets}
    issued = select(tokens.c.digest).where(tokens.c.digest.in_(sent))
    return [sent[digest] for digest in connection.scalars(issued)]


def create_token(tx: Transaction, actor: Actor, name: str) -> IssuedToken:
    issued = issue_token(tx, actor.member_id, name)
    audit(tx, actor.member_id, Audited.TOKEN_CREATED, issued.id)
    return issued


def issue_token(tx: Transaction, member_id: str, name: str) -> IssuedToken:
    secret = Secret.new(tx.workspace_id)
    row = {"id": new_id("tok"), "name": name, "created_at": tx.now}
    tx.insert(tokens, {**row, "member_id": member_id, "digest": secret.digest})
    return IssuedToken.model_validate(
        {**row, "current": False, "browser": name == BROWSER, "token": secret.text}
    )


def list_tokens(tx: Transaction, actor: Actor) -> Page[Token]:
    current = (tokens.c.id == actor.token_id).label("current")
    browser = (tokens.c.name == BROWSER).label("browser")
    query = (
        select(tokens.c.id, tokens.c.name, tokens.c.created_at, current, browser)
        .where(tokens.c.member_id == actor.member_id)
        .order_by(tokens.c.id)
    )
    return Page(items=tx.all(Token, query))


def revoke_token(tx: Transaction, actor: Actor, token_id: str) -> None:
    if not _revoke(tx, tokens.c.member_id == actor.member_id, tokens.c.id == token_id):
        raise NotFound("token")
    audit(tx, actor.member_id, Audited.TOKEN_REVOKED, token_id)


def sign_out(tx: Transaction, actor: Actor) -> None:
    revoke_token(tx, actor, actor.token_id or "")


def revoke_all_tokens(tx: Transaction, member_id: str) -> None:
    _revoke(tx, tokens.c.member_id == member_id)


def revoke_other_tokens(tx: Transaction, actor: Actor, *, browsers_only: bool) -> None:
    """Revoke the actor's tokens, except the one in use. Sockets and Web Push end with each."""
    others = [tokens.c.member_id == actor.member_id, tokens.c.id != actor.token_id]
    _revoke(tx, *others, *([tokens.c.name == BROWSER] if browsers_only else []))


def revoked_among(tx: Transaction, token_ids: set[str | None]) -> set[str | None]:
    return token_ids - set(tx.scalars(select(tokens.c.id).where(tokens.c.id.in_(token_ids))))


def _revoke(tx: Transaction, *which: ColumnElement[bool]) -> bool:
    revoked = tx.scalars(tokens.delete().where(*which).returning(tokens.c.id))
    tx.hints += [TokenRevoked(tx.workspace_id, token_id) for token_id in revoked]
    return bool(revoked)
