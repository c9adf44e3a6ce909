"""Who Slack's users are, and what its channels are called, since an event gives only their ids."""

import time
from contextlib import suppress

from ally.protocol.base import storable
from ally.server.integrations.bridges.service import Group, Rejected, Suspended
from ally.server.integrations.bridges.slack.api import Api, Body, SlackError
from ally.server.integrations.bridges.slack.tables import AppRecord

FRESH_SECONDS = 60
_UNKNOWN = ("user_not_found", "user_not_visible")
_NOT_A_MEMBER = ("is_stranger", "is_restricted", "is_ultra_restricted", "is_bot", "deleted")


class Directory:
    def __init__(self, app: AppRecord, api: Api) -> None:
        self._app = app
        self._api = api
        self._known: dict[str, Body] = {}
        self._since = time.monotonic()

    async def is_guest(self, user_id: str) -> bool:
        """Whether a user is anything but a full member of the app's Slack workspace."""
        try:
            user = await self._look_up("users.info", "user", user_id)
        except Rejected as rejected:
            if isinstance(rejected, SlackError) and rejected.code in _UNKNOWN:
                return True
            raise Suspended(f"Ally cannot tell who its users are. {rejected}") from None
        teams = [user.get("team_id"), *(user.get("enterprise_user") or {}).get("teams", [])]
        return self._app.team_id not in teams or any(map(user.get, _NOT_A_MEMBER))

    async def name_of(self, remote_id: str) -> str:
        """Look up the name of a user or a channel, or "" if the app may not know it."""
        with suppress(Rejected):
            if not remote_id.startswith(("U", "W")):
                return (await self.group(remote_id)).name
            user = await self._look_up("users.info", "user", remote_id)
            chosen = (user.get("profile") or {}).get("display_name")
            return storable(str(chosen or user.get("real_name") or user.get("name") or ""))
        return ""

    async def group(self, channel: str, *, fresh: bool = False) -> Group:
        if fresh:
            self._known.pop(channel, None)
        found = await self._look_up("conversations.info", "channel", channel)
        shared = found.get("is_ext_shared") or found.get("is_pending_ext_shared")
        return Group(storable(str(found.get("name") or ""))[:200], bool(shared))

    async def _look_up(self, method: str, kind: str, remote_id: str) -> Body:
        if time.monotonic() >= self._since + FRESH_SECONDS:
            self._known, self._since = {}, time.monotonic()
        if (found := self._known.get(remote_id)) is None:
            found = (await self._api.read(method, **{kind: remote_id})).get(kind) or {}
            self._known[remote_id] = found
        return found
