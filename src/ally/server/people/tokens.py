"""A person's tokens: one for each browser, machine or script that is signed in."""

from dataclasses import dataclass, replace
from datetime import datetime
from types import SimpleNamespace

from sqlalchemy import ColumnElement, Connection, Select, bindparam, select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.members import IssuedToken, Token
from ally.protocol.messages import Outsider, OutsideSource
from ally.server.core.errors import Invalid, NotFound, Unauthenticated, bad_token
from ally.server.core.hints import Hint
from ally.server.core.ids import Secret, new_id
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.scopes import ALL_RIGHTS, NO_LIMITS, Needs, TokenLimits, out_of_scope
from ally.server.people.tables import members, tokens

BROWSER = "Browser"  # The name of a token that is kept in a cookie.
TERMINAL = "Sign-in"

_HOLDERS = (
    select(tokens, members.c.admin, members.c.language)
    .join_from(tokens, members)
    .where(members.c.active)
)
_HOLDER = Prepared(_HOLDERS.where(tokens.c.digest == bindparam("digest")))


@dataclass(frozen=True)
class TokenRevoked(Hint):
    token_id: str


def authenticate_person(tx: Transaction, secret: Secret, needs: Needs = ALL_RIGHTS) -> Actor:
    """Turn a token into its actor, unless it is too limited for what is asked."""
    row = tx.find(SimpleNamespace, _HOLDER, digest=secret.digest)
    if row is None:
        raise bad_token()
    actor = _actor_for(row)
    check_not_expired(actor, tx.now)
    needs.check(actor.limits)
    return actor


def find_holder(tx: Transaction, token_id: str) -> Actor | None:
    row = tx.find(SimpleNamespace, _HOLDERS.where(tokens.c.id == token_id))
    actor = _actor_for(row) if row else None
    return actor if actor and not actor.limits.has_expired(tx.now) else None


def check_not_expired(actor: Actor, now: datetime) -> None:
    if actor.limits.has_expired(now):
        raise Unauthenticated("bad_token", "This token has expired. Make a new one.")


def _actor_for(row: SimpleNamespace) -> Actor:
    limits = TokenLimits(row.scope, row.conversation_ids, row.expires_at)
    outsider = None if limits.is_full else Outsider(source=OutsideSource.TOKEN, name=row.name)
    admin = row.admin and limits.has_all_rights
    return Actor(row.member_id, row.language, admin, row.id, limits, outsider=outsider)


def issued_among(secrets: list[Secret], connection: Connection) -> list[Secret]:
    """Those of these secrets that are someone's token, in any workspace."""
    sent = {secret.digest: secret for secret in secrets}
    issued = select(tokens.c.digest).where(tokens.c.digest.in_(sent))
    return [sent[digest] for digest in connection.scalars(issued)]


def create_token(tx: Transaction, actor: Actor, name: str, limits: TokenLimits) -> IssuedToken:
    """Make a token that lasts no longer than the one in use. Check its conversations first."""
    latest = actor.limits.expires_at
    limits = replace(limits, expires_at=limits.expires_at or latest)
    if limits.has_expired(tx.now):
        raise Invalid("expiry_in_past", "`expires_at` has passed. Give a later time, or none.")
    if latest and not limits.has_expired(latest):
        raise out_of_scope("expires before the new one would", "that lasts as long")
    issued = issue_token(tx, actor.member_id, name, limits)
    terms = {"conversations": limits.home_ids, "expires_at": limits.expires_at}
    audit(tx, actor.member_id, Audited.TOKEN_CREATED, issued.id, scope=limits.scope, **terms)
    return issued


def issue_token(
    tx: Transaction, member_id: str, name: str, limits: TokenLimits = NO_LIMITS
) -> IssuedToken:
    secret = Secret.new(tx.workspace_id)
    row = {
        "id": new_id("tok"),
        "name": name,
        "scope": limits.scope,
        "conversation_ids": limits.home_ids,
        "expires_at": limits.expires_at,
        "created_at": tx.now,
    }
    tx.insert(tokens, {**row, "member_id": member_id, "digest": secret.digest})
    return IssuedToken.model_validate(
        {**row, "current": False, "browser": name == BROWSER, "token": secret.text}
    )


def list_tokens(tx: Transaction, actor: Actor) -> Page[Token]:
    return Page(items=tx.all(Token, _select_own(actor).order_by(tokens.c.id)))


def get_current_token(tx: Transaction, actor: Actor) -> Token:
    return tx.get(Token, _select_own(actor).where(tokens.c.id == actor.token_id))


def _select_own(actor: Actor) -> Select[*tuple[object, ...]]:
    shown = tokens.c["id", "name", "scope", "conversation_ids", "expires_at", "created_at"]
    current = (tokens.c.id == actor.token_id).label("current")
    browser = (tokens.c.name == BROWSER).label("browser")
    return select(*shown, current, browser).where(tokens.c.member_id == actor.member_id)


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
