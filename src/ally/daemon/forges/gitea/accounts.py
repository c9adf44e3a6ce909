"""Who wrote something on Gitea, and whether they can write to the repository."""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote

from ally.daemon.forges.api import Api, Refused
from ally.daemon.forges.cache import MINUTES, Cache
from ally.daemon.forges.found import GHOST
from ally.daemon.forges.gitea.payloads import Permission, Team, User, Written
from ally.protocol.forge_items import Account

_ACTIONS_ID = -2
_WRITING = ("write", "admin", "owner")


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
        """Only an administrator may ask about others, and is told `read` of a team's writers."""
        path = f"{self._path}/collaborators/{quote(login, safe='')}/permission"
        with suppress(Refused):
            if (await self._api.get(path, Permission)).permission in _WRITING:
                return True
        with suppress(Refused):
            return await self._is_listed(login)
        return False

    async def _is_listed(self, login: str) -> bool:
        """Those who can be assigned are the writers, and the members of teams that only read."""
        assignees = await self._api.get(f"{self._path}/assignees", list[User])
        if login not in (each.login for each in assignees):
            return False
        teams = await self._teams()
        writing = [team for team in teams if team.units_map.get("repo.code") in _WRITING]
        if writing == teams:
            return True
        for team in writing:
            with suppress(Refused):  # They are not in it, or the owner may not look.
                await self._api.get(f"/teams/{team.id}/members/{quote(login, safe='')}", User)
                return True
        return False

    async def _teams(self) -> list[Team]:
        try:
            return await self._api.get(f"{self._path}/teams", list[Team])
        except Refused as refusal:
            if refusal.status != HTTPStatus.METHOD_NOT_ALLOWED:
                raise
            return []  # The repository is a person's.
