"""Who wrote something on Gitea, and whether they can write to the repository."""

from http import HTTPStatus
from urllib.parse import quote

from ally.daemon.forges.api import Api, Refused
from ally.daemon.forges.cache import MINUTES, Cache
from ally.daemon.forges.found import GHOST
from ally.daemon.forges.gitea.payloads import Permission, User, Written
from ally.protocol.forge_items import Account

_ACTIONS_ID = -2


class Accounts:
    def __init__(self, api: Api, path: str) -> None:
        self._api = api
        self._path = path
        self._writers = Cache[bool](api.clock)

    async def author(self, written: Written) -> Account:
        user = written.user
        if written.original_author:  # Someone on another forge, whoever has that name here.
            return Account(login=f"{written.original_author} (imported)")
        if user and user.id == _ACTIONS_ID:
            return Account(login=f"{user.login}[bot]", bot=True)
        if not user or user.id <= 0:
            return GHOST
        if (can_write := self._writers.get(user.login)) is None:
            can_write = await self._can_write(user.login)
            self._writers.put(user.login, can_write, MINUTES)
        return Account(login=user.login, can_write=can_write)

    async def _can_write(self, login: str) -> bool:
        path = f"{self._path}/collaborators/{quote(login, safe='')}/permission"
        try:
            return (await self._api.get(path, Permission)).permission in ("write", "admin", "owner")
        except Refused as refusal:
            # Only an administrator may ask about others.
            return refusal.status == HTTPStatus.FORBIDDEN and await self._is_assignable(login)

    async def _is_assignable(self, login: str) -> bool:
        try:
            assignees = await self._api.get(f"{self._path}/assignees", list[User])
        except Refused:
            return False
        return any(each.login == login for each in assignees)
