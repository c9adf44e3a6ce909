"""OpenCode's stored sessions as a `SessionStore`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.history import MOST_SUBAGENTS
from ally.daemon.engines.opencode import wire
from ally.daemon.engines.opencode.api import Api, Missing
from ally.daemon.engines.opencode.parts import state_after, step_of, subagent_of
from ally.daemon.engines.stored import (
    StoredSession,
    StoredStep,
    StoredSubagents,
    from_milliseconds,
    is_wanted,
    prompt_step,
)
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import Step

MAX_LOOKED_AT = 5000


class OpenCodeStore:
    def __init__(self, api: Api) -> None:
        self._api = api

    async def sessions(self, below: Path, since: datetime) -> list[StoredSession]:
        """Only the experimental list covers all of OpenCode's projects."""
        start = int(since.timestamp() * 1000)
        query = {"roots": True, "archived": True, "start": start, "limit": MAX_LOOKED_AT}
        rows = await self._api.call("GET", "experimental", "session", query=query)
        found = (_session_of(wire.Session.model_validate(row)) for row in rows)
        return list(filter(is_wanted(below, since), found))

    async def find(self, session_id: str) -> StoredSession | None:
        try:
            found = await self._api.session(session_id) if session_id.startswith("ses") else None
        except Missing:
            return None
        return _session_of(found) if found and not found.parent_id else None

    async def subagents(self, session: StoredSession) -> StoredSubagents:
        return await subagents_below(self._api, session.id)

    async def steps(self, session: StoredSession, subagent_id: str | None) -> list[StoredStep]:
        return [
            StoredStep(step, at, foreign=at < session.began_at)
            for entry in await self._api.entries(subagent_id or session.id)
            for step, at in _steps_in(entry, session.folder)
        ]


async def subagents_below(api: Api, session_id: str) -> StoredSubagents:
    found: dict[str, FoundSubagent] = {}
    parents, gap = [session_id], ""
    while parents and len(found) <= MOST_SUBAGENTS:
        try:
            children = await _children(api, parents.pop(0))
        except (AttemptFailed, Missing) as error:
            children, gap = [], str(error)
        parents += [each.engine_id for each in children if each.engine_id not in found]
        found |= {each.engine_id: each for each in children}
    return StoredSubagents(list(found.values()), gap)


async def _children(api: Api, parent_id: str) -> list[FoundSubagent]:
    found = []
    for child in await api.children(parent_id):
        entries = await api.entries(child.id)
        found.append(subagent_of(child, state_after(entries[-1].info if entries else None)))
    return found


def _session_of(session: wire.Session) -> StoredSession:
    times = map(from_milliseconds, (session.time.created, session.time.updated))
    return StoredSession(session.id, session.title, Path(session.directory), *times)


def _steps_in(entry: wire.Entry, folder: Path) -> Iterator[tuple[Step, datetime]]:
    """A message's steps. What OpenCode writes for itself, such as a summary, is left out."""
    message = entry.info
    if message.role == "user":
        typed = [part.text for part in entry.parts if part.type == "text" and not part.synthetic]
        if typed:
            yield prompt_step(message.id, "\n".join(typed)), from_milliseconds(message.time.created)
    elif message.summary is not True:
        for part in entry.parts:
            if step := step_of(part, folder):
                yield step, from_milliseconds(part.time.end or message.time.created)
