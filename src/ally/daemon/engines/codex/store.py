"""Codex's stored threads as a `SessionStore`."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import Field, JsonValue

from ally.daemon.engines.codex import history, wire
from ally.daemon.engines.codex.records import ANY_PROVIDER, rows_of
from ally.daemon.engines.codex.rpc import RequestRefused, Rpc
from ally.daemon.engines.codex.sessions import SOURCES, find_thread
from ally.daemon.engines.codex.steps import is_blank, step_of
from ally.daemon.engines.stored import (
    EPOCH,
    StoredSession,
    StoredStep,
    StoredSubagents,
    from_milliseconds,
    prompt_step,
)
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import Step

MAX_LOOKED_AT = 5000
MAX_SUBAGENT_PAGES = 10

_OLDER_FORMAT = "not supported"
_TIMED_ID = re.compile(r"([0-9a-f]{8})-([0-9a-f]{4})-7")  # A UUID of version 7.


class _Row(wire.ItemEvent):
    turn_id: str = ""
    started_at_ms: int | None = None
    completed_at_ms: int | None = None


class _WholeTurn(wire.Named):
    items: list[dict[str, JsonValue]]
    started_at: int | None = None

    def rows(self) -> list[_Row]:
        """Its items, which have no times of their own. An id that sorts by time is the exacter."""
        timed = _TIMED_ID.match(self.id)
        at = int(timed[1] + timed[2], 16) if timed else (self.started_at or 0) * 1000
        common = {"turnId": self.id, "startedAtMs": at}
        return [_Row.model_validate({"item": item, **common}) for item in self.items]


class _Prompt(wire.Named):
    content: list[wire.Block] = Field(default_factory=list)


class CodexStore:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc

    async def sessions(self, below: Path, since: datetime) -> list[StoredSession]:
        """Codex can filter only by an exact folder, so its newest threads are all looked at."""
        found = [*await self._newest(since, archived=False)]
        found += await self._newest(since, archived=True)
        return [each for each in found if each.folder.is_relative_to(below)]

    async def find(self, session_id: str) -> StoredSession | None:
        thread = await find_thread(self._rpc, session_id)
        return _session_of(thread) if thread and not thread.parent_thread_id else None

    async def subagents(self, session: StoredSession) -> StoredSubagents:
        found, gap = dict[str, FoundSubagent](), ""
        page = history.PageWanted(session.id)
        for _ in range(MAX_SUBAGENT_PAGES):
            read = await history.list_subagents(self._rpc, page)
            found |= {each.engine_id: each for each in read.items}
            gap = gap or read.current.detail or read.archived.detail
            page = history.PageWanted(session.id, read.current.cursor, read.archived.cursor)
            if not (page.current or page.archived):
                return StoredSubagents(list(found.values()), gap)
        return StoredSubagents(list(found.values()), f"Only {len(found)} are shown.")

    async def steps(self, session: StoredSession, subagent_id: str | None) -> list[StoredStep]:
        found = []
        for row in await self._rows(subagent_id or session.id):
            if (step := _step_in(row, session.folder)) and not is_blank(step):
                at = from_milliseconds(row.completed_at_ms or row.started_at_ms)
                copied, narrates = (
                    _is_copied(row, at, session),
                    row.item.get("phase") == "commentary",
                )
                found.append(StoredStep(step, at, foreign=copied, is_narration=narrates))
        return found

    async def _rows(self, thread_id: str) -> list[_Row]:
        """A thread's items. Those that an older Codex wrote can be had only by the turn."""
        params = {"threadId": thread_id, "sortDirection": "asc"}
        try:
            items = rows_of(self._rpc, "thread/items/list", params)
            return [_Row.model_validate(each) async for each in items]
        except RequestRefused as refusal:
            if _OLDER_FORMAT not in str(refusal):
                raise
        turns = rows_of(self._rpc, "thread/turns/list", {**params, "itemsView": "full"})
        return [row async for each in turns for row in _WholeTurn.model_validate(each).rows()]

    async def _newest(self, since: datetime, *, archived: bool) -> list[StoredSession]:
        params = {"sortKey": "updated_at", "sourceKinds": SOURCES, "archived": archived}
        found = list[StoredSession]()
        async for row in rows_of(self._rpc, "thread/list", {**ANY_PROVIDER, **params}):
            session = _session_of(wire.Thread.model_validate(row))
            if session.used_at < since or len(found) == MAX_LOOKED_AT:
                break
            found.append(session)
        return found


def _session_of(thread: wire.Thread) -> StoredSession:
    return StoredSession(
        id=thread.id,
        title=thread.name or thread.preview,
        folder=Path(thread.cwd),
        began_at=from_milliseconds(thread.created_at * 1000),
        used_at=thread.used_at or EPOCH,
    )


def _step_in(row: _Row, folder: Path) -> Step | None:
    if row.item.get("type") == "userMessage":
        prompt = _Prompt.model_validate(row.item)
        texts = (block.text or f"[{block.type}]" for block in prompt.content)
        return prompt_step(prompt.id, "\n".join(texts))
    item = wire.known_item(row.item)
    return step_of(item, folder) if item else None


def _is_copied(row: _Row, at: datetime, session: StoredSession) -> bool:
    """Whether an item is older than its thread, as those of a fork's original are.

    A thread's time is in whole seconds. Within that second the ids decide, which sort by time.
    """
    return at < session.began_at + timedelta(seconds=1) and row.turn_id < session.id
