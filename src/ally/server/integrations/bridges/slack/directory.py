"""Who Slack's users are, and what its channels are called, since an event gives only their ids."""

import time
from contextlib import suppress

from ally.protocol.base import storable
from ally.server.integrations.bridges.service import Group, NotPermitted, Rejected, Suspended
from ally.server.integrations.bridges.slack.api import Api, Body, SlackError
from ally.server.integrations.bridges.slack.tables import AppRecord

FRESH_SECONDS = 300
_NOT_A_MEMBER = ("is_stranger", "is_restricted", "is_ultra_restricted", "is_bot", "deleted")


class Directory:
    def __init__(self, app: AppRecord, api: Api) -> None:
        self._app = app
        self._api = api
        self._users: dict[str, Body] = {}
        self._since = time.monotonic()

    async def is_guest(self, user_id: str) -> bool:
        """Whether a user is anything but a full member of the app's Slack workspace."""
        user = await self._user(user_id)
        teams = [user.get("team_id"), *(user.get("enterprise_user") or {}).get("teams", [])]
        return self._app.team_id not in teams or any(map(user.get, _NOT_A_MEMBER))

    async def name_of(self, remote_id: str) -> str:
        """Look up the name of a user or a channel, or "" if the app may not know it."""
        if remote_id.startswith(("U", "W")):
            user = await self._user(remote_id)
            chosen = (user.get("profile") or {}).get("display_name")
            return storable(str(chosen or user.get("real_name") or user.get("name") or ""))
        with suppress(Rejected):
            return (await self.group(remote_id)).name
        return ""

    async def group(self, channel: str) -> Group:
        found = (await self._api.read("conversations.info", channel=channel)).get("channel") or {}
        shared = found.get("is_ext_shared") or found.get("is_pending_ext_shared")
        return Group(storable(str(found.get("name") or ""))[:200], bool(shared))

    async def _user(self, user_id: str) -> Body:
        if time.monotonic() > self._since + FRESH_SECONDS:
            self._users, self._since = {}, time.monotonic()
        if (user := self._users.get(user_id)) is None:
            try:
                user = (await self._api.read("users.info", user=user_id)).get("user") or {}
            except NotPermitted as lacking:  # Nobody could then be told from a guest.
                raise Suspended(str(lacking)) from None
            except SlackError:
                return {}
            self._users[user_id] = user
        return user
