"""The caller of a route, who is authenticated inside the very transaction that serves them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from ally.server.core.http.requests import Backend, backend_of, secret_of
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tokens import authenticate_person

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
            self.backend.limits.writes.spend(actor.member_id)
            return verb(tx, actor, *args, **kwargs)

        return await self.backend.database.write(self.secret.workspace_id, work)

    async def identify(self) -> Actor:
        """Authenticate the caller alone, for a route that has slow work before its transaction."""
        return await self.read(lambda _, actor: actor)


async def calling_person(connection: HTTPConnection) -> Caller:
    return Caller(await backend_of(connection), secret_of(connection), authenticate_person)


Person = Annotated[Caller, Depends(calling_person)]
