"""Who wrote something on GitHub, and whether they can write to the repository."""

from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import quote

from ally.daemon.forges.api import Api, Refused
from ally.daemon.forges.cache import MINUTES, Cache
from ally.daemon.forges.found import GHOST
from ally.daemon.forges.github.payloads import Actor, Permission, Review
from ally.protocol.forge_items import Account


class Accounts:
    def __init__(self, api: Api, path: str, holder: str) -> None:
        self._api = api
        self._path = path
        self._holder = holder.lower()
        self._permissions = Cache[str](api.clock)
        self._reviewers = Cache[bool](api.clock)

    def learn_from(self, reviews: Iterable[Review]) -> None:
        """A review says whether its author can push, even to an owner who may not ask that."""
        for review in reviews:
            if review.author and review.author.kind != "Bot":
                can_push = review.author_can_push_to_repository
                self._reviewers.put(review.author.login, can_push, MINUTES)

    async def of(self, actor: Actor | None) -> Account:
        if actor is None:
            return GHOST
        if actor.kind == "Bot":  # A person can have the same name, less the ending.
            return Account(login=login_of(actor), bot=True)
        # A mannequin stands for someone on another forge.
        can_write = actor.kind != "Mannequin" and await self._can_write(actor.login)
        return Account(login=actor.login, can_write=can_write)

    async def _can_write(self, login: str) -> bool:
        if (permission := self._permissions.get(login)) is None:
            permission = await self._permission(login)
            self._permissions.put(login, permission, MINUTES)
        if permission == "unknown":
            return login.lower() == self._holder or bool(self._reviewers.get(login))
        return permission in ("write", "admin")

    async def _permission(self, login: str) -> str:
        path = f"{self._path}/collaborators/{quote(login, safe='')}/permission"
        try:
            return (await self._api.get(path, Permission)).permission
        except Refused as refusal:
            return "unknown" if refusal.status == HTTPStatus.FORBIDDEN else "none"


def login_of(actor: Actor) -> str:
    """GraphQL leaves out the ending that a bot's name has everywhere else."""
    return f"{actor.login.removesuffix('[bot]')}[bot]" if actor.kind == "Bot" else actor.login
