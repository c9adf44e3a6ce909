"""The caller of a route, who is authenticated inside the very transaction that serves them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Concatenate, ParamSpec, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from ally.protocol.members import TokenScope
from ally.server.core.errors import bad_token
from ally.server.core.http.requests import Backend, backend_of, cookie_name, secret_of, secrets_in
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.scopes import ALL_RIGHTS, Needs
from ally.server.people.tokens import authenticate_person, issued_among

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    backend: Backend
    secret: Secret
    authenticate: Callable[[Transaction, Secret], Actor]

    async def read(
        self,
        query: Callable[Concatenate[Transaction, Actor, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.backend.database.read(
            self.secret.workspace_id,
            lambda tx: query(tx, self.authenticate(tx, self.secret), *args, **kwargs),
        )

    async def write(
        self,
        verb: Callable[Concatenate[Transaction, Actor, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        def work(tx: Transaction) -> T:
            actor = self.authenticate(tx, self.secret)
            # An outsider that uses up its share must not keep the member from revoking it.
            self.backend.limits.writes.spend(actor.token_id if actor.outsider else actor.member_id)
            return verb(tx, actor, *args, **kwargs)

        return await self.backend.database.write(self.secret.workspace_id, work)

    async def identify(self) -> Actor:
        """Authenticate the caller alone, for a route that has slow work before its transaction."""
        return await self.read(lambda _, actor: actor)


async def calling_person(connection: HTTPConnection, needs: Needs = ALL_RIGHTS) -> Caller:
    """Take the caller from the bearer token, or else from the browser's cookie."""
    backend, has_bearer = await backend_of(connection), connection.headers.get("authorization")
    secret = secret_of(connection) if has_bearer else await cookie_of(backend, connection)
    if secret is None:
        raise bad_token()
    return Caller(backend, secret, partial(authenticate_person, needs=needs))


async def cookie_of(backend: Backend, connection: HTTPConnection) -> Secret | None:
    """The secret in the browser's cookie.

    A preview's script can set more cookies of that name. A made-up one is passed over. With two
    real ones nobody is signed in, since either could be the one that was planted.
    """
    header = "; ".join(connection.headers.getlist("cookie"))
    if len(sent := secrets_in(header, cookie_name(connection))) > 1:
        sent = await backend.database.read_all_workspaces(partial(issued_among, sent))
    return sent[0] if len(sent) == 1 else None


def _with(needs: Needs) -> Any:
    async def caller(connection: HTTPConnection) -> Caller:
        return await calling_person(connection, needs)

    return Depends(caller)


READING = Needs(TokenScope.READ, keeps_to_conversations=True)

# A route says by its caller's type which tokens it takes. `Person` takes no limited one.
Person = Annotated[Caller, _with(ALL_RIGHTS)]
# For a route that makes a credential, or a link or an address that works as one.
LastingPerson = Annotated[Caller, _with(Needs(no_expiry=True))]
# These three also take a token that is limited to some conversations.
Reader = Annotated[Caller, _with(READING)]
Writer = Annotated[Caller, _with(Needs(TokenScope.SEND, keeps_to_conversations=True))]
Participant = Annotated[Caller, _with(Needs(keeps_to_conversations=True))]
WorkspaceReader = Annotated[Caller, _with(Needs(TokenScope.READ))]
